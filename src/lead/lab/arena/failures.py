"""When a contest cannot go on, and how to see it happen again."""

import os
from dataclasses import dataclass

import lead
from lead.bots import Bot


class ArenaError(RuntimeError):
    """A contest that cannot go on."""


@dataclass(eq=False)
class BotFailure(ArenaError):
    """A bot raised, moved illegally or ran out of time. `record` ends just before that move."""

    name: str
    place: str
    cause: str
    seat: int
    seed: int
    """The seed that this instance of the bot was built with."""
    is_rival: bool
    record: str
    trace: str
    """The bot's own traceback; empty if it did not raise."""

    def __str__(self) -> str:
        return f"{self.name} failed in {self.place}, in seat {self.seat}: {self.cause}"

    def __reduce__(self) -> tuple[object, ...]:
        return BotFailure, tuple(getattr(self, name) for name in self.__match_args__)


def reproduce(record: str | os.PathLike[str], bot: Bot, *, in_match: bool = False) -> None:
    """Take a new instance through the views that the failed one saw, and make its last move.

    It is shown the earlier views because they may have changed it. `in_match` is for a contest of
    matches, whose views carry the scores.
    """
    deals = lead.load(record).deals
    last = deals[-1]
    if not in_match:
        last.scores = None
    for deal in deals:
        for index, seat in enumerate(deal.movers):
            if seat == last.turn:
                bot.move(deal.before(index).view(seat))
    last.play(bot.move(last.view(last.turn)))
