"""The expert's move and why. Every sentence is filled in from numbers that the expert computed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lead.bots import DEFAULT_ROLLOUTS
from lead.bots.analysis import Analysis, Choice, analyse
from lead.bots.base import choices_of
from lead.coach.words import action, doing, percent, points
from lead.rules.moves import PASS, Move
from lead.rules.options import Phase
from lead.rules.view import View

_NOISE_ERRORS = 2
_LEAST_GAP = 0.05
_LEAST_CHANCE = 0.005


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    lines: tuple[str, ...]
    """The advice, then its reasons: plain text, with players' names in it."""
    choices: tuple[Choice, ...]
    """The moves that were weighed: `move`, then the others, best first."""
    partner_chances: tuple[float, ...] | None
    """Each seat's chance of holding the called card, while this seat does not know who does."""
    for_match: bool
    """Whether the expert is playing to win the match rather than for points."""


def hint(
    view: View, seed: int = 0, rollouts: int | None = None, names: Sequence[str] | None = None
) -> Hint:
    """Advice for the seat on turn, from its view alone. The same view gets the same advice."""
    legal = choices_of(view)
    # The auction's question is always "pass, or go on?", so both answers are weighed.
    include = legal[:2] if view.phase is Phase.AUCTION else ()
    analysis = analyse(view, seed=seed, rollouts=rollouts or DEFAULT_ROLLOUTS, include=include)
    best, others = analysis.choices[0], sorted(analysis.choices[1:], key=lambda each: each.loss)
    chances = None if view.partner_known else analysis.partner_chances
    names = names or [f"Player {seat + 1}" for seat in range(view.rules.players)]

    lines = [f"{action(best.move, view.phase)}."]
    if len(legal) == 1:
        lines.append("It is your only legal move.")
    if view.phase is Phase.AUCTION:
        lines += _about_bidding([best, *others])
    else:
        lines.append(_about_playing(view, best))
    lines += _about_the_margin(view, analysis, others)
    if chances is not None:
        lines.append(_about_the_partner(chances, names))
    return Hint(best.move, tuple(lines), (best, *others), chances, analysis.for_match)


def _about_bidding(choices: list[Choice]) -> Iterator[str]:
    bid = next(choice for choice in choices if choice.move.is_bid)
    if bid.made is not None:
        made = percent(bid.made)
        yield f"If a bid of {bid.move} wins the auction, your chance to make it is {made}."
    worth = f"Bidding {bid.move} is worth {points(bid.points)} points on average"
    passing = next((choice for choice in choices if choice.move == PASS), None)
    if passing is None:
        yield f"{worth}. You open the auction, so you cannot pass."
    else:
        yield f"{worth}, and passing {points(passing.points)}."


def _about_playing(view: View, best: Choice) -> str:
    expected = f"You can then expect {points(best.points)} points from this deal"
    if best.made is None:
        return f"{expected}."
    return f"{expected}, and the bid of {view.bid} is made {percent(best.made)} of the time."


def _about_the_margin(view: View, analysis: Analysis, others: list[Choice]) -> Iterator[str]:
    chance = analysis.choices[0].match_chance
    if analysis.for_match and chance is not None:
        yield f"The target is near, so this plays for the match: your chance is {percent(chance)}."
    if not others:
        return
    rival = others[0]
    instead = doing(rival.move, view.phase)
    if rival.loss < max(_NOISE_ERRORS * rival.loss_error, _LEAST_GAP):
        yield f"It is a close choice: {instead} is not clearly worse."
    elif analysis.for_match and rival.match_chance is not None:
        yield f"Next best is {instead}, with a chance of {percent(rival.match_chance)}."
    else:
        yield f"Next best is {instead}, {rival.loss:.1f} points worse against the other players."


def _about_the_partner(chances: Sequence[float], names: Sequence[str]) -> str:
    places = [*zip(chances, names, strict=True), (1 - sum(chances), "the leftovers")]
    places.sort(key=lambda place: -place[0])
    listed = [f"{name} {percent(chance)}" for chance, name in places if chance >= _LEAST_CHANCE]
    if max(chances) > 0.5:
        return f"The partner is probably {places[0][1]}. The called card: {', '.join(listed)}."
    return f"The partner is still unclear. The called card: {', '.join(listed)}."
