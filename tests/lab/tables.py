"""What the lab's tests share."""

import random

import pytest

import lead
from tests.games import ALL_RULES, rules_id

EVERY_TABLE = pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)


def positions(rules, seed):
    """One deal of random moves: before each move, and at the end."""
    deal, luck = lead.Deal(rules, seed=seed), random.Random(seed)
    while not deal.is_over:
        yield deal
        deal.play(luck.choice(deal.legal_moves))
    yield deal


def untimed(summary):
    return {name: value for name, value in summary.items() if name != "seconds_a_move"}
