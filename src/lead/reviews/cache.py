"""Finished deals in memory: opened records, and the matches whose decisions are being judged."""

from collections import Counter
from typing import NamedTuple

from lead.phrases import _
from lead.reviews.finished import FinishedDeals
from lead.rules.records import loads
from lead.service import limits
from lead.service.codes import new_long_code
from lead.service.work import paced, requester
from lead.tables.registry import TableRegistry


class KeptDeals(NamedTuple):
    address: str
    played: FinishedDeals


class RecentDeals:
    """Up to a number of deals in all. Room is made at the cost of the address that holds most."""

    def __init__(self) -> None:
        self._kept: dict[str, KeptDeals] = {}
        """By code, with the one used last at the end."""

    def __contains__(self, code: str) -> bool:
        return code in self._kept

    def get(self, code: str) -> FinishedDeals | None:
        if code not in self._kept:
            return None
        kept = self._kept[code] = self._kept.pop(code)
        return kept.played

    def keep(self, code: str, played: FinishedDeals) -> None:
        address = requester.get().address
        self._kept.pop(code, None)
        held = Counter({address: len(played.deals)})
        # What each one's address will still hold when its turn to go has come.
        holdings = {}
        for other, kept in reversed(self._kept.items()):
            held[kept.address] += len(kept.played.deals)
            holdings[other] = held[kept.address]
        excess = held.total() - limits.DEALS_AT_HAND
        for other in sorted(self._kept, key=holdings.__getitem__, reverse=True):
            if excess <= 0:
                break
            excess -= len(self._kept.pop(other).played.deals)
        self._kept[code] = KeptDeals(address, played)


class ReviewCache:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._tables, self.records = RecentDeals(), RecentDeals()

    def forget_tables(self) -> None:
        """For when their names or their owners have changed."""
        self._tables = RecentDeals()

    async def table(self, code: str, for_deal: int | None = None) -> FinishedDeals | None:
        """As it is stored now; or as it last was, if all that is wanted is one of those deals."""
        known = self._tables.get(code)
        if known and for_deal and for_deal <= len(known.deals):
            return known
        game = await self._registry.stored_game(code)
        if game is None:
            return None
        played = await self._registry.database.work.run(FinishedDeals.of_game, game)
        if played.deals:
            self._tables.keep(code, played)
        return played

    async def open_record(self, record: bytes | str) -> str:
        """Keeps a record's finished deals under a new code. A `ValueError` says why not."""
        await self._registry.rules_ready()
        work = self._registry.database.work
        played = await work.run(lambda: FinishedDeals.of_record(loads(record, paced)))
        if not played.deals:
            lack = _("The record has no finished deal. {awaited}", awaited=played.awaited)
            raise ValueError(lack if played.awaited else _("The record has no deal"))
        self.records.keep(code := new_long_code(), played)
        return code
