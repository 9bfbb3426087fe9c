"""The moves that a table makes itself, which are the bots' and people's last cards; and hints."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from lead.bots.asking import CheckedBot
from lead.bots.simple import sensible_move
from lead.phrases import _
from lead.rules.moves import Move
from lead.rules.view import View
from lead.service.background import has_finished
from lead.service.refusal import Refusal
from lead.tables import timing
from lead.tables.audience import Audience
from lead.tables.bot_pool import BotPool
from lead.tables.game import Game
from lead.tables.guide.script import LEARNER, opponents_move
from lead.tables.hint_message import ShownHint, hint_message
from lead.tables.messages import Refused
from lead.tables.permissions import TableSituation

MakeMove = Callable[[Move], Awaitable[None]]

logger = logging.getLogger(__name__)


class BotTurns:
    """Bots think outside the table's lock, so that the table goes on meanwhile."""

    def __init__(self, bot_pool: BotPool, pacing: timing.Pacing, audience: Audience) -> None:
        self._bot_pool = bot_pool
        self._pacing = pacing
        self._audience = audience
        self._timer = timing.Timer()
        self._turn: tuple[int, str | None] | None = None
        self._memories: dict[int | None, dict[str, CheckedBot]] = {}
        self._last_hint: tuple[View, list[str], ShownHint] | None = None

    def cue(self, now: TableSituation, make_move: MakeMove) -> None:
        """Sets a bot thinking if one is due to move, and stops one that no longer is."""
        if now.deal is None:
            self._memories.clear()
        level = now.bot_due
        turn = (now.game.cards_version, level) if level or now.last_card_due else None
        if turn != self._turn:
            self._turn = turn
            self._timer.cancel()
            if turn is not None and now.deal is not None:
                view = now.deal.view(now.deal.turn)
                self._timer.start(partial(self._take_turn, now.game, level, view, make_move))

    async def hint(self, view: View, names: list[str]) -> ShownHint:
        """Asking again in the same position costs nothing."""
        if self._last_hint is None or self._last_hint[:2] != (view, names):
            await has_finished(self._bot_pool.bots_compiled)
            work = partial(hint_message, view, names, self._bot_pool.rollouts)
            self._last_hint = view, names, await self._bot_pool.run(work)
        return self._last_hint[-1]

    async def _take_turn(
        self, game: Game, level: str | None, view: View, make_move: MakeMove
    ) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + (self._pacing.bot_delay(game) if level else timing.LAST_CARD_AFTER)
        if level is None:
            (move,) = view.legal_moves
        elif game.is_guiding and view.seat != LEARNER:
            move = opponents_move(view)
        else:
            move = await self._choose(level, view)
        while True:
            await asyncio.sleep(due - loop.time())
            try:
                return await make_move(move)
            except Refusal as refusal:
                self._audience.tell(Refused(None, refusal.cause, str(refusal)))
            except Exception:
                logger.exception("A table failed at the bot's move %s", move)
                move = sensible_move(view)
            due = loop.time() + timing.RETRY_AFTER

    async def _choose(self, level: str, view: View) -> Move:
        try:
            return await self._bot_pool.move(level, view, self._memories.setdefault(view.seat, {}))
        except Exception as error:
            trace = getattr(error.__cause__, "trace", "")
            logger.exception("The bot %s failed at %r\n%s", level, view, trace)
        # The cause stays in the log, because it may name the bot's cards.
        reason = _("The bot {bot} gave no move, so a simple one was made for it.", bot=level)
        self._audience.tell(Refused(None, "denied", reason))
        return sensible_move(view)
