"""A view as plain text, for the environments."""

from collections.abc import Iterable
from functools import lru_cache

from lead.rules.moves import Move
from lead.rules.notation import write_hand
from lead.rules.view import View


@lru_cache(256)  # A tree search asks for the same few views again and again.
def describe(view: View, *, past_tricks: bool = True) -> str:
    """A fact a line. With `past_tricks`, every move so far can be read from it, in order."""
    facts = {
        "Seat": view.seat,
        "Hand": None if view.seat is None else write_hand(view.hand),
        "Scores": _numbers(view.scores or ()),
        "Dealer": view.dealer,
        "Auction": _plays(view.auction),
        "Trumps": view.trumps,
        "Called": view.called,
        "Partner": view.partner,
    }
    if past_tricks:
        for number, trick in enumerate(view.past_tricks, 1):
            facts[f"Trick {number}"] = _plays(trick.plays)
    else:
        facts["Played"] = _plays(sorted(play for each in view.past_tricks for play in each.plays))
    facts["This trick"] = _plays(view.trick.plays)
    facts["Tricks"] = _numbers(view.tricks) if any(view.tricks) else None
    facts["Points"] = _numbers(view.points) if view.is_over else None
    facts["Turn"] = view.turn
    return "\n".join(f"{name}: {fact}" for name, fact in facts.items() if fact not in (None, ""))


def _plays(plays: Iterable[tuple[int, Move]]) -> str:
    return " ".join(f"{seat}:{move!s}" for seat, move in plays)


def _numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
