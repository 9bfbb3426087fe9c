"""Lead, a trick-taking card game for 3 to 6 players."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lead.bots import Bot, bot
    from lead.lab.simulation import simulate
    from lead.rules.deal import Deal
    from lead.rules.errors import IllegalMove, RecordError, UnreadableMove
    from lead.rules.match import Match
    from lead.rules.moves import Move, Suit
    from lead.rules.options import Phase, Rules, Variant
    from lead.rules.records import load, save
    from lead.rules.trick import Trick
    from lead.rules.view import View
    from lead.solver import solve, solve_moves

__all__ = [
    "Bot",
    "Deal",
    "IllegalMove",
    "Match",
    "Move",
    "Phase",
    "RecordError",
    "Rules",
    "Suit",
    "Trick",
    "UnreadableMove",
    "Variant",
    "View",
    "bot",
    "load",
    "save",
    "simulate",
    "solve",
    "solve_moves",
]

# Numba is slow to import, so each name is fetched when it is first used.
_NAMES_BY_MODULE = {
    "bots": ("Bot", "bot"),
    "lab.simulation": ("simulate",),
    "rules.deal": ("Deal",),
    "rules.errors": ("IllegalMove", "RecordError", "UnreadableMove"),
    "rules.match": ("Match",),
    "rules.moves": ("Move", "Suit"),
    "rules.options": ("Phase", "Rules", "Variant"),
    "rules.records": ("load", "save"),
    "rules.trick": ("Trick",),
    "rules.view": ("View",),
    "solver": ("solve", "solve_moves"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"lead.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'lead' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
