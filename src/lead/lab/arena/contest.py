"""What the arena is asked to play."""

import operator
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from lead.bots import Bot, checked_rollouts
from lead.bots.isolation import checked_seconds
from lead.bots.loading import BotMaker, load_bot
from lead.rules.deal import checked_rules
from lead.rules.errors import whole_number
from lead.rules.options import DEFAULT_RULES, Rules

DEFAULT_DEALS = 100
DEFAULT_MAX_DEALS = 200
MOST = 10**9

AnyBot = str | Callable[..., Bot] | BotMaker


@dataclass(frozen=True)
class Entrant:
    maker: BotMaker = field(compare=False)
    rollouts: int | None
    key: str = field(default_factory=secrets.token_hex, repr=False)
    """Tells a worker that it has met this entrant before."""

    def __str__(self) -> str:
        name = self.maker.name
        return name if self.rollouts is None else f"{name} ({self.rollouts:,} rollouts)"


class Contest:
    """One `bot` against a table of `rival`: each is anything that `load_bot` takes.

    Each of `deals` is played once with the bot in each seat. `matches` are played once each, with
    the bot a seat further on every time, and are given up as unfinished after `max_deals`.
    A bot that takes over `move_seconds` for a move fails.
    """

    def __init__(
        self,
        bot: AnyBot,
        rival: AnyBot,
        rules: Rules = DEFAULT_RULES,
        *,
        deals: int | None = None,
        matches: int | None = None,
        max_deals: int = DEFAULT_MAX_DEALS,
        seed: int | None = None,
        rollouts: int | None = None,
        rival_rollouts: int | None = None,
        move_seconds: float | None = None,
    ) -> None:
        self.rules = checked_rules(rules)
        if deals is not None and matches is not None:
            raise ValueError("Ask for a number of deals or of matches, not both")
        self.plays_matches = matches is not None
        self.unit = "matches" if self.plays_matches else "deals"
        count = next(n for n in (deals, matches, DEFAULT_DEALS) if n is not None)
        self.count = whole_number(count, f"The number of {self.unit}", 1, MOST)
        self.max_deals = whole_number(max_deals, "The cap on a match's deals", 1, 5000)
        # Short enough to type again. The report gives it, so that any run can be repeated.
        self.seed = secrets.randbelow(MOST) if seed is None else operator.index(seed)
        self.move_seconds = None if move_seconds is None else checked_seconds(move_seconds)
        self.bot = _entrant(bot, rollouts)
        self.rival = _entrant(rival, rival_rollouts)

    def __str__(self) -> str:
        rules = self.rules
        target = f" to {rules.target}" if self.plays_matches else ""
        table = f"{rules.players - 1} × {self.rival}"
        return f"{self.bot} against {table}, {rules.variant}{target}, seed {self.seed}"


def _entrant(bot: AnyBot, rollouts: int | None) -> Entrant:
    maker = load_bot(bot)
    if rollouts is not None:
        rollouts = checked_rollouts(rollouts)
    return Entrant(maker, rollouts if maker.takes_rollouts else None)
