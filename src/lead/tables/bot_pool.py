"""Bots and hints at work, off the event loop and shared by all tables."""

import asyncio
import logging
import os
import random
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lead import bots
from lead.bots.asking import CheckedBot
from lead.rules.moves import Move
from lead.rules.notation import as_move
from lead.rules.view import View
from lead.rules.warming import warm_up_rules
from lead.service.background import has_finished, in_background

T = TypeVar("T")

PATIENCE_WHILE_COMPILING = 60.0
LEAST_EFFORT = 1 / 20

logger = logging.getLogger(__name__)


class BotPool:
    """`guests` make the host's own bots, by the level that they are offered as."""

    def __init__(
        self,
        guests: Mapping[str, Callable[[], CheckedBot]] | None = None,
        rollouts: int = bots.DEFAULT_ROLLOUTS,
        workers: int | None = None,
    ) -> None:
        self._guests = dict(guests or {})
        self._rollouts = rollouts
        self._workers = workers or os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(self._workers, "lead-bot")
        self._jobs = 0
        self._recent_times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=16))
        self._chance = random.SystemRandom()
        self.rules_compiled = in_background(warm_up_rules)
        self.bots_compiled = in_background(self._compile_bots)
        self.solver_compiled = in_background(self._compile_solver)

    @property
    def levels(self) -> tuple[str, ...]:
        return (*bots.LEVELS, *self._guests)

    @property
    def rollouts(self) -> int:
        """The effort for a move now: it falls as work queues up, so that the queue stays short."""
        effort = max(LEAST_EFFORT, min(1, self._workers / max(1, self._jobs)))
        return max(1, round(self._rollouts * effort))

    @property
    def full_rollouts(self) -> int:
        return self._rollouts

    @property
    def is_busy(self) -> bool:
        """Whether other work would take a core from a bot or a hint."""
        return self._jobs >= self._workers

    async def move(self, level: str, view: View, seat_memory: dict[str, CheckedBot]) -> Move:
        """A legal move, or an error. A guest lives on in `seat_memory` between moves."""
        if level not in self._guests:
            # Only on the first run ever. A short wait is better than an expert who plays badly.
            await has_finished(self.bots_compiled, PATIENCE_WHILE_COMPILING)
        started = time.monotonic()
        if len(view.legal_moves) == 1 and level not in self._guests:
            move = view.legal_moves[0]
        else:
            move = await self._ask(level, view, seat_memory)
        recent = self._recent_times[level]
        if len(view.legal_moves) > 1:
            recent.append(time.monotonic() - started)
        elif recent:
            # A quicker answer than usual would tell the table that there was no choice.
            await asyncio.sleep(started + self._chance.choice(recent) - time.monotonic())
        return move

    async def run(self, work: Callable[[], T]) -> T:
        """Does compiled work in its turn with the bots' moves, so it should be as short."""
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._jobs -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _ask(self, level: str, view: View, memory: dict[str, CheckedBot]) -> Move:
        if level in self._guests:
            if level not in memory:
                memory[level] = self._guests[level]()
            # In a thread of its own, so that a slow guest keeps no other bot waiting.
            return await asyncio.wrap_future(in_background(memory[level].move, view))
        # A stored match may name a guest that this run of the server was not given.
        name = level if level in bots.LEVELS else bots.DEFAULT_LEVEL
        return await self.run(lambda: as_move(bots.bot(name, rollouts=self.rollouts).move(view)))

    def _compile_bots(self) -> None:
        self.rules_compiled.result()
        try:
            bots.warm_up()
        except Exception:
            logger.exception("The bots could not be prepared")
            raise

    def _compile_solver(self) -> None:
        """Only hints and reviews need it, so no bot waits for it."""
        self.bots_compiled.result()
        from lead import solver

        solver.warm_up()
