"""Computer players. A bot is any object with `move(view)`."""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING, Protocol

from lead.rules.errors import quoted, whole_number

if TYPE_CHECKING:
    from lead.rules.moves import Move
    from lead.rules.view import View

LEVELS = ("easy", "medium", "expert")
NAMES = (*LEVELS, "random", "timid", "ismcts")
DEFAULT_LEVEL = "expert"
DEFAULT_ROLLOUTS = 6000
MAX_ROLLOUTS = 1_000_000


class Bot(Protocol):
    def move(self, view: View) -> Move | str | int:
        """One of `view.legal_moves`, as itself, its text or its number."""


class OurBot(Protocol):
    def move(self, view: View) -> Move: ...


def checked_rollouts(rollouts: int) -> int:
    return whole_number(rollouts, "The number of rollouts", 1, MAX_ROLLOUTS)


def bot(name: str, seed: int | None = None, rollouts: int | None = None) -> OurBot:
    """One of our bots. Its move follows from the seed and the view alone.

    `rollouts` is the most work that `expert` or `ismcts` does for a move.
    """
    if rollouts is not None:
        rollouts = checked_rollouts(rollouts)
    name = str(name).strip().lower()
    match name:
        case "random" | "timid":
            from lead.bots.simple import Random, Timid

            return Random(seed) if name == "random" else Timid(seed)
        case "easy" | "medium":
            from lead.bots.learned import Easy, Medium

            return Easy(seed) if name == "easy" else Medium(seed)
        case "expert":
            from lead.bots.search import Expert

            return Expert(seed, rollouts or DEFAULT_ROLLOUTS)
        case "ismcts":
            from lead.bots.ismcts import SIMULATIONS, Ismcts

            return Ismcts(seed, rollouts or SIMULATIONS)
    raise ValueError(f"There is no bot {quoted(name)}: choose from {', '.join(NAMES)}")


def bots_are_compiled() -> bool:
    """Whether an earlier run has left the bots' machine code, so that they start quickly."""
    from lead.bots.policy import decide
    from lead.jit.decorators import is_cached

    return is_cached(decide)


def warm_up() -> None:
    """Compile or load all that a game needs, so that no move waits for it."""
    # Numba makes millions of objects, and looking them over for garbage adds a tenth to the wait.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        _use_everything()
    finally:
        if was_collecting:
            gc.enable()


def _use_everything() -> None:
    from lead.bots.analysis import analyse
    from lead.rules.deal import Deal
    from lead.rules.warming import warm_up_rules

    warm_up_rules()
    deal = Deal(seed=0)
    analyse(deal.view(deal.turn), seed=0, rollouts=1)
