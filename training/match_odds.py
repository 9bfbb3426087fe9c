"""Fits the two constants of `match_chance` to the policy's own matches."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from lead.bots.aims import match_chance
from lead.bots.decision import decision_on_stack
from lead.bots.network import Policy
from lead.bots.policy import consider, play_out
from lead.jit.decorators import compiled
from lead.jit.records import overwrite
from lead.rules.chance import Generator, deal_at_random
from lead.rules.kernel import points, winner
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS, VARIANTS, Rules
from lead.rules.state import NONE, State, blank_state, state_on_stack

STANDINGS = 20_000
SLOPES = np.geomspace(0.1, 4, 24)
HORIZONS = np.geomspace(0.5, 100, 12)


@compiled
def _play_matches(
    policy: Policy,
    blank: State,
    target: int,
    generator: Generator,
    standings: NDArray[np.int64],
    winners: NDArray[np.int64],
) -> None:
    """Note the scores after each deal that leaves a match open, and who won it in the end."""
    state, decision = state_on_stack(), decision_on_stack()
    scores = np.zeros(blank.players, np.int64)
    first = row = 0
    while row < len(winners):
        overwrite(state, blank)
        deal_at_random(generator, state)
        play_out(policy, state, consider(policy, state, decision))
        for seat in range(state.players):
            scores[seat] += points(state, seat)
            standings[row, seat] = scores[seat]
        won_by = winner(scores, state.players, target)
        if won_by == NONE:
            row += 1
        else:
            winners[first:row] = won_by
            scores[:] = 0
            first = row


@compiled
def _surprise(
    standings: NDArray[np.int64],
    winners: NDArray[np.int64],
    target: int,
    slope: float,
    horizon: float,
) -> float:
    total = 0.0
    for row in range(len(winners)):
        if winners[row] != NONE:
            scores = standings[row]
            total -= math.log(
                match_chance(scores, len(scores), target, winners[row], slope, horizon)
            )
    return total


def _fit(policy: Policy, rules: Rules, seed: int) -> tuple[float, float]:
    standings = np.zeros((STANDINGS, rules.players), np.int64)
    winners = np.full(STANDINGS, NONE, np.int64)
    generator = Generator.seeded(seed, "matches", repr(rules))
    _play_matches(policy, blank_state(rules), rules.target, generator, standings, winners)
    return min(
        itertools.product(SLOPES, HORIZONS),
        key=lambda constants: _surprise(standings, winners, rules.target, *constants),
    )


def fit(policy: Policy, seed: int) -> NDArray[np.float32]:
    """The slope and the horizon, by variant and then by table size."""
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    fitted = [[_fit(policy, Rules(size, variant), seed) for size in sizes] for variant in VARIANTS]
    return np.array(fitted, np.float32)
