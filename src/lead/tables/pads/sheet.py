"""A pad added up by the kernel."""

from typing import NamedTuple

from lead.rules.outcome import Outcome, match_winner
from lead.tables.pads.pad import Pad


class Row(NamedTuple):
    """A deal, and the totals after it: none if it came after the match was won."""

    id: int
    number: int
    outcome: Outcome
    totals: tuple[int, ...] | None


class Sheet(NamedTuple):
    counted: list[Row]
    uncounted: list[Row]
    totals: tuple[int, ...]
    winner: int | None


def add_up(pad: Pad) -> Sheet:
    rules = pad.rules
    counted, uncounted = [], []
    totals, winner = (0,) * rules.players, None
    for number, entry in enumerate(pad.entries, 1):
        outcome = entry.outcome(rules)
        if winner is None:
            totals = tuple(map(sum, zip(totals, outcome.points, strict=True)))
            winner = match_winner(rules, totals)
            counted.append(Row(entry.id, number, outcome, totals))
        else:
            uncounted.append(Row(entry.id, number, outcome, None))
    return Sheet(counted, uncounted, totals, winner)
