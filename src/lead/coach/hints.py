"""The expert's move and why. Every sentence is filled in from numbers that the expert computed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lead.bots import DEFAULT_ROLLOUTS
from lead.bots.analysis import Choice, analyse
from lead.bots.base import choices_of
from lead.coach.words import action, doing, percent, points
from lead.rules.moves import PASS, Move
from lead.rules.options import Phase
from lead.rules.view import View

_NOISE_ERRORS = 2
_LEAST_GAP = 0.05
_LEAST_CHANCE = 0.005
# A bid that stood in a smaller share of the deals was tried too seldom to quote its chance.
_SELDOM = 0.02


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
    analysis = analyse(view, seed, rollouts or DEFAULT_ROLLOUTS, include=_worth_weighing(view))
    best, *others = choices = tuple(map(_without_rare_chance, analysis.choices))
    chances = None if view.partner_known else analysis.partner_chances
    names = names or [f"Player {seat + 1}" for seat in range(view.rules.players)]

    lines = [f"{action(best.move, view.phase)}."]
    if len(legal) == 1:
        lines.append("It is your only legal move.")
    if view.phase is Phase.AUCTION:
        lines += _about_bidding(choices)
    else:
        lines.append(_about_playing(view, best))
    if analysis.for_match:
        lines += _about_the_match(best)
    # A card that comes to exactly the same, as the king does beside the ace, is no rival.
    rivals = [choice for choice in others if choice.loss or choice.loss_error] or others
    if rivals:
        lines.append(_about_the_rival(view, best, rivals[0], analysis.for_match))
    if chances is not None:
        lines.append(_about_the_partner(chances, names))
    return Hint(best.move, tuple(lines), choices, chances, analysis.for_match)


def _worth_weighing(view: View) -> Sequence[Move]:
    """Besides the expert's own: each card or suit, or both answers to "pass, or go on?"."""
    if view.phase is Phase.AUCTION:
        return view.legal_moves[:2]
    return () if view.phase is Phase.CALL else view.legal_moves


def _without_rare_chance(choice: Choice) -> Choice:
    is_rare = choice.wins_auction is not None and choice.wins_auction < _SELDOM
    return replace(choice, made=None) if is_rare else choice


def _about_bidding(choices: Sequence[Choice]) -> Iterator[str]:
    bids = [choice for choice in choices if choice.move.is_bid]
    bid = bids[0]
    if bid.made is None:
        yield f"A bid of {bid.move} is almost always outbid."
    for each in bids:
        if each.made is not None and each.wins_auction is not None:
            yield (
                f"A bid of {each.move} wins the auction {percent(each.wins_auction)} of the time. "
                f"If it does, the chance of making it is {percent(each.made)}."
            )
            break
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


def _about_the_match(best: Choice) -> Iterator[str]:
    if best.match_chance is not None:
        chance = percent(best.match_chance)
        yield f"The target is near, so this plays for the match: your chance of it is {chance}."


def _about_the_rival(view: View, best: Choice, rival: Choice, for_match: bool) -> str:
    instead = doing(rival.move, view.phase)
    if rival.loss < max(_NOISE_ERRORS * rival.loss_error, _LEAST_GAP):
        return f"It is a close choice: {instead} is not clearly worse."
    if for_match and rival.match_chance is not None:
        return f"Next best is {instead}, with a chance of {percent(rival.match_chance)}."
    if (gap := best.margin - rival.margin) >= _LEAST_GAP:
        return f"Next best is {instead}, {gap:.1f} points worse against the other players."
    return f"Next best is {instead}, worth {points(rival.points)} points to you."


def _about_the_partner(chances: Sequence[float], names: Sequence[str]) -> str:
    places = [*zip(chances, names, strict=True), (1 - sum(chances), "the leftovers")]
    places.sort(key=lambda place: -place[0])
    listed = [f"{name} {percent(chance)}" for chance, name in places if chance >= _LEAST_CHANCE]
    if max(chances) > 0.5:
        guess = f"The partner is probably {places[0][1]}"
    elif sum(chances) < 0.5:
        guess = "There is probably no partner"
    else:
        guess = "The partner is still unclear"
    return f"{guess}. Who has the called card: {', '.join(listed)}."
