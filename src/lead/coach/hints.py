"""The best move for the seat on turn, and the facts behind it. `words` puts them into words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lead.bots import DEFAULT_ROLLOUTS
from lead.bots.analysis import Analysis, Measure, WeighedMove, analyse, distinct_moves
from lead.bots.learned import preferences
from lead.coach.endings import Risk, solved_ending
from lead.coach.reasons import SELDOM, Reason, reason_against, reason_for
from lead.rules.moves import Move
from lead.rules.options import Phase, Variant
from lead.rules.view import View

DIGITS: dict[Measure, int] = {"worth": 1, "match_chance": 2}
"""A rating is shown to a tenth of a point, or to one chance in a hundred."""
PROBABLE = 0.75

_NOISE_ERRORS = 2


@dataclass(frozen=True, slots=True)
class RatedMove:
    move: Move
    equals: tuple[Move, ...]
    """The other cards of the hand that do just the same."""
    rating: float
    """In the hint's measure, rounded as it is shown."""
    is_close: bool
    """Whether it is not clearly worse than the advice."""


@dataclass(frozen=True, slots=True)
class BidOutlook:
    """`made` is the chance of making a bid that wins the auction."""

    bid: int
    wins_auction: float
    made: float


@dataclass(frozen=True, slots=True)
class PartnerGuess:
    chances: tuple[float, ...]
    """Each seat's chance of holding the called card, and last that of the leftovers."""
    probable: int | None
    """The place in `chances` of the one that can be called probable, if any can."""


@dataclass(frozen=True, slots=True)
class Hint:
    phase: Phase
    move: Move
    choices: tuple[RatedMove, ...] = ()
    """Best first, so `move` leads. Empty if no score depends on the move."""
    reason: Reason | None = None
    measure: Measure = "worth"
    is_cautious: bool = False
    """Whether the ratings count a failed bid as worse than its points: see `aims.BLAME`."""
    made: float | None = None
    """After the auction, the chance that the bid is made."""
    outlook: BidOutlook | None = None
    """In the auction, for the best of the bids that win it often enough to tell."""
    match_chance: float | None = None
    """Near the target, this seat's chance of winning the match."""
    partner: PartnerGuess | None = None
    """While it is unknown, in the variants where it counts."""


def is_idle_call(view: View) -> bool:
    """Whether it is time for a call on which no score depends."""
    return view.phase is Phase.CALL and view.rules.variant is Variant.SEPARATE


def hint(view: View, seed: int = 0, rollouts: int | None = None) -> Hint:
    """Advice for the seat on turn, from its view alone. The same view gets the same advice."""
    groups = distinct_moves(view)
    if is_idle_call(view):
        return Hint(view.phase, next(iter(preferences(view))))
    analysis = analyse(view, seed, rollouts or DEFAULT_ROLLOUTS, _worth_weighing(view, groups))
    group_of = {move: group for group in groups for move in group}
    one_of_each: dict[tuple[Move, ...], WeighedMove] = {}
    for choice in analysis.choices:
        one_of_each.setdefault(group_of[choice.move], choice)
    risks = _risks(view, list(one_of_each.values()))
    safe_first = sorted(one_of_each.values(), key=lambda each: each in risks)
    measure, weighed = _ranked(safe_first, analysis.near_target)

    best, ratings = weighed[0], _ratings(weighed, measure)
    measures: list[Measure] = ["worth", "match_chance"] if analysis.near_target else ["worth"]
    worse = [e for e in weighed[1:] if e in risks or any(_beats(best, e, by) for by in measures)]
    choices = (
        RatedMove(
            each.move,
            tuple(card for card in group_of[each.move] if card != each.move),
            ratings[each],
            is_close=each not in worse,
        )
        for each in weighed
    )
    partner = guess_partner(view, analysis)
    # What sets the advice apart from a move that is clearly worse says the most.
    rivals = sorted(weighed[1:], key=lambda each: each not in worse)
    avoided = (
        reason_against(view, each.move, risk)
        for each, risk in risks.items()
        if risk.safer in group_of[best.move]
    )
    is_auction, is_shared = view.phase is Phase.AUCTION, view.rules.variant is not Variant.SEPARATE
    return Hint(
        view.phase,
        best.move,
        tuple(choices),
        next(avoided, None)
        or reason_for(view, best, rivals, partner.probable if partner else None),
        measure,
        is_cautious=is_auction and is_shared and measure == "worth",
        made=None if is_auction else best.made,
        outlook=_outlook(weighed),
        match_chance=_ratings(weighed, "match_chance")[best] if analysis.near_target else None,
        partner=partner,
    )


def _risks(view: View, weighed: Sequence[WeighedMove]) -> dict[WeighedMove, Risk]:
    ending = solved_ending(view)
    return {each: risk for each in weighed if ending and (risk := ending.risk(each.move))}


def _ranked(weighed: list[WeighedMove], near_target: bool) -> tuple[Measure, list[WeighedMove]]:
    """By points, unless that clearly costs the match. Moves rated alike keep their order."""
    weighed = sorted(weighed, key=_ratings(weighed, "worth").__getitem__, reverse=True)
    if not (near_target and any(_beats(each, weighed[0], "match_chance") for each in weighed)):
        return "worth", weighed
    chances = _ratings(weighed, "match_chance")
    return "match_chance", sorted(weighed, key=chances.__getitem__, reverse=True)


def _worth_weighing(view: View, groups: Sequence[tuple[Move, ...]]) -> list[Move]:
    """Besides the expert's own: each card or suit, or both answers to "pass, or go on?"."""
    moves = [group[0] for group in groups]
    return {Phase.AUCTION: moves[:2], Phase.CALL: []}.get(view.phase, moves)


def _ratings(weighed: Sequence[WeighedMove], measure: Measure) -> dict[WeighedMove, float]:
    """Rounded by their distance from the best, so that rounding never parts two near equals."""
    means, digits = {each: each.mean(measure) for each in weighed}, DIGITS[measure]
    top = max(means.values())
    least = 0.0 if measure == "match_chance" else -math.inf
    return {
        each: max(least, round(round(top, digits) - round(top - mean, digits), digits))
        for each, mean in means.items()
    }


def _beats(one: WeighedMove, other: WeighedMove, measure: Measure) -> bool:
    """By enough to show in the ratings, and by more than the noise."""
    mean, error = one.gain_over(other, measure)
    return mean > max(10 ** -DIGITS[measure], _NOISE_ERRORS * error)


def _outlook(weighed: Sequence[WeighedMove]) -> BidOutlook | None:
    for bid in weighed:
        if bid.move.is_bid and bid.wins_auction >= SELDOM:
            return BidOutlook(bid.move.tricks, bid.wins_auction, bid.as_bidder("made"))
    return None


def guess_partner(view: View, analysis: Analysis) -> PartnerGuess | None:
    seats = analysis.partner_chances
    if seats is None or view.partner_known or view.rules.variant is Variant.SEPARATE:
        return None
    chances = (*seats, max(0.0, 1 - sum(seats)))
    # With few samples, even a large share of them may be a fluke.
    enough = max(PROBABLE, 0.5 + _NOISE_ERRORS * 0.5 / math.sqrt(analysis.samples))
    return PartnerGuess(chances, chances.index(max(chances)) if max(chances) >= enough else None)
