"""How long things take at a table, in seconds, and the timers that wait for them."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

from lead.tables.game import Game
from lead.tables.permissions import Presence

BOT_DELAY = {"slow": 1.4, "normal": 0.8, "fast": 0.4}
TRICK_PAUSE = {"slow": 1.6, "normal": 1.1, "fast": 0.8}
PLAY_OUT_BOT_DELAY = 0.1
PLAY_OUT_TRICK_PAUSE = 0.4
CLAIM_PAUSES = 2.5
"""A claimer's hand lies on the table for as long as this many tricks."""
LAST_CARD_AFTER = 5.0
"""A page plays its person's last card sooner. The table does it for one that is shut or asleep."""
IDLE_AFTER = 45
AWAY_AFTER = 15
RETRY_AFTER = 3.0
# An event loop's clock is coarser than `time.monotonic`, so an alarm may ring a little early.
ALARM_MARGIN = 0.002


@dataclass(frozen=True)
class Pacing:
    """`scale` stretches the waits for bots and tricks.

    A person who keeps the others waiting `idle_after` is idle. One who has had no page open for
    that long, or for `away_after`, has gone.
    """

    scale: float = 1
    idle_after: float = IDLE_AFTER
    away_after: float = AWAY_AFTER

    def bot_delay(self, game: Game) -> float:
        return self.scale * (PLAY_OUT_BOT_DELAY if _is_hurried(game) else BOT_DELAY[game.speed])

    def trick_pause(self, game: Game) -> float:
        pause = PLAY_OUT_TRICK_PAUSE if _is_hurried(game) else TRICK_PAUSE[game.speed]
        return self.scale * pause * (1 if game.claimed_from is None else CLAIM_PAUSES)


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


class Clocks:
    """What a table is waiting out: a finished trick, slow people, and those who have just left."""

    def __init__(self, pacing: Pacing, expected: Iterable[str]) -> None:
        """The `expected` may all have been cut off by a restart, and be on their way back."""
        self._pacing = pacing
        self._ends: dict[str, float] = {}
        self._returns: dict[str, float] = {}
        self._timer = Timer()
        for player in expected:
            self.note_left(player)

    def presence(self, players: Set[str], returning: Mapping[str, int]) -> Presence:
        stalled, collecting = "patience" not in self._ends, "trick" in self._ends
        return Presence(players, self._returns.keys(), stalled, collecting, returning)

    def note_left(self, player: str) -> None:
        if moment := min(self._pacing.away_after, self._pacing.idle_after):
            self._returns[player] = time.monotonic() + moment

    def note_back(self, player: str) -> None:
        self._returns.pop(player, None)

    def renew_patience(self) -> None:
        self._ends["patience"] = time.monotonic() + self._pacing.idle_after

    def note_cards_moved(self, game: Game, *, trick_taken: bool) -> None:
        self.renew_patience()
        self._ends.pop("trick", None)
        if trick_taken and (pause := self._pacing.trick_pause(game)):
            self._ends["trick"] = time.monotonic() + pause

    def retry_later(self) -> None:
        self._ends["retry"] = time.monotonic() + RETRY_AFTER

    def end_due_waits(self) -> None:
        """Only this ends them, so that nothing changes between two things that the table does."""
        now = time.monotonic()
        self._ends = {wait: end for wait, end in self._ends.items() if end > now}
        self._returns = {player: end for player, end in self._returns.items() if end > now}

    def set_alarm(self, wake: Work | None) -> None:
        """Has `wake` called when the next wait is over."""
        ends = [*self._ends.values(), *self._returns.values()]
        if wake and ends:
            self._timer.start(wake, after=min(ends) - time.monotonic() + ALARM_MARGIN)
        else:
            self._timer.cancel()
