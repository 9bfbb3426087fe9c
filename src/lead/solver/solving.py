"""Turns the search's answers of yes and no into a number of tricks."""

import sys
from typing import NamedTuple

from lead.rules.calls import Scores, score
from lead.rules.deal import Deal
from lead.rules.errors import quoted, whole_number
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.solver.findings import OPEN, REACHED, new_table
from lead.solver.search import SearchStack, advance, begin

# Compiled code does not hear Ctrl-C, so it returns to Python after this many positions.
_POSITIONS_A_CALL = 200_000


class OutOfWork(Exception):
    """The limit on work was reached."""


class _Contract(NamedTuple):
    """All that findings depend on, beside the cards."""

    players: int
    trumps: int
    side: int  # A bit for each seat that shares the bid.


class Solver:
    """Solves positions of one deal, within one limit. What it finds makes later ones quicker."""

    def __init__(self, deal: Deal, limit: int | None = None) -> None:
        self._contract = _contract(deal)
        self._limit = sys.maxsize if limit is None else limit
        self._limit = whole_number(self._limit, "The limit on positions", 0, sys.maxsize)
        self._stack = SearchStack()
        self._table = new_table()
        self._guess = deal.bid or 0

    @property
    def positions(self) -> int:
        """How many have been searched so far."""
        return self._stack.positions

    def tricks(self, deal: Deal) -> int:
        if _contract(deal) != self._contract:
            raise ValueError("This solver is for a deal with other trumps or other sides")
        return self._between(deal, *_bounds(deal))

    def tricks_by_card(self, deal: Deal) -> dict[Move, int]:
        best = self.tricks(deal)
        least, most = _bounds(deal)
        is_for_bid = deal.turn is not None and self._contract.side >> deal.turn & 1
        found = {}
        for card in deal.legal_moves:
            after = deal.copy()
            after.play(card)
            found[card] = self._between(after, *((least, best) if is_for_bid else (best, most)))
        return found

    def _between(self, deal: Deal, least: int, most: int) -> int:
        """The last answer is the first guess, since a card seldom changes it by much."""
        while least < most:
            target = min(max(self._guess, least + 1), most)
            if self._reaches(deal, target):
                least = target
            else:
                most = target - 1
        self._guess = least
        return least

    def _reaches(self, deal: Deal, target: int) -> bool:
        begin(self._stack, deal.state(), self._contract.side, target)
        while allowed := min(_POSITIONS_A_CALL, self._limit - self.positions):
            verdict = advance(self._stack, self._table, allowed)
            if verdict != OPEN:
                return verdict == REACHED
        raise OutOfWork


def _contract(deal: Deal) -> _Contract:
    if not isinstance(deal, Deal):
        raise TypeError(f"Solving needs a Deal, with every hand, not {quoted(deal)}")
    if deal.phase not in (Phase.PLAY, Phase.OVER):
        raise ValueError("A deal can be solved only after its call")
    state = deal.state()
    side, _, _ = score(state, Scores())
    return _Contract(state.players, state.trumps, side)


def _bounds(deal: Deal) -> tuple[int, int]:
    """The tricks that count for the bid if it takes no more, and if it takes all the rest."""
    state = deal.state()
    _, counted, _ = score(state, Scores())
    return counted, counted + state.hand_size - state.tricks_done
