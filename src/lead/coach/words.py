"""Moves and numbers as the coach says them."""

from lead.rules.moves import Move
from lead.rules.options import Phase


def action(move: Move, phase: Phase) -> str:
    """A move as advice: `Bid 5`, `Call the ace of spades`."""
    verb, _, rest = _parts(move, phase)
    return verb.capitalize() + rest


def doing(move: Move, phase: Phase) -> str:
    """A move as the subject of a sentence: `bidding 5`, `calling the ace of spades`."""
    _, gerund, rest = _parts(move, phase)
    return gerund + rest


def _parts(move: Move, phase: Phase) -> tuple[str, str, str]:
    if move.is_pass:
        return "pass", "passing", ""
    if move.is_bid:
        return "bid", "bidding", f" {move.tricks}"
    if move.is_trumps:
        return "name", "naming", f" {move.words} as trumps"
    if phase is Phase.CALL:
        return "call", "calling", f" the {move.words}"
    return "play", "playing", f" the {move.words}"


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def points(expected: float) -> str:
    return f"{expected:+z.1f}"
