"""Judges decisions for the pages that wait for them, with what the live tables leave over.

Nothing runs in the background: each question buys a moment's work, so a review stops as soon as
its page stops asking, and goes on from there if it asks again.
"""

import asyncio
import time
from collections import Counter
from functools import lru_cache

from lead.coach.words import percent
from lead.reviews.messages import Findings, Mistake
from lead.rules.deal import Deal
from lead.service import limits
from lead.service.background import has_finished
from lead.service.refusal import Refusal
from lead.tables.bot_pool import BotPool

WORK_PER_QUESTION = 0.25
GIVE_WAY_FOR = 0.02
PATIENCE_WHILE_COMPILING = 2.0
BUSY = "Waiting for other reviews"
WARMING_UP = "The expert is warming up"


class Reviewer:
    def __init__(self, bot_pool: BotPool) -> None:
        self._bot_pool = bot_pool
        # By the seat's last view, which is all that its verdicts depend on.
        self._findings = lru_cache(limits.FINDINGS_REMEMBERED)(
            lambda view, decisions: Findings(0, decisions, [])
        )
        self._askers: Counter[str] = Counter()
        self._turn = asyncio.Lock()

    async def findings(self, deal: Deal, seat: int, address: str) -> Findings:
        """What has been found so far, after a little more work if any is left."""
        if not await has_finished(self._bot_pool.bots_compiled, PATIENCE_WHILE_COMPILING):
            raise Refusal(WARMING_UP, "limit")
        # The first page does not wait for the search to be imported.
        from lead.coach.review import decisions

        choices = decisions(deal, [seat])
        findings = self._findings(deal.view(seat), len(choices))
        if findings.judged == findings.decisions:
            return findings
        if (
            self._askers[address] >= limits.REVIEWS_PER_ADDRESS
            or self._askers.total() >= limits.REVIEWS
        ):
            raise Refusal(BUSY, "limit")
        self._askers += Counter([address])
        try:
            await self._advance(findings, deal, choices)
        finally:
            self._askers -= Counter([address])
        return findings

    async def _advance(self, findings: Findings, deal: Deal, choices: list[int]) -> None:
        until = time.monotonic() + WORK_PER_QUESTION
        while findings.judged < findings.decisions and time.monotonic() < until:
            # One decision at a time in the whole server, and the reviews take turns.
            async with self._turn:
                if self._bot_pool.is_busy:
                    await asyncio.sleep(GIVE_WAY_FOR)
                elif findings.judged < findings.decisions:
                    index, rollouts = choices[findings.judged], self._bot_pool.full_rollouts
                    findings.mistakes += await asyncio.to_thread(_judge, deal, index, rollouts)
                    findings.judged += 1


def _judge(deal: Deal, index: int, rollouts: int) -> list[Mistake]:
    from lead.coach.judge import LEAST_LOSS
    from lead.coach.review import verdict_at

    verdict = verdict_at(deal, index, rollouts)
    if not verdict.is_mistake:
        return []
    chance = verdict.match_chance_lost
    cost = f"{verdict.loss:.1f}" if verdict.loss >= LEAST_LOSS or not chance else percent(chance)
    return [
        Mistake(
            index=index,
            move=str(verdict.move),
            better=str(verdict.better),
            occasion=verdict.occasion,
            cost=f"\N{MINUS SIGN}{cost}",
            gravity=verdict.gravity,
            sentence=verdict.sentence,
        )
    ]
