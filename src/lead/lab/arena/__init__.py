"""Measure one bot against a table of another.

>>> from lead.lab import arena
>>> result = arena.play(arena.Contest("timid", "random", deals=20, seed=1), workers=0)
>>> result.margin.low > 0
True
"""

from lead.lab.arena.contest import Contest
from lead.lab.arena.failures import ArenaError, BotFailure, reproduce
from lead.lab.arena.intervals import Estimate
from lead.lab.arena.results import Result
from lead.lab.arena.running import play, progress

__all__ = [
    "ArenaError",
    "BotFailure",
    "Contest",
    "Estimate",
    "Result",
    "play",
    "progress",
    "reproduce",
]
