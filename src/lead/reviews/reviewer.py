"""Judges decisions and solves deals for the pages that wait, with what live tables leave over.

Nothing runs in the background: each question buys a moment's work, so a review stops as soon as
its page stops asking, and goes on from there if it asks again.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from lead.phrases import _
from lead.rules.deal import Deal
from lead.rules.options import Rules
from lead.service import limits
from lead.service.background import has_finished
from lead.service.refusal import Refusal
from lead.service.work import WorkQueue, paced
from lead.tables.bot_pool import BotPool
from lead.tables.store import StoredDeal

if TYPE_CHECKING:
    from lead.coach.judge import Verdict
    from lead.coach.open_cards import OpenCards

WORK_PER_QUESTION = 0.25
GIVE_WAY_FOR = 0.02
PATIENCE_WHILE_COMPILING = 2.0


@dataclass
class SeatReview:
    """One seat's deal, as far as it has been judged. It has no words, so it serves any reader."""

    decisions: int
    judged: int = 0
    mistakes: list["Verdict"] = field(default_factory=list)


@dataclass
class SolvedSoFar:
    """One deal with open cards, and the limit of each try that is left to make its line whole."""

    line: "OpenCards"
    rounds: tuple[int, ...]


class Reviewer:
    def __init__(self, bot_pool: BotPool) -> None:
        self._bot_pool = bot_pool
        # By the seat's last view, which is all that its verdicts depend on.
        self._reviews = lru_cache(limits.FINDINGS_REMEMBERED)(
            lambda view, decisions: SeatReview(decisions)
        )
        self._solved = lru_cache(limits.FINDINGS_REMEMBERED)(_unsolved)

    async def review(self, deal: Deal, seat: int, work: WorkQueue) -> SeatReview:
        """What has been found so far, after a little more work if any is left."""
        await self._compiled()
        # The first page does not wait for the search to be imported.
        from lead.coach.review import decisions, verdict_at

        indexes, rollouts = decisions(deal, [seat]), self._bot_pool.full_rollouts
        review = self._reviews(deal.view(seat), len(indexes))
        async for _moment in self._spare_moments(lambda: review.judged < review.decisions):
            judged = review.judged
            # A decision at a time, so that other work gets its turn in between.
            verdict = await work.run_unhurried(verdict_at, deal, indexes[judged], rollouts)
            # Another page may have had the same decision judged meanwhile.
            if review.judged == judged:
                review.judged += 1
                if verdict.is_mistake:
                    review.mistakes.append(verdict)
        return review

    async def solve(self, deal: Deal, work: WorkQueue) -> SolvedSoFar:
        """Likewise, the open cards line."""
        await self._compiled()
        solved = self._solved(deal.rules, StoredDeal.of(deal))
        async for _moment in self._spare_moments(lambda: bool(solved.rounds)):
            rounds = solved.rounds
            line = await work.run_unhurried(_extended, deal, solved.line, rounds[0])
            if solved.rounds == rounds:
                is_worth_more = 0 < line.unknown < solved.line.unknown
                solved.line, solved.rounds = line, rounds[1:] if is_worth_more else ()
        return solved

    async def _compiled(self) -> None:
        """The solver is the last to compile. The judge needs it too, for the last tricks."""
        if not await has_finished(self._bot_pool.solver_compiled, PATIENCE_WHILE_COMPILING):
            raise Refusal(_("The expert is warming up"), "limit")

    async def _spare_moments(self, is_work_left: Callable[[], bool]) -> AsyncIterator[None]:
        """The times to start a piece of one question's work: while the bots leave a core free."""
        until = time.monotonic() + WORK_PER_QUESTION
        while is_work_left() and time.monotonic() < until:
            if self._bot_pool.is_busy:
                await asyncio.sleep(GIVE_WAY_FOR)
            else:
                yield


def _unsolved(rules: Rules, stored: StoredDeal) -> SolvedSoFar:
    from lead.coach.open_cards import ROUNDS, OpenCards

    return SolvedSoFar(OpenCards.at_the_end(stored.restore(rules, (0,) * rules.players)), ROUNDS)


def _extended(deal: Deal, line: "OpenCards", limit: int) -> "OpenCards":
    from lead.coach.open_cards import solve_backwards

    return [line, *paced(solve_backwards(deal, line, limit))][-1]
