"""The connections to one table, and what each has been told."""

from collections import deque
from collections.abc import Iterable, Set

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.connection import Connection
from lead.tables.deal_state import sheet_rows
from lead.tables.game import Game
from lead.tables.messages import Chat, ServerMessage, SheetRow, SheetRows
from lead.tables.returning import taken_for
from lead.tables.table_state import StateBuilder

# A page that comes to a longer match asks for the rest of the sheet, which is heavy work.
ROWS_ON_JOINING = 50


class Audience:
    def __init__(self) -> None:
        self._tabs: dict[str, list[Connection]] = {}
        self._rows: deque[SheetRow] = deque(maxlen=ROWS_ON_JOINING)
        self._last_line = 0
        self.returning: dict[str, int] = {}

    @property
    def players(self) -> Set[str]:
        return self._tabs.keys()

    def connections(self, players: Iterable[str]) -> list[Connection]:
        return [tab for player in players for tab in self._tabs.get(player, ())]

    def admit(self, connection: Connection, game: Game) -> None:
        """A full gallery never keeps out a player, and nor do their own dead connections."""
        identity, owners = connection.identity, game.owners
        player = connection.player = taken_for(game, owners, identity)
        watchers = self.players - owners.keys()
        if identity.player not in owners and len(watchers - {player}) >= limits.WATCHERS:
            reason = _("This table already has {most} people watching.", most=limits.WATCHERS)
            raise Refusal(reason, "limit")
        self._catch_up(game)
        tabs = self._tabs.setdefault(player, [])
        if len(tabs) >= limits.TABS:
            reason = _("This table is open in too many other tabs. Reload to use this one.")
            tabs.pop(0).close(reason)
        tabs.append(connection)
        if player != identity.player:
            self.returning[player] = owners[identity.player]
        connection.send(SheetRows(list(self._rows)))
        connection.send(Chat([line.shown() for line in game.chat]))

    def remove(self, connection: Connection) -> None:
        tabs = self._tabs.get(connection.player, [])
        if connection in tabs:
            tabs.remove(connection)
            if not tabs:
                del self._tabs[connection.player]
                self.returning.pop(connection.player, None)

    def regroup(self, game: Game) -> None:
        """After a change, which may have let a returning device in, or given its player a seat."""
        owners, connections = game.owners, self.connections(self.players)
        self._tabs, self.returning = {}, {}
        for connection in connections:
            player = connection.player = taken_for(game, owners, connection.identity)
            self._tabs.setdefault(player, []).append(connection)
            if player != connection.identity.player:
                self.returning[player] = owners[connection.identity.player]

    def show(self, states: StateBuilder, connections: Iterable[Connection]) -> None:
        self._catch_up(states.game)
        _send_each((each, states.state_for(each.player)) for each in connections)

    def tell(self, message: ServerMessage) -> None:
        _send_each((each, message) for each in self.connections(self.players))

    def dismiss(self, reason: str) -> None:
        for connection in self.connections(self.players):
            connection.close(reason)
        self._tabs, self.returning = {}, {}

    def _catch_up(self, game: Game) -> None:
        """Sends what is new on the sheet and in the chat; most moves change neither."""
        told = self._rows[-1].number if self._rows else 0
        if untold := range(told, game.finished_deals)[-ROWS_ON_JOINING:]:
            rows = sheet_rows(game, untold)
            self._rows += rows
            self.tell(SheetRows(rows))
        if game.chat and game.chat[-1].id > self._last_line:
            self.tell(Chat([line.shown() for line in game.chat if line.id > self._last_line]))
            self._last_line = game.chat[-1].id


def _send_each(deliveries: Iterable[tuple[Connection, ServerMessage]]) -> None:
    """A message is encoded once for each language, however many get it."""
    encoded: dict[tuple[int, str], bytes] = {}
    for connection, message in deliveries:
        key = id(message), connection.language.code
        if key not in encoded:
            encoded[key] = connection.encode(message)
        connection.send_encoded(encoded[key])
