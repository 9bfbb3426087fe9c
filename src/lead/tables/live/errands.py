"""Things that a table does later, by itself."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

Work = Callable[[], Coroutine[Any, Any, None]]

logger = logging.getLogger(__name__)


class Errand:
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
