"""Turns the search's answers of yes and no into a number of tricks."""

import sys

from lead.rules.deal import Deal
from lead.rules.errors import quoted, whole_number
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.solver.findings import OPEN, REACHED, new_findings
from lead.solver.search import SearchStack, advance, begin

# Compiled code does not hear Ctrl-C, so it returns to Python after this many positions.
_POSITIONS_A_CALL = 500_000


class OutOfWork(Exception):
    """The limit on work was reached."""


class Solver:
    """Solves positions of one deal. What it finds in one makes the next quicker."""

    def __init__(self, deal: Deal, limit: int | None = None) -> None:
        if not isinstance(deal, Deal):
            raise TypeError(f"Solving needs a Deal, with every hand, not {quoted(deal)}")
        if deal.phase not in (Phase.PLAY, Phase.OVER):
            raise ValueError("A deal can be solved only after its call")
        self._limit = (
            sys.maxsize if limit is None else whole_number(limit, "The limit", 0, sys.maxsize)
        )
        self._stack = SearchStack()
        self._findings = new_findings(deal)
        self._guess = deal.rules.hand_size // 2

    @property
    def positions(self) -> int:
        return self._stack.positions

    def tricks(self, deal: Deal) -> int:
        """The last answer is the first guess, since a card seldom changes it by much."""
        least, most = 0, deal.rules.hand_size
        while least < most:
            target = min(max(self._guess, least + 1), most)
            if self._reaches(deal, target):
                least = target
            else:
                most = target - 1
        self._guess = least
        return least

    def tricks_by_card(self, deal: Deal) -> dict[Move, int]:
        found = {}
        for card in deal.legal_moves:
            after = deal.copy()
            after.play(card)
            found[card] = self.tricks(after)
        return found

    def _reaches(self, deal: Deal, target: int) -> bool:
        begin(self._stack, deal, target)
        while True:
            allowed = min(_POSITIONS_A_CALL, self._limit - self.positions)
            verdict = advance(self._stack, self._findings, allowed)
            if verdict != OPEN:
                return verdict == REACHED
            if allowed == 0:
                raise OutOfWork
