"""All the tables of one server. A table is in memory only while something is using it."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from weakref import WeakValueDictionary

from lead.service.background import has_finished
from lead.storage.database import Database, Statement, as_json
from lead.tables.bot_pool import BotPool
from lead.tables.game import Game
from lead.tables.store import DamagedMatch, GameStore, insert_game, save_rewritten, unlist
from lead.tables.table import Rewrite, Table
from lead.tables.timing import Pacing

# In deals, which may all have to be deleted. So little holds neither the loop nor the writer up.
EFFORT_AT_ONCE = 300
EFFORT_OF_A_TABLE = 10


class TableRegistry:
    def __init__(self, database: Database, bot_pool: BotPool, pacing: Pacing) -> None:
        self.database = database
        self.games = GameStore(database)
        self.bot_pool = bot_pool
        self.origin_exists: Callable[[str], bool] = lambda origin: True
        """Whether the page that a deal was played again from is still there."""
        self._pacing = pacing
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def live_tables(self) -> int:
        return len(self._live)

    def is_live(self, code: str) -> bool:
        return code in self._live

    async def rules_ready(self) -> None:
        """Await this before touching cards: on the first run ever, the rules are compiling."""
        await has_finished(self.bot_pool.rules_compiled)

    async def add(self, game: Game) -> str:
        """Stores a new game, in whatever state it has been put, and returns its code."""
        code = self.games.unused_code()
        await self.database.write(insert_game(code, game))
        return code

    async def stored_game(self, code: str) -> Game | None:
        """A private copy of what is on disk. A long match is replayed without holding up others."""
        await self.rules_ready()
        return await self.database.work.run(self.games.load, code)

    async def table(self, code: str) -> Table | None:
        async with self._loading.setdefault(code, asyncio.Lock()):
            table = self._live.get(code)
            if table is None and (game := await self.stored_game(code)):
                table = self._live[code] = Table(
                    code, game, self.games, self.bot_pool, self._pacing, self.origin_exists
                )
            return table

    async def remove_for(self, code: str, player: str) -> None:
        """Takes a match off one player's list, even if it cannot be read."""
        with suppress(DamagedMatch):
            if table := await self.table(code):
                await table.remove_for(player)
        if self.games.is_listed(code, player):
            await self.database.write(unlist(code, player))

    async def rewrite(self, codes: Sequence[str], change: Rewrite) -> bool:
        """Changes tables without loading them, and says whether any changed."""
        await self.rules_ready()
        waiting, is_changed = deque(codes), False
        while waiting:
            in_use: list[str] = []
            statements: list[Statement] = []
            async with AsyncExitStack() as kept_from_loading:
                effort = 0
                while waiting and effort < EFFORT_AT_ONCE:
                    code, effort = waiting.popleft(), effort + EFFORT_OF_A_TABLE
                    lock = self._loading.setdefault(code, asyncio.Lock())
                    if is_free := not lock.locked():
                        await kept_from_loading.enter_async_context(lock)
                    if not is_free or code in self._live:
                        in_use.append(code)
                        continue
                    with suppress(DamagedMatch):
                        if game := self.games.without_cards(code):
                            statements += self._rewritten(code, game, change)
                            effort += game.deal_count
                await (self.database.write(statements) if statements else asyncio.sleep(0))
            is_changed |= bool(statements)
            for code in in_use:
                with suppress(DamagedMatch):
                    if table := await self.table(code):
                        is_changed |= await table.rewrite(change)
        return is_changed

    def _rewritten(self, code: str, game: Game, change: Rewrite) -> list[Statement]:
        before, owners = as_json(game), game.owners
        change(game, self.games.stage(code, game))
        if as_json(game) == before:
            return []
        game.version += 1
        self.games.add_last_deal(code, game)
        return save_rewritten(code, game, owners)
