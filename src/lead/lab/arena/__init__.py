"""Measure one bot against a table of another: `play(Contest("expert", "ismcts")).margin`."""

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
