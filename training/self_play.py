"""Self-play. At each decision a few moves are rolled out on the true deal, with the same luck."""

import math
from collections.abc import MutableSequence
from ctypes import c_float, c_int8, c_uint8
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from lead.bots.aims import worth
from lead.bots.decision import CARD_FEATURES, CONTEXT_FEATURES, Decision, decision_on_stack
from lead.bots.network import Policy
from lead.bots.policy import consider
from lead.jit.decorators import compiled, helper, routine
from lead.jit.records import Record, on_stack, overwrite, record
from lead.rules.chance import (
    Generator,
    deal_at_random,
    random_below,
    random_fraction,
    random_move,
)
from lead.rules.kernel import apply_move, suit_of
from lead.rules.moves import PASS_NUMBER, SUIT_SIZE
from lead.rules.options import MAX_PLAYERS
from lead.rules.state import AUCTION, OVER, PLAY, State, state_on_stack

MOVES_TRIED = 4

# People and other bots are not our policy, so some tables seat players unlike it.
LEARNER, LOOSE, CAUTIOUS, BOLD, CARELESS = range(5)
MIXED_TABLES = 0.3

# Where nothing else tells two cards apart, keep the better one, as a person would.
COST_OF_A_RANK = 0.003
COST_OF_A_TRUMP = 0.03


@record
class Example(Record):
    values: Annotated[MutableSequence[float], c_float * MOVES_TRIED]
    count: Annotated[int, c_int8]
    context: Annotated[MutableSequence[int], c_uint8 * CONTEXT_FEATURES]
    features: Annotated[Any, c_uint8 * CARD_FEATURES * MOVES_TRIED]


@record
class Seating(Record):
    styles: Annotated[MutableSequence[int], c_int8 * MAX_PLAYERS]


_seating_on_stack = on_stack(Seating)
_generator_on_stack = on_stack(Generator)


@routine
def _draw(generator: Generator, decision: Decision, temperature: float) -> int:
    """The index of a move, drawn from the softmax of the scores."""
    best, best_key = 0, -1e30
    for index in range(decision.count):
        gumbel = -math.log(-math.log(random_fraction(generator) + 1e-12))
        key = decision.scores[index] + temperature * gumbel
        if key > best_key:
            best, best_key = index, key
    return best


@routine
def _styled_move(policy: Policy, generator: Generator, state: State, style: int) -> int:
    if style == CARELESS and state.phase == PLAY and random_below(generator, 2):
        return random_move(generator, state)
    decision = decision_on_stack()
    move = consider(policy, state, decision)
    if style == LOOSE:
        return decision.moves[_draw(generator, decision, 4.0)]
    if state.phase == AUCTION and move != PASS_NUMBER and style != LEARNER:
        bid = move - PASS_NUMBER + (1 if style == BOLD else -1 - random_below(generator, 2))
        if bid <= state.bid:
            return PASS_NUMBER + (state.bid == 0)
        return PASS_NUMBER + min(bid, state.hand_size)
    return move


@routine
def _value(policy: Policy, seating: Seating, luck: Generator, start: State, move: int) -> float:
    generator, state = _generator_on_stack(), state_on_stack()
    overwrite(generator, luck)
    overwrite(state, start)
    apply_move(state, move)
    while state.phase != OVER:
        apply_move(state, _styled_move(policy, generator, state, seating.styles[state.turn]))
    value = worth(state, start)
    if start.phase == PLAY and start.trick_size:
        value -= COST_OF_A_RANK * (move % SUIT_SIZE)
        value -= COST_OF_A_TRUMP * (suit_of(move) == start.trumps)
    return value


@helper
def _label(
    policy: Policy,
    seating: Seating,
    generator: Generator,
    state: State,
    decision: Decision,
    example: Example,
) -> None:
    """Try the likelier moves, with enough chance in the choice that none is forgotten."""
    example.count = min(decision.count, MOVES_TRIED)
    for feature in range(CONTEXT_FEATURES):
        example.context[feature] = decision.context[feature]
    untried = decision_on_stack()
    overwrite(untried, decision)
    for slot in range(example.count):
        index = _draw(generator, untried, 1.0 + 2.0 * slot)
        untried.scores[index] = -1e20
        example.values[slot] = _value(policy, seating, generator, state, decision.moves[index])
        for feature in range(CARD_FEATURES):
            example.features[slot, feature] = decision.features[index, feature]


@compiled
def fill_with_examples(
    policy: Policy,
    blanks: NDArray[np.void],
    generator: Generator,
    cards: NDArray[np.void],
    contracts: NDArray[np.void],
) -> None:
    """Play deals, each from one of the blank states, until both arrays of examples are full."""
    state, seating, decision = state_on_stack(), _seating_on_stack(), decision_on_stack()
    cards_done = contracts_done = 0
    while cards_done < len(cards) or contracts_done < len(contracts):
        overwrite(state, blanks[random_below(generator, len(blanks))])
        deal_at_random(generator, state)
        is_mixed = random_fraction(generator) < MIXED_TABLES
        for seat in range(state.players):
            seating.styles[seat] = random_below(generator, CARELESS + 1) if is_mixed else LEARNER
        while state.phase != OVER and (state.phase != PLAY or cards_done < len(cards)):
            style = seating.styles[state.turn]
            if style != LEARNER:
                apply_move(state, _styled_move(policy, generator, state, style))
                continue
            consider(policy, state, decision)
            if decision.count > 1:
                # Half of the cards only: those of one deal share their luck.
                if state.phase == PLAY and random_below(generator, 2):
                    _label(policy, seating, generator, state, decision, cards[cards_done])
                    cards_done += 1
                elif state.phase != PLAY and contracts_done < len(contracts):
                    _label(policy, seating, generator, state, decision, contracts[contracts_done])
                    contracts_done += 1
            apply_move(state, decision.moves[_draw(generator, decision, 1.0)])
