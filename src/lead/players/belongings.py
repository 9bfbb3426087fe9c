"""What players own. Each feature supplies its part of merging, deleting and downloading."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextvars import Context
from typing import Protocol

from lead.players.store import Identity
from lead.service.refusal import Refusal
from lead.storage.database import Database

PATIENCE_SECONDS = 5
RETRY_SECONDS = 10

OwnedFile = tuple[str, bytes | None]
"""A name and the contents, which something damaged lacks."""

logger = logging.getLogger(__name__)


class Belongings(Protocol):
    """The methods that are not `async` are for the work queue."""

    def summary(self, player: str) -> str | None:
        """Such as "3 matches", if they own any."""

    def files(self, player: str) -> Iterator[OwnedFile]: ...

    def objection(self, old: Identity, new: Identity, *, merging: bool) -> str | None:
        """Why a device of `old` may not become `new`."""

    async def hand_over(self, player: str, heir: str | None) -> None:
        """Gives all to `heir`, or with none deletes it. It writes a little at a time, so as to
        hold up nobody, and it can be run again after any interruption."""


class Handovers:
    """Carries out the merges and deletions that have been committed, also after a restart."""

    def __init__(self, database: Database, features: Sequence[Belongings]) -> None:
        self._database = database
        self._features = features
        self._running: dict[str, asyncio.Task[None]] = {}

    def involves(self, player: str) -> bool:
        query = "SELECT 1 FROM handovers WHERE ? IN (player, heir)"
        return bool(self._database.read(query, player))

    def resume(self) -> None:
        for player, heir in self._database.read("SELECT player, heir FROM handovers"):
            if player not in self._running:
                # In a context of its own, so that it is not given up with a request.
                work = self._carry_out(player, heir)
                self._running[player] = asyncio.create_task(work, context=Context())

    async def wait_for(self, player: str) -> None:
        """Only for a moment, which is enough for all but the largest."""
        if task := self._running.get(player):
            await asyncio.wait([task], timeout=PATIENCE_SECONDS)

    async def _carry_out(self, player: str, heir: str | None) -> None:
        while player in self._running:
            try:
                for feature in self._features:
                    await feature.hand_over(player, heir)
                await self._database.write(
                    [
                        # A table that had yet to hear may have made them a player again.
                        ("DELETE FROM players WHERE id = ?", (player,)),
                        ("DELETE FROM handovers WHERE player = ?", (player,)),
                    ]
                )
                del self._running[player]
            except Exception as error:
                is_fault = not isinstance(error, Refusal)
                logger.error("A merge or a deletion must wait: %s", error, exc_info=is_fault)
                await asyncio.sleep(RETRY_SECONDS)
