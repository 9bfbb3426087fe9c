"""Whole deals of random moves, compiled."""

import sys

import numpy as np
from numpy.typing import NDArray

from lead.jit.decorators import compiled
from lead.jit.records import overwrite
from lead.rules.chance import Generator, deal_at_random, random_move, seed_or_secret
from lead.rules.deal import checked_rules
from lead.rules.errors import whole_number
from lead.rules.kernel import apply_move, points
from lead.rules.options import Rules
from lead.rules.state import OVER, State, blank_state, state_on_stack

# Compiled code does not hear Ctrl-C, so it returns to Python this often.
_DEALS_A_CALL = 100_000


def simulate(rules: Rules, deals: int, seed: int | None = None) -> NDArray[np.int32]:
    """Play deals of uniformly random legal moves. Returns the points, deals × seats."""
    blank = blank_state(checked_rules(rules))
    deals = whole_number(deals, "The number of deals", 0, sys.maxsize)
    generator = Generator.seeded(seed_or_secret(seed), "simulate")
    results = np.empty((deals, rules.players), np.int32)
    for start in range(0, deals, _DEALS_A_CALL):
        _play_at_random(blank, generator, results[start : start + _DEALS_A_CALL])
    return results


@compiled
def _play_at_random(blank: State, generator: Generator, results: NDArray[np.int32]) -> None:
    state = state_on_stack()
    for index in range(len(results)):
        overwrite(state, blank)
        deal_at_random(generator, state)
        while state.phase != OVER:
            apply_move(state, random_move(generator, state))
        for seat in range(state.players):
            results[index, seat] = points(state, seat)
