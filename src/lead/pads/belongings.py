"""A player's score pads, when they merge, download their records or are deleted."""

from collections.abc import Iterator
from contextlib import AsyncExitStack

from lead.pads.spreadsheet import to_csv
from lead.pads.store import PadStore
from lead.phrases import ngettext
from lead.players.belongings import OwnedFile
from lead.players.store import Identity
from lead.service.refusal import Refusal
from lead.storage.database import Database, Statement

PADS_AT_ONCE = 10


class PadBelongings:
    def __init__(self, database: Database, pads: PadStore) -> None:
        self._database = database
        self._pads = pads

    def summary(self, player: str) -> str | None:
        ((count,),) = self._database.read("SELECT count(*) FROM pads WHERE owner = ?", player)
        return ngettext("{count:,} score pad", "{count:,} score pads", count) if count else None

    def files(self, player: str) -> Iterator[OwnedFile]:
        for code in self._owned(player):
            name = f"pads/lead-scores-{code}.csv"
            try:
                sheet = self._pads.sheet(code)
            except Refusal as refusal:
                if refusal.cause != "damaged":
                    raise
                yield name, None
            else:
                if sheet is not None:
                    yield name, to_csv(sheet)

    def objection(self, old: Identity, new: Identity, *, merging: bool) -> None:
        """A pad has no secrets."""

    async def hand_over(self, player: str, heir: str | None) -> None:
        while codes := self._owned(player, PADS_AT_ONCE):
            async with AsyncExitStack() as locks:
                for code in codes:
                    await locks.enter_async_context(self._pads.lock(code))
                await self._database.write([_handed_over(code, heir) for code in codes])

    def _owned(self, player: str, most: int = -1) -> list[str]:
        query = "SELECT code FROM pads WHERE owner = ? LIMIT ?"
        return [code for (code,) in self._database.read(query, player, most)]


def _handed_over(code: str, heir: str | None) -> Statement:
    if heir is None:
        return "DELETE FROM pads WHERE code = ?", (code,)
    owned = "CASE WHEN json_valid(pad) THEN json_set(pad, '$.owner', ?1) ELSE pad END"
    return f"UPDATE pads SET owner = ?1, pad = {owned} WHERE code = ?2", (heir, code)
