"""All the tables of one server. A table is in memory only while something is using it."""

import asyncio
from weakref import WeakValueDictionary

from lead.service.background import has_finished
from lead.storage.database import Database
from lead.tables.bot_pool import BotPool
from lead.tables.game import Game
from lead.tables.saved_game import SavedGame
from lead.tables.store import GameStore, insert_game
from lead.tables.table import Table
from lead.tables.timing import Pacing


class TableRegistry:
    def __init__(self, database: Database, bot_pool: BotPool, pacing: Pacing) -> None:
        self.database = database
        self.games = GameStore(database)
        self.bot_pool = bot_pool
        self._pacing = pacing
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._loading: dict[str, asyncio.Task[Table | None]] = {}

    @property
    def live_tables(self) -> int:
        return len(self._live)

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
        stored = self.games.fetch(code)
        return None if stored is None else await asyncio.to_thread(stored.replay)

    async def table(self, code: str) -> Table | None:
        if table := self._live.get(code):
            return table
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def _load(self, code: str) -> Table | None:
        try:
            game = await self.stored_game(code)
        finally:
            del self._loading[code]
        if game is None:
            return None
        table = Table(SavedGame(self.games, code, game), self.bot_pool, self._pacing)
        self._live[code] = table
        return table
