"""A live table. It takes one thing at a time: check, commit, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable

import msgspec

from lead.phrases import _
from lead.rules.moves import Move
from lead.service.codes import receipt_for
from lead.service.refusal import Refusal, refuse_if
from lead.storage.database import Statement, as_json
from lead.tables import actions, commands, consent, returning, seating, store
from lead.tables.audience import Audience
from lead.tables.bot_pool import BotPool
from lead.tables.bot_turns import BotTurns
from lead.tables.connection import Connection
from lead.tables.deal_state import EarlierMoves
from lead.tables.game import Game
from lead.tables.hint_message import ShownHint
from lead.tables.listings import listed_facts
from lead.tables.messages import Confirmed, Refused, Stage
from lead.tables.permissions import Objections, TableSituation
from lead.tables.table_state import StateBuilder
from lead.tables.timing import Clocks, Pacing

Change = Callable[[TableSituation], list[Statement] | None]
Rewrite = Callable[[Game, Stage], None]
"""A change to the people alone, which can also be made to a game without its cards."""
REMOVED = _("This match has been removed.")

logger = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        code: str,
        game: Game,
        games: store.GameStore,
        bot_pool: BotPool,
        pacing: Pacing,
        origin_exists: Callable[[str], bool],
    ) -> None:
        self.code = code
        self._game = game
        self._games = games
        self._origin_exists = origin_exists
        self._stored = as_json(game)
        self._listed = listed_facts(game)
        self._stored_deals = game.deal_count
        self._lock = asyncio.Lock()
        self._audience = Audience()
        self._earlier = EarlierMoves()
        self._clocks = Clocks(pacing, [*game.owners, *(each.asker for each in game.requests)])
        self._bots = BotTurns(bot_pool, pacing, self._audience)

    async def join(self, connection: Connection) -> None:
        async with self._lock:
            refuse_if(None if self._game.owners else REMOVED)
            if returning.brings_news(self._game, connection.identity):
                await self._commit(lambda now: returning.note_seen(now.game, connection.identity))
            if not self._audience.players:
                await self._games.note_awaited(self.code, self._game)
                self._clocks.end_due_waits()
                self._clocks.renew_patience()
            self._audience.admit(connection, self._game)
            player = connection.player
            self._clocks.note_back(player)
            is_new = len(self._audience.connections([player])) == 1
            others = self._told_of(player) if is_new else []
            await self._settle(others if connection in others else [*others, connection])

    async def leave(self, connection: Connection) -> None:
        async with self._lock:
            player, was_here = connection.player, connection.player in self._audience.players
            had_part = self._now().has_part(player)
            self._audience.remove(connection)
            if was_here and player not in self._audience.players:
                if had_part:
                    self._clocks.note_left(player)
                await self._settle(None if had_part else self._told_of(player))

    async def handle(self, connection: Connection, command: commands.TableCommand) -> bool:
        """Answers with `Confirmed` or `Refused`, and says if it was done now. Do not cancel it."""
        try:
            is_hint = isinstance(command, commands.AskHint)
            hint = await self._hint(connection, command) if is_hint else None
            async with self._lock:
                if is_new := self._is_new(connection, command):
                    await self._commit(lambda now: self._obey(now, connection.player, command))
                if hint is not None:
                    connection.send(hint)
                connection.send(Confirmed(command.id, self._game.version))
                return is_new
        except Refusal as refusal:
            connection.send(Refused(command.id, refusal.cause, str(refusal)))
        except Exception:
            logger.exception("Table %s failed at %r", self.code, command)
            reason = _("The server failed, so that was not done.")
            connection.send(Refused(command.id, "denied", reason))
        return False

    async def remove_for(self, player: str) -> None:
        """Takes the match off one player's list. It is deleted once it is on nobody's."""
        async with self._lock:
            if (seat := self._game.owners.get(player)) is not None:
                await self._commit(lambda now: seating.leave_for_good(now.game, now.stage, seat))

    async def rewrite(self, change: Rewrite) -> bool:
        """Says whether it changed anything."""
        async with self._lock:
            game, trial = self._game, msgspec.json.decode(self._stored, type=Game)
            change(trial, game.stage)
            if is_changed := as_json(trial) != self._stored:
                await self._commit(lambda now: change(now.game, now.stage))
            return is_changed

    def _now(self) -> TableSituation:
        audience = self._audience
        presence = self._clocks.presence(audience.players, audience.returning)
        return TableSituation(self._game, presence)

    # Check.

    def _is_new(self, connection: Connection, command: commands.TableCommand) -> bool:
        """False for a command that has been carried out already. A stale one is refused."""
        refuse_if(None if self._game.owners else REMOVED)
        if self._games.has_receipt(self.code, receipt_for(connection.player, command.id)):
            return False
        try:
            actions.check_fresh(self._game, command)
        except Refusal:
            self._tell([connection])
            raise
        return True

    def _obey(
        self, now: TableSituation, player: str, command: commands.TableCommand
    ) -> list[Statement]:
        game, asker = now.game, Objections(now, player)
        actions.apply(asker, command)
        statements = [store.save_receipt(self.code, receipt_for(player, command.id))]
        if isinstance(command, commands.Rematch) and not self._has_sequel():
            game.rematch = self._games.unused_code()
            statements += store.insert_game(game.rematch, seating.rematch_of(game))
            if not game.is_solo:
                game.announce("rematch", asker.own_seat())
        return statements

    async def _hint(
        self, connection: Connection, command: commands.TableCommand
    ) -> ShownHint | None:
        """Worked out before its command is obeyed, outside the lock, so that the table goes on."""
        async with self._lock:
            if not self._is_new(connection, command):
                return None
            asker = Objections(self._now(), connection.player)
            refuse_if(asker.hint())
            assert asker.now.deal is not None
            view, names = asker.now.deal.view(asker.seat), self._game.names_for(None)
        return await self._bots.hint(view, names)

    # Commit.

    async def _commit(self, change: Change) -> None:
        """Stores a change with all that it settles and tells everyone; or leaves no trace."""
        game, before = self._game, self._now()
        tricks = sum(before.deal.tricks) if before.deal else None
        match, bot_seats = game.match.copy(), dict(game.bot_seats)
        try:
            game.version += 1
            statements = change(before) or []
            consent.settle(game, before.presence)
            await self._save(statements)
        except Exception:
            self._game = msgspec.json.decode(self._stored, type=Game)
            self._game.match, self._game.bot_seats = match, bot_seats
            raise
        if not game.owners:
            self._audience.dismiss(REMOVED)
        self._audience.regroup(game)
        if game.cards_version == game.version:
            trick_taken = bool(game.deal and tricks is not None and sum(game.deal.tricks) > tricks)
            self._clocks.note_cards_moved(game, trick_taken=trick_taken)
        elif self._now().awaited - before.awaited:
            self._clocks.renew_patience()
        self._tell()

    async def _save(self, more: list[Statement]) -> None:
        game = self._game
        stored, listed = as_json(game), listed_facts(game)
        relist, is_new_deal = listed != self._listed, game.deal_count != self._stored_deals
        change = store.save_change(self.code, game, stored, relist=relist, is_new_deal=is_new_deal)
        await self._games.database.write(change + more)
        self._stored, self._listed, self._stored_deals = stored, listed, game.deal_count

    async def _make_bots_move(self, move: Move) -> None:
        async with self._lock:
            await self._commit(lambda now: actions.make_move(now.game, move, by_person=False))

    async def _wake(self) -> None:
        async with self._lock:
            self._clocks.end_due_waits()
            await self._settle()

    async def _settle(self, connections: list[Connection] | None = None) -> None:
        """Somebody's coming or going, or the time, may be all that a decision waited for."""
        if consent.is_due(self._now()):
            try:
                await self._commit(lambda now: None)
                return
            except Refusal:
                self._clocks.retry_later()
        self._tell(connections)

    # Tell.

    def _tell(self, connections: list[Connection] | None = None) -> None:
        """Shows the table to some or to all, and sets going whatever is due next."""
        now, audience = self._now(), self._audience
        if connections is None:
            connections = audience.connections(audience.players)
        if connections:
            has_sequel = now.stage == "finished" and self._has_sequel()
            audience.show(StateBuilder(now, self._earlier, has_sequel=has_sequel), connections)
        self._clocks.set_alarm(self._wake if audience.players else None)
        self._bots.cue(now, self._make_bots_move)

    def _told_of(self, player: str) -> list[Connection]:
        """Watchers hear of one another only with the next change, so a crowd costs little."""
        now, audience = self._now(), self._audience
        return audience.connections(audience.players if now.has_part(player) else now.owners)

    def _has_sequel(self) -> bool:
        practice, rematch = self._game.practice, self._game.rematch
        if practice:
            return self._origin_exists(practice.origin)
        return rematch is not None and self._games.has(rematch)
