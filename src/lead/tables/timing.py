"""How long things take at a table, in seconds, and the timers that wait for them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from lead.tables.game import Game

BOT_DELAY = {"slow": 1.4, "normal": 0.8, "fast": 0.4}
TRICK_PAUSE = {"slow": 1.6, "normal": 1.1, "fast": 0.8}
PLAY_OUT_BOT_DELAY = 0.1
PLAY_OUT_TRICK_PAUSE = 0.4
IDLE_AFTER = 45


@dataclass(frozen=True)
class Pacing:
    """`scale` stretches every wait. A person who keeps the others waiting `idle_after` is idle."""

    scale: float = 1
    idle_after: float = IDLE_AFTER

    def bot_delay(self, game: Game) -> float:
        return self.scale * (PLAY_OUT_BOT_DELAY if _is_hurried(game) else BOT_DELAY[game.speed])

    def trick_pause(self, game: Game) -> float:
        return self.scale * (PLAY_OUT_TRICK_PAUSE if _is_hurried(game) else TRICK_PAUSE[game.speed])


def _is_hurried(game: Game) -> bool:
    return any(seat.playing_out for seat in game.seats)


Work = Callable[[], Coroutine[Any, Any, None]]

logger = logging.getLogger(__name__)


class Timer:
    """At most one piece of work in waiting: a new one replaces it."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Work, after: float = 0) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(after, self._begin, work)

    def cancel(self) -> None:
        """Call it under the table's lock, so that no work is stopped halfway through a commit."""
        if self._timer is not None:
            self._timer.cancel()
        if self._task is not None and self._task is not asyncio.current_task():
            self._task.cancel()
        self._timer = self._task = None

    def _begin(self, work: Work) -> None:
        self._timer = None
        self._task = asyncio.create_task(work())
        self._task.add_done_callback(self._end)

    def _end(self, task: asyncio.Task[None]) -> None:
        if task is self._task:
            self._task = None
        if not task.cancelled() and task.exception():
            logger.error("A table's own work failed", exc_info=task.exception())
