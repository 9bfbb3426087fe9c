"""Judges decisions for the pages that wait for them, with what the live tables leave over.

Nothing runs in the background: each question buys a moment's work, so a review stops as soon as
its page stops asking, and goes on from there if it asks again.
"""

import asyncio
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from lead.phrases import _
from lead.rules.deal import Deal
from lead.service import limits
from lead.service.background import has_finished
from lead.service.refusal import Refusal
from lead.service.work import WorkQueue
from lead.tables.bot_pool import BotPool

if TYPE_CHECKING:
    from lead.coach.judge import Verdict

WORK_PER_QUESTION = 0.25
GIVE_WAY_FOR = 0.02
PATIENCE_WHILE_COMPILING = 2.0


@dataclass
class SeatReview:
    """One seat's deal, as far as it has been judged. It has no words, so it serves any reader."""

    decisions: int
    judged: int = 0
    mistakes: list["Verdict"] = field(default_factory=list)


class Reviewer:
    def __init__(self, bot_pool: BotPool) -> None:
        self._bot_pool = bot_pool
        # By the seat's last view, which is all that its verdicts depend on.
        self._reviews = lru_cache(limits.FINDINGS_REMEMBERED)(
            lambda view, decisions: SeatReview(decisions)
        )

    async def review(self, deal: Deal, seat: int, work: WorkQueue) -> SeatReview:
        """What has been found so far, after a little more work if any is left."""
        if not await has_finished(self._bot_pool.bots_compiled, PATIENCE_WHILE_COMPILING):
            raise Refusal(_("The expert is warming up"), "limit")
        # The first page does not wait for the search to be imported.
        from lead.coach.review import decisions, verdict_at

        indexes, rollouts = decisions(deal, [seat]), self._bot_pool.full_rollouts
        review = self._reviews(deal.view(seat), len(indexes))
        until = time.monotonic() + WORK_PER_QUESTION
        while (judged := review.judged) < review.decisions and time.monotonic() < until:
            if self._bot_pool.is_busy:
                await asyncio.sleep(GIVE_WAY_FOR)
                continue
            # A decision at a time, so that other work gets its turn in between.
            verdict = await work.run_unhurried(verdict_at, deal, indexes[judged], rollouts)
            # Another page may have had the same decision judged meanwhile.
            if review.judged == judged:
                review.judged += 1
                if verdict.is_mistake:
                    review.mistakes.append(verdict)
        return review
