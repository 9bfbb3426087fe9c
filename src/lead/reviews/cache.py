"""Finished deals in memory: opened records, and the matches whose decisions are being judged."""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lead.phrases import _
from lead.reviews.finished import FinishedDeals
from lead.rules.deal import Deal
from lead.rules.records import loads
from lead.service import limits
from lead.service.codes import new_long_code
from lead.service.work import paced, requester
from lead.tables.game import Game
from lead.tables.registry import TableRegistry
from lead.tables.store import GameStore, StoredDeal, damage_in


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

    async def table(self, code: str) -> FinishedDeals | None:
        """As it is stored now. Only the deals that are not at hand are read."""
        await self._registry.rules_ready()
        known = self._tables.get(code)
        played = await self._registry.database.work.run(_read, self._registry.games, code, known)
        if played and played.deals and (known is None or played.deals != known.deals):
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


def _read(games: GameStore, code: str, known: FinishedDeals | None) -> FinishedDeals | None:
    deals, bot_seats = (list(known.deals), list(known.bot_seats)) if known else ([], [])
    with games.database.snapshot():
        game, rows = games.without_cards(code), games.deal_rows(code, max(0, len(deals) - 1))
    if game is None:
        return None
    with damage_in(code):
        # The code of a removed match can be given out again, but not with the same cards.
        if deals and not (rows and _stored(rows.pop(0)) == StoredDeal.of(deals[-1])):
            return _read(games, code, None)
        if [row[0] for row in rows] != list(range(len(deals), game.deal_count)):
            raise ValueError(f"Not all of its {game.deal_count} deals are there")
        for row in paced(rows):
            deal = _stored(row).restore(game.rules, _scores_after(game, deals))
            if deal.is_over:
                deals.append(deal)
                bot_seats.append(bytes(map(game.rules.seat, row[-1])))
            elif row is not rows[-1]:
                raise ValueError(f"Its deal {len(deals) + 1} lacks its last moves")
    return FinishedDeals.of_game(game, deals, bot_seats)


def _stored(row: tuple[int, int, bytes, bytes, bytes]) -> StoredDeal:
    _number, dealer, hands, moves, _bot_seats = row
    return StoredDeal(dealer, hands.decode(), moves)


def _scores_after(game: Game, deals: Sequence[Deal]) -> tuple[int, ...]:
    if not deals:
        return game.practice.scores if game.practice else (0,) * game.rules.players
    assert deals[-1].scores is not None
    return tuple(map(operator.add, deals[-1].scores, deals[-1].points))
