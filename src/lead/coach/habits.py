"""How the bots bid, call and play at each table. `python -m training.habits` measures it."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from lead.rules.options import Rules

PATH = Path(__file__).with_name("habits.json")
MOST_HONOURS = 5
"""Hands with more aces and kings than this are counted with those that have this many."""


class Habits(Struct):
    deals: int
    usual_bid: int
    """The median of the bids that won the auction."""
    made: float
    own_tricks: float
    partners_tricks: float
    """Those that count for the bid, on average."""
    openings: dict[int, list[int | None]]
    """The median opening bid by the longest suit's length, and then the aces and kings."""
    shares: dict[str, float]
    """For each rule of thumb, how often the bots follow it when they can."""


def table_key(rules: Rules) -> str:
    return f"{rules.variant}-{rules.players}"


def habits(rules: Rules) -> Habits:
    return _measured()[table_key(rules)]


@cache
def _measured() -> dict[str, Habits]:
    return msgspec.json.decode(PATH.read_bytes(), type=dict[str, Habits])
