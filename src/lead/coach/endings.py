"""The last few tricks, solved on layouts that fit a seat's view.

The expert weighs layouts by how well they explain the others' play, and one odd card can make it
sure of a wrong one. Here all layouts are equally likely, so no belief excuses a needless risk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from lead.bots.analysis import distinct_moves
from lead.bots.sampling import sample_deals
from lead.coach.counting import CardCount
from lead.rules.deal import Deal
from lead.rules.moves import Move
from lead.rules.options import Phase, Rules, Variant
from lead.rules.outcome import Outcome
from lead.rules.view import View
from lead.solver import solve_moves

MOST_TRICKS = 5
OFTEN = 0.15
"""The share of layouts on which a card must lose the bid, or hand it over, to be a risk."""

# As a share of the layouts: a smaller lead may be chance.
_CLEARLY_MORE_OFTEN = 0.1
_LAYOUTS = 200
# If so few show no difference between the cards, none is often worse.
_FIRST_LAYOUTS = 30
_MOST_POSITIONS = 200_000


@dataclass(frozen=True, slots=True)
class Risk:
    """Of a card that is never better for the bid than `safer`, and often worse."""

    safer: Move
    made: tuple[float, float]
    """The share of layouts on which the bid is made with the safer card, and with this one."""
    points_lost: float


class SolvedEnding:
    """How each card of the seat on turn fares on each layout."""

    def __init__(self, view: View, layouts: list[Deal]) -> None:
        assert view.bid is not None
        tricks = _solved(layouts, view.legal_moves)
        made = tricks >= view.bid
        wins = made if view.seat in CardCount(view).side else ~made
        self._made = dict(zip(view.legal_moves, made.mean(axis=1).tolist(), strict=True))
        self._wins = dict(zip(view.legal_moves, wins, strict=True))
        self._margins = {
            card: fmean(_margin(view, *each) for each in zip(layouts, row, strict=True))
            for card, row in zip(view.legal_moves, tricks.tolist(), strict=True)
        }

    def risk(self, card: Move) -> Risk | None:
        safer = [
            other
            for other in self._wins
            if not self._only(card, other) and self._only(other, card) >= OFTEN
        ]
        if not safer:
            return None
        best = max(safer, key=self._margins.__getitem__)
        made = self._made[best], self._made[card]
        return Risk(best, made, self._margins[best] - self._margins[card])

    def is_a_guess(self, card: Move, other: Move) -> bool:
        """Whether only a belief can put `other` above `card`, which is right on some layouts."""
        right = self._only(card, other)
        return right > 0 and self._only(other, card) < right + _CLEARLY_MORE_OFTEN

    def _only(self, card: Move, other: Move) -> float:
        """The share of layouts on which the bid goes this seat's way with the first only."""
        return float((self._wins[card] > self._wins[other]).mean())


def solved_ending(view: View) -> SolvedEnding | None:
    """`None` before the ending, and where the choice of card does not decide the bid."""
    if view.phase is not Phase.PLAY or len(view.hand) > MOST_TRICKS:
        return None
    count = CardCount(view)
    is_open = count.tricks_needed is None or 0 < count.tricks_needed <= count.tricks_left
    if not is_open or len(distinct_moves(view)) < 2:
        return None
    assert view.bid is not None
    made = _solved(sample_deals(view, _FIRST_LAYOUTS, seed=0), view.legal_moves) >= view.bid
    if (made == made[0]).all():
        return None
    return SolvedEnding(view, sample_deals(view, _LAYOUTS, seed=1))


def _solved(layouts: list[Deal], cards: Sequence[Move]) -> NDArray[np.int64]:
    """The tricks that count for the bid, by card and layout. An unsolved layout favours no card."""
    hands = [layout.hands for layout in layouts]
    distinct = dict(zip(hands, layouts, strict=True))
    solved = {key: solve_moves(layout, _MOST_POSITIONS) or {} for key, layout in distinct.items()}
    return np.array([[solved[key].get(card, 0) for key in hands] for card in cards])


def _margin(view: View, layout: Deal, counted: int) -> float:
    """The seat's points less the others' mean, if those against the bid share the other tricks."""
    assert view.bid is not None
    rules = view.rules
    side = {view.bidder, None if rules.variant is Variant.SEPARATE else layout.partner} - {None}
    each_of_side, rest = _bidders_points(rules, view.bid, counted), rules.hand_size - counted
    own = each_of_side if view.seat in side else rest / (rules.players - len(side))
    return own - (len(side) * each_of_side + rest - own) / (rules.players - 1)


@cache
def _bidders_points(rules: Rules, bid: int, counted: int) -> int:
    tricks = [counted, 0, rules.hand_size - counted] + [0] * (rules.players - 3)
    return Outcome(rules, 0, bid, 1, tricks).points[0]
