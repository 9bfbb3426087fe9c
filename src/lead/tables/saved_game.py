"""Keeps a game in memory and its copy on disk the same."""

from collections.abc import Callable

from lead.service.refusal import Refusal
from lead.storage.database import Statement
from lead.tables import store
from lead.tables.game import Game
from lead.tables.listings import listed_facts

Change = Callable[[], list[Statement] | None]
REMOVED = "This match has been removed."


class SavedGame:
    def __init__(self, games: store.GameStore, code: str, game: Game) -> None:
        self.games = games
        self.code = code
        self.game = game

    async def commit(self, change: Change) -> None:
        """Makes a change and stores it, with any statements that it returns; or leaves no trace.

        Nothing may look at the game until this returns.
        """
        game = self.game
        if not game.owners:
            raise Refusal(REMOVED)
        listed = listed_facts(game)
        game.version += 1
        try:
            extra = change() or []
        except Refusal:
            game.version -= 1
            raise
        except Exception:
            self._reload()
            raise
        try:
            await self.games.database.write(self._statements(listed) + extra)
        except Exception:
            self._reload()
            raise

    def _statements(self, listed_before: object) -> list[Statement]:
        code, game = self.code, self.game
        if not game.owners:
            return [store.delete_game(code)]
        statements = [store.update_game(code, game)]
        if game.cards_version == game.version:
            statements.append(store.save_deal(code, game, len(game.match.deals) - 1))
            statements += store.save_attempt(game)
        if listed_facts(game) != listed_before:
            statements += store.save_listings(code, game)
        return statements

    def _reload(self) -> None:
        stored = self.games.load(self.code)
        assert stored is not None
        self.game = stored
