"""A live table. It takes one thing at a time: check, commit, and only then tell anyone."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from lead.bots import Bot
from lead.bots.simple import sensible_move
from lead.rules.moves import Move
from lead.rules.view import View
from lead.service.codes import receipt_for
from lead.service.refusal import Refusal, refuse_if
from lead.storage.database import Statement
from lead.tables import actions, commands, consent, seating, store
from lead.tables.audience import Audience
from lead.tables.bot_pool import BotPool
from lead.tables.connection import Connection
from lead.tables.game import Game
from lead.tables.guide.script import LEARNER, opponents_move
from lead.tables.hints import HintCache
from lead.tables.messages import Confirmed, Hint, Refused
from lead.tables.permissions import Objections, Presence, Situation
from lead.tables.saved_game import REMOVED, Change, SavedGame
from lead.tables.timing import Pacing, Timer

RETRY_AFTER = 3.0

logger = logging.getLogger(__name__)


class Table:
    def __init__(self, saved: SavedGame, bot_pool: BotPool, pacing: Pacing) -> None:
        self.code = saved.code
        self._saved = saved
        self._bot_pool = bot_pool
        self._pacing = pacing
        self._lock = asyncio.Lock()
        self._audience = Audience()
        self._collecting = self._stalled = False
        self._awaited: set[int] = set()
        self._collector, self._idle_clock = Timer(), Timer()
        self._bot, self._settler = Timer(), Timer()
        self._bot_turn: tuple[int, str] | None = None
        self._bot_memories: dict[int, dict[str, Bot]] = {}
        self._hints = HintCache(bot_pool)

    async def join(self, connection: Connection) -> None:
        async with self._lock:
            refuse_if(None if self._game.owners else REMOVED)
            if not self._audience.players:
                self._restart_idle_clock()
            self._audience.admit(connection, self._game)
            self._publish()

    async def leave(self, connection: Connection) -> None:
        async with self._lock:
            self._audience.remove(connection)
            await self._settle()

    async def handle(self, connection: Connection, command: commands.TableCommand) -> None:
        """Answers every command, with `Confirmed` or `Refused`. Do not cancel it."""
        try:
            hint = None
            if isinstance(command, commands.AskHint):
                hint = await self._hint(connection, command)
            async with self._lock:
                if self._is_new(connection, command):
                    await self._obey(connection, command)
                if hint is not None:
                    connection.send(hint)
                connection.send(Confirmed(command.id, self._game.version))
        except Refusal as refusal:
            connection.send(Refused(command.id, refusal.cause, str(refusal)))
        except Exception:
            logger.exception("Table %s failed at %r", self.code, command)
            connection.send(
                Refused(command.id, "denied", "The server failed, so that was not done.")
            )

    async def remove_for(self, player: str) -> None:
        """Takes the match off one player's list. It is deleted once it is on nobody's."""
        async with self._lock:
            await self._commit(lambda: seating.leave_for_good(self._objections(player)))
            if not self._game.owners:
                self._audience.dismiss(REMOVED)
            self._publish()

    @property
    def _game(self) -> Game:
        return self._saved.game

    def _presence(self) -> Presence:
        return Presence(self._audience.players, self._stalled, self._collecting)

    def _situation(self) -> Situation:
        return Situation(self._game, self._presence())

    def _objections(self, player: str) -> Objections:
        return Objections(self._situation(), player)

    def _is_new(self, connection: Connection, command: commands.TableCommand) -> bool:
        """False for a command that has been carried out already. A stale one is refused."""
        if self._saved.games.has_receipt(self.code, receipt_for(connection.player, command.id)):
            return False
        try:
            actions.check_fresh(self._game, command)
        except Refusal:
            self._audience.remind(connection, self._situation())
            raise
        return True

    async def _obey(self, connection: Connection, command: commands.TableCommand) -> None:
        def change() -> list[Statement]:
            actions.apply(self._objections(connection.player), command)
            rematch = self._open_rematch() if isinstance(command, commands.Rematch) else []
            receipt = receipt_for(connection.player, command.id)
            return [store.save_receipt(self.code, receipt), *rematch]

        await self._commit(change)
        self._publish()

    def _open_rematch(self) -> list[Statement]:
        if self._game.rematch is not None and self._saved.games.has(self._game.rematch):
            return []
        self._game.rematch = self._saved.games.unused_code()
        return store.insert_game(self._game.rematch, seating.rematch_of(self._game))

    async def _commit(self, change: Change) -> None:
        """Stores a change with all that it settles, and then sets the table's clocks by it."""
        deal = self._game.live_deal
        tricks = sum(deal.tricks) if deal else 0

        def settled_change() -> list[Statement] | None:
            statements = change()
            consent.settle(self._game, self._presence())
            return statements

        await self._saved.commit(settled_change)
        game = self._game
        if game.cards_version != game.version:
            if self._situation().awaited() - self._awaited:
                self._restart_idle_clock()
            return
        self._restart_idle_clock()
        if deal is None:
            self._bot_memories.clear()
        pause = self._pacing.trick_pause(game)
        self._collecting = pause > 0 and deal is not None and sum(deal.tricks) > tricks
        if self._collecting:
            self._collector.start(self._collect, after=pause)
        else:
            self._collector.cancel()

    def _publish(self) -> None:
        now = self._situation()
        self._audience.show(now)
        self._awaited = now.awaited()
        if not now.presence.players:
            self._idle_clock.cancel()
        if consent.is_due(now):
            # Whoever was awaited has not come back since a restart, or the disk was full.
            self._settler.start(self._settle_later, after=RETRY_AFTER)
        else:
            self._settler.cancel()
        self._cue_bot(now)

    async def _settle(self) -> None:
        if consent.is_due(self._situation()):
            with suppress(Refusal):
                await self._commit(lambda: None)
        self._publish()

    async def _settle_later(self) -> None:
        async with self._lock:
            await self._settle()

    async def _collect(self) -> None:
        async with self._lock:
            self._collecting = False
            self._publish()

    def _restart_idle_clock(self) -> None:
        self._stalled = False
        self._idle_clock.start(self._stall, after=self._pacing.idle_after)

    async def _stall(self) -> None:
        async with self._lock:
            self._stalled = True
            self._publish()

    def _cue_bot(self, now: Situation) -> None:
        """Sets a bot thinking if one is due to move, and stops one that no longer is."""
        level = now.bot_due
        turn = None if level is None else (now.game.cards_version, level)
        if turn != self._bot_turn:
            self._bot_turn = turn
            self._bot.cancel()
            if level is not None and now.deal is not None:
                self._bot.start(partial(self._move_for_bot, level, now.deal.view(now.deal.turn)))

    async def _move_for_bot(self, level: str, view: View) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + self._pacing.bot_delay(self._game)
        memory = self._bot_memories.setdefault(view.seat or 0, {})
        if self._game.is_guiding and view.seat != LEARNER:
            move = opponents_move(view)
        else:
            move = await self._bot_pool.move(level, view, memory)
        while True:
            await asyncio.sleep(due - loop.time())
            async with self._lock:
                try:
                    await self._commit(partial(self._make_bots_move, move))
                except Refusal as refusal:
                    self._audience.tell(Refused(None, refusal.cause, str(refusal)))
                except Exception:
                    logger.exception("Table %s failed at the bot's move %s", self.code, move)
                    move = sensible_move(view)
                else:
                    return self._publish()
            due = loop.time() + RETRY_AFTER

    def _make_bots_move(self, move: Move) -> None:
        actions.make_move(self._game, move, by_person=False)

    async def _hint(self, connection: Connection, command: commands.AskHint) -> Hint | None:
        """Worked out before its command is obeyed, outside the lock, so that the table goes on."""
        async with self._lock:
            if not self._is_new(connection, command):
                return None
            asker = self._objections(connection.player)
            refuse_if(asker.hint())
            assert asker.now.deal is not None
            view, names = asker.now.deal.view(asker.seat), self._game.names
        return await self._hints.hint(view, names)
