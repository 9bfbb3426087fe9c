"""Asking a bot for a move, with no trust in what it does. `isolation` adds a time limit."""

from __future__ import annotations

import traceback
from dataclasses import dataclass
from functools import cache
from time import perf_counter, thread_time
from typing import TYPE_CHECKING, NamedTuple

import lead
from lead.bots import NAMES, Bot
from lead.bots.loading import BotError, BotMaker
from lead.rules.errors import IllegalMove, quoted
from lead.rules.moves import Move
from lead.rules.notation import as_move

if TYPE_CHECKING:
    from lead.rules.view import View


@dataclass(eq=False)
class MoveFailure(Exception):
    """A bot gave no legal move in time."""

    name: str
    cause: str
    trace: str = ""
    """The bot's own traceback, if it raised."""

    def __str__(self) -> str:
        return f"{self.name} failed: {self.cause}"

    def __reduce__(self) -> tuple[object, ...]:
        return MoveFailure, (self.name, self.cause, self.trace)


class Answer(NamedTuple):
    move: Move
    seconds: float
    cpu_seconds: float


class CheckedBot:
    """One seat's instance of a bot. Whatever it does, the result is legal or a `MoveFailure`."""

    def __init__(
        self, maker: BotMaker, seed: int | None = None, rollouts: int | None = None
    ) -> None:
        self._maker, self._seed, self._rollouts = maker, seed, rollouts
        self._bot: Bot | None = None

    def build(self) -> None:
        """Makes the instance now, rather than at its first move."""
        try:
            self._bot = self._maker.make(self._seed, self._rollouts)
        except BotError as error:
            raise self._failure(str(error), error) from None

    def move(self, view: View) -> Move:
        return self.ask(view).move

    def ask(self, view: View) -> Answer:
        """The move, and the time that it took."""
        if self._bot is None:
            self.build()
        assert self._bot is not None
        try:
            cpu_started, started = thread_time(), perf_counter()
            given = self._bot.move(view)
            seconds, cpu_seconds = perf_counter() - started, thread_time() - cpu_started
        except (Exception, SystemExit) as error:
            raise self._failure(f"it raised {type(error).__name__}: {error}", error) from None
        try:
            move = given if type(given) is Move else as_move(given)
            if move not in view.legal_moves:
                raise IllegalMove(view.refusal(move))
        except Exception as error:
            cause = f"it returned {quoted(given)}, which is illegal. {error}"
            raise MoveFailure(self._maker.name, cause) from None
        return Answer(move, seconds, cpu_seconds)

    def _failure(self, cause: str, error: BaseException) -> MoveFailure:
        below_us = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, below_us))
        return MoveFailure(self._maker.name, cause, trace)


@cache
def warm_up_for(name: str) -> None:
    """Compiling Lead is no part of a bot's time a move."""
    deal = lead.Deal(seed=0)
    player = lead.bot(name if name in NAMES else "random", seed=0, rollouts=16)
    while not deal.is_over:
        deal.play(player.move(deal.view(deal.turn)))
