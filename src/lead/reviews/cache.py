"""Finished deals at hand: a review asks for its match often, and each deal is replayed once."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from lead.bots import DEFAULT_LEVEL, LEVELS
from lead.reviews.finished import FinishedDeals
from lead.rules.deal import Deal
from lead.rules.records import loads
from lead.service import limits
from lead.service.codes import new_long_code
from lead.tables.deal_state import scores_after
from lead.tables.game import Game
from lead.tables.registry import TableRegistry
from lead.tables.store import StoredDeal

T = TypeVar("T")


class Recent:
    """The matches used last, up to a number of deals in all."""

    def __init__(self) -> None:
        self._played: OrderedDict[Hashable, FinishedDeals] = OrderedDict()
        self._deals = 0

    def get(self, key: Hashable) -> FinishedDeals | None:
        if key in self._played:
            self._played.move_to_end(key)
        return self._played.get(key)

    def keep(self, key: Hashable, played: FinishedDeals) -> None:
        if replaced := self._played.pop(key, None):
            self._deals -= len(replaced.deals)
        if played.deals:
            self._played[key] = played
            self._deals += len(played.deals)
        while self._deals > limits.DEALS_AT_HAND:
            self._deals -= len(self._played.popitem(last=False)[1].deals)


class ReviewCache:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._tables, self._records = Recent(), Recent()
        self._turn = asyncio.Lock()

    async def in_turn(self, work: Callable[[], T]) -> T:
        """Work as long as a match. It shares the interpreter with the tables, so one at a time."""
        async with self._turn:
            return await asyncio.to_thread(work)

    async def table(self, code: str) -> FinishedDeals | None:
        await self._registry.rules_ready()
        games = self._registry.games
        game = games.without_cards(code)
        if game is None:
            return None
        # The code of a removed match can be given out again, but not with the same cards.
        key = code, *(first.hands for first in games.deals(code, count=1))
        known = self._tables.get(key)
        deals = known.deals if known else ()
        newer = games.deals(code, start=len(deals))
        finished = await self.in_turn(partial(_finished, game, deals, newer)) if newer else []
        played = FinishedDeals(
            rules=game.match.rules,
            names=game.names,
            deals=(*deals, *finished) if finished else deals,
            level=game.level,
            owners=game.owners,
            assisted={number: seat.assisted for number, seat in enumerate(game.seats)},
            is_match=game.practice is None,
            has_unfinished_deal=len(finished) < len(newer),
        )
        self._tables.keep(key, played)
        return played

    def record(self, code: str) -> FinishedDeals | None:
        return self._records.get(code)

    async def open_record(self, data: bytes) -> str:
        """Keeps a record's finished deals under a new code. A `ValueError` says why not."""
        await self._registry.rules_ready()
        match = await self.in_turn(partial(loads, data))
        deals = tuple(deal for deal in match.deals if deal.is_over)
        if not deals:
            raise ValueError("The record has no finished deal, and an unfinished one stays hidden")
        level = next((bot for bot in match.bots if bot in LEVELS), None) or DEFAULT_LEVEL
        unfinished = len(deals) < len(match.deals)
        played = FinishedDeals(
            match.rules, match.names, deals, level, has_unfinished_deal=unfinished
        )
        self._records.keep(code := new_long_code(), played)
        return code


def _finished(game: Game, earlier: Sequence[Deal], newer: Sequence[StoredDeal]) -> list[Deal]:
    scores = game.practice.scores if game.practice else (0,) * len(game.seats)
    if earlier:
        scores = scores_after(earlier[-1])
    deals = []
    for stored in newer:
        deal = stored.restore(game.match.rules, scores)
        if deal.is_over:
            deals.append(deal)
            scores = scores_after(deal)
    return deals
