"""How well a sampled deal explains what the other seats have done."""

import math
from collections.abc import MutableSequence
from ctypes import c_double
from typing import Annotated

from lead.bots.candidates import equal_to_lower
from lead.bots.decision import Decision, decision_on_stack
from lead.bots.network import Policy
from lead.bots.policy import consider
from lead.jit.bits import count, highest
from lead.jit.decorators import helper
from lead.jit.records import Record, on_stack, overwrite, record
from lead.rules.kernel import apply_move, legal_moves
from lead.rules.move_sets import NOT_CARDS
from lead.rules.options import MAX_PLAYERS
from lead.rules.state import PLAY, State, state_on_stack

# People are not our policy. Each seat may follow it closely or loosely, and its moves show which.
# A temperature flattens the policy's preferences; a floor is the share of moves made at random.
CLOSE_TEMPERATURE, CLOSE_FLOOR = 1.5, 0.03
LOOSE_TEMPERATURE, LOOSE_FLOOR = 5.0, 0.4

_PerSeat = Annotated[MutableSequence[float], c_double * MAX_PLAYERS]


@record
class _Likelihoods(Record):
    close: _PerSeat
    loose: _PerSeat


_likelihoods_on_stack = on_stack(_Likelihoods)


@helper
def _stand_in(state: State, legal: int, move: int) -> tuple[int, int]:
    """The lowest of the cards equal to a move, which the policy scores, and how many they are."""
    if state.phase != PLAY:
        return move, 1
    equals = equal_to_lower(state, legal)
    lowest_equal = highest(legal & ~equals & (2 << move) - 1)
    others_above = legal & ~equals & -2 << move
    return lowest_equal, count((legal & (others_above & -others_above) - 1) >> lowest_equal)


@helper
def _chance(decision: Decision, best: int, move: int, temperature: float) -> float:
    """The softmax of the scores, at one move."""
    top = 0.0
    for index in range(decision.count):
        top = decision.scores[index] if decision.moves[index] == best else top
    own = total = 0.0
    for index in range(decision.count):
        odds = math.exp((decision.scores[index] - top) / temperature)
        own = odds if decision.moves[index] == move else own
        total += odds
    return own / total


@helper
def likelihood(policy: Policy, opening: State, sampled: State) -> float:
    """How likely the moves so far are with the sampled hands, but for those of the seat on turn.

    `opening` is the same deal before its first move, with any hands.
    """
    state, decision, seats = state_on_stack(), decision_on_stack(), _likelihoods_on_stack()
    overwrite(state, opening)
    for seat in range(state.players):
        state.hands[seat] = sampled.hands[seat] | sampled.played[seat]
        seats.close[seat] = seats.loose[seat] = 1.0
    for index in range(sampled.length):
        move, seat, legal = sampled.moves[index], state.turn, legal_moves(state)
        choices = count(legal & ~NOT_CARDS)
        if seat != sampled.turn and choices > 1:
            best = consider(policy, state, decision)
            stand_in, equals = _stand_in(state, legal, move)
            close = _chance(decision, best, stand_in, CLOSE_TEMPERATURE) / equals
            loose = _chance(decision, best, stand_in, LOOSE_TEMPERATURE) / equals
            seats.close[seat] *= (1 - CLOSE_FLOOR) * close + CLOSE_FLOOR / choices
            seats.loose[seat] *= (1 - LOOSE_FLOOR) * loose + LOOSE_FLOOR / choices
        apply_move(state, move)
    product = 1.0
    for seat in range(state.players):
        product *= seats.close[seat] + seats.loose[seat]
    return product
