"""Judges decisions for the pages that wait for them, with what the live tables leave over.

Nothing runs in the background: each question buys a moment's work, so a review stops as soon as
its page stops asking, and goes on from there if it asks again.
"""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Hashable

from lead.coach.words import percent
from lead.rules.deal import Deal
from lead.tables import limits
from lead.tables.refusal import Refusal
from lead.tables.study.messages import Findings, Mistake
from lead.tables.thinking import Thinker, has_finished

WORK_PER_QUESTION = 0.25
GIVE_WAY_FOR = 0.02
PATIENCE_WHILE_COMPILING = 2.0
BUSY = "Waiting for other reviews"
WARMING_UP = "The expert is warming up"


class Reviewer:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._findings: OrderedDict[Hashable, Findings] = OrderedDict()
        self._askers: Counter[str] = Counter()
        self._turn = asyncio.Lock()

    async def findings(self, deal: Deal, seat: int, address: str) -> Findings:
        """What has been found so far, after a little more work if any is left."""
        if not await has_finished(self._thinker.bots_compiled, PATIENCE_WHILE_COMPILING):
            raise Refusal(WARMING_UP, "limit")
        # The first page does not wait for the search to be imported.
        from lead.coach.review import decisions

        choices = decisions(deal, [seat])
        findings = self._remembered(deal, seat, len(choices))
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
                if self._thinker.is_busy:
                    await asyncio.sleep(GIVE_WAY_FOR)
                elif findings.judged < findings.decisions:
                    index, rollouts = choices[findings.judged], self._thinker.full_rollouts
                    findings.mistakes += await asyncio.to_thread(_judge, deal, index, rollouts)
                    findings.judged += 1

    def _remembered(self, deal: Deal, seat: int, decisions: int) -> Findings:
        key = deal.view(seat)
        findings = self._findings.pop(key, None) or Findings(0, decisions, [])
        self._findings[key] = findings
        if len(self._findings) > limits.FINDINGS_REMEMBERED:
            self._findings.popitem(last=False)
        return findings


def _judge(deal: Deal, index: int, rollouts: int) -> list[Mistake]:
    from lead.coach.judge import LEAST_LOSS, judge

    verdict = judge(deal.before(index).view(deal.movers[index]), deal.history[index], rollouts)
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
