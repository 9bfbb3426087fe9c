"""All the tables of one server. A table is in memory only while something is using it."""

from weakref import WeakValueDictionary

from lead.tables.database import Database
from lead.tables.game import Game
from lead.tables.keeper import Keeper
from lead.tables.pacing import Pacing
from lead.tables.store import GameStore, insert_game
from lead.tables.table import Table
from lead.tables.thinking import Thinker, has_finished


class Hall:
    def __init__(self, database: Database, thinker: Thinker, pacing: Pacing) -> None:
        self.database = database
        self.games = GameStore(database)
        self.thinker = thinker
        self._pacing = pacing
        self._live: WeakValueDictionary[str, Table] = WeakValueDictionary()

    @property
    def live_tables(self) -> int:
        return len(self._live)

    async def rules_ready(self) -> None:
        """Await this before touching cards: on the first run ever, the rules are compiling."""
        await has_finished(self.thinker.rules_compiled)

    async def add(self, game: Game) -> str:
        """Stores a new game, in whatever state it has been put, and returns its code."""
        code = self.games.unused_code()
        await self.database.write(insert_game(code, game))
        return code

    async def stored_game(self, code: str) -> Game | None:
        """A private copy of what is on disk, to read or to play on."""
        await self.rules_ready()
        return self.games.load(code)

    async def table(self, code: str) -> Table | None:
        await self.rules_ready()
        table = self._live.get(code)
        if table is None and (game := self.games.load(code)):
            table = Table(Keeper(self.games, code, game), self.thinker, self._pacing)
            self._live[code] = table
        return table
