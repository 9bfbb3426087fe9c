"""The connections to one table, and what each has been told."""

from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.connection import Connection
from lead.tables.deal_state import sheet_row
from lead.tables.game import Game
from lead.tables.messages import Chat, ServerMessage, Sheet
from lead.tables.permissions import Situation
from lead.tables.table_state import StateBuilder


class Audience:
    def __init__(self) -> None:
        self._connections: list[Connection] = []
        self._sheet = Sheet([])
        self._chat = Chat([])

    @property
    def players(self) -> set[str]:
        return {connection.player for connection in self._connections}

    def admit(self, connection: Connection, game: Game) -> None:
        """A full gallery never keeps out a player, and nor do their own dead connections."""
        player = connection.player
        watchers = self.players - game.owners.keys()
        if player not in game.owners and len(watchers - {player}) >= limits.WATCHERS:
            raise Refusal(f"This table already has {limits.WATCHERS} people watching.", "limit")
        tabs = [other for other in self._connections if other.player == player]
        if len(tabs) >= limits.TABS:
            tabs[0].close("This table is open in too many other tabs. Reload to use this one.")
            self.remove(tabs[0])
        self._catch_up(game)
        self._connections.append(connection)
        connection.send(self._sheet)
        connection.send(self._chat)

    def remove(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)

    def show(self, now: Situation) -> None:
        if not self._connections:
            return
        self._catch_up(now.game)
        builder = StateBuilder(now)
        states = {player: builder.state_for(player) for player in now.presence.players}
        for connection in self._connections:
            connection.send(states[connection.player])

    def remind(self, connection: Connection, now: Situation) -> None:
        connection.send(StateBuilder(now).state_for(connection.player))

    def tell(self, message: ServerMessage) -> None:
        for connection in self._connections:
            connection.send(message)

    def dismiss(self, reason: str) -> None:
        while self._connections:
            self._connections.pop().close(reason)

    def _catch_up(self, game: Game) -> None:
        """Sends the sheet and the chat if they have changed; most moves change neither."""
        rows = self._sheet.rows
        if len(rows) < game.finished_deals:
            for deal in game.match.deals[len(rows) : game.finished_deals]:
                rows.append(sheet_row(len(rows) + 1, deal))
            self.tell(self._sheet)
        if self._chat.lines[-1:] != game.chat[-1:]:
            self._chat = Chat(game.chat)
            self.tell(self._chat)
