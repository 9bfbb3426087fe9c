"""The expert's compiled work: drawing likely deals, and playing a move out on them."""

from collections.abc import MutableSequence
from ctypes import c_double, c_float, c_int8, c_int64
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lead.bots.aims import margin, match_chance, worth
from lead.bots.inference import likelihood
from lead.bots.network import Policy
from lead.bots.policy import play_out
from lead.bots.sampling import sample_states, sampler_for
from lead.bots.weights import shipped_arrays, shipped_policy
from lead.jit.decorators import compiled
from lead.jit.records import Record, on_stack, overwrite, record
from lead.rules.calls import Scores, replay
from lead.rules.chance import Generator
from lead.rules.kernel import bid_is_made, counted_tricks, points
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS
from lead.rules.state import State, blank_state, state_on_stack
from lead.rules.view import View

# Weighing a deal is cheaper than playing several moves out on it, so more are drawn than kept.
DRAWN_FOR_EACH_KEPT = 2

_Value = Annotated[float, c_float]
_scores_on_stack = on_stack(Scores)


@record
class MatchContext(Record):
    """The match before this deal, and the fitted constants of `match_chance`."""

    scores: Annotated[MutableSequence[int], c_int64 * MAX_PLAYERS]
    target: Annotated[int, c_int64]
    slope: Annotated[float, c_double]
    horizon: Annotated[float, c_double]


@record
class Ending(Record):
    """How one rollout ended, for the seat that is choosing."""

    points: _Value
    margin: _Value
    worth: _Value
    match_chance: _Value
    made: _Value
    bid: Annotated[int, c_int8]
    tricks: Annotated[int, c_int8]
    counted: Annotated[int, c_int8]  # The tricks that counted for the bid.


class LikelyDeals(NamedTuple):
    """Whole deals that fit a view, and how many times each was picked."""

    states: NDArray[np.void]
    weights: NDArray[np.int64]


@compiled
def _weigh(
    policy: Policy, opening: State, states: NDArray[np.void], weights: NDArray[np.float64]
) -> None:
    for index in range(len(states)):
        weights[index] = likelihood(policy, opening, states[index])


@compiled
def _roll_out(
    policy: Policy,
    match: MatchContext,
    states: NDArray[np.void],
    move: int,
    endings: NDArray[np.void],
) -> None:
    state, scores = state_on_stack(), _scores_on_stack().by_seat
    for index in range(len(states)):
        start, ending = states[index], endings[index]
        overwrite(state, start)
        play_out(policy, state, move)
        for seat in range(state.players):
            scores[seat] = match.scores[seat] + points(state, seat)
        ending.points = points(state, start.turn)
        ending.margin = margin(state, start.turn)
        ending.worth = worth(state, start)
        ending.match_chance = match_chance(
            scores, state.players, match.target, start.turn, match.slope, match.horizon
        )
        ending.made = bid_is_made(state)
        ending.bid = state.bid
        ending.tricks = state.tricks[start.turn]
        ending.counted = counted_tricks(state)


class Simulator:
    """Draws the deals that the seat on turn may be in, and plays them out."""

    def __init__(self, view: View, generator: Generator) -> None:
        self._generator = generator
        self._sampler = sampler_for(view)
        self._policy = shipped_policy()
        self._opening = opening = blank_state(view.rules)
        replay(opening, view.dealer, b"")
        slope, horizon = shipped_arrays()["match"][opening.variant, opening.players - MIN_PLAYERS]
        self._match = MatchContext(view.scores or (), view.rules.target, slope, horizon)

    def draw(self, picks: int) -> LikelyDeals:
        """Pick deals in proportion to how well they explain the other seats' moves."""
        states = sample_states(self._sampler, self._generator, DRAWN_FOR_EACH_KEPT * picks)
        likelihoods = np.empty(len(states))
        _weigh(self._policy, self._opening, states, likelihoods)
        running = likelihoods.cumsum()
        weights = np.diff((running * (picks / running[-1])).round().astype(np.int64), prepend=0)
        return LikelyDeals(states[weights > 0], weights[weights > 0])

    def play_out(self, worlds: LikelyDeals, move: int) -> NDArray[np.void]:
        endings = np.empty(len(worlds.states), Ending.dtype())
        _roll_out(self._policy, self._match, worlds.states, int(move), endings)
        return endings
