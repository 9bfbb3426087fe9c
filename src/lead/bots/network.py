"""The policy's two networks.

Each feature picks a row of its own table. The rows of the context and of one move are summed, and
two rectified layers turn the sum into that move's score, a logit.
"""

from ctypes import c_float, c_int64
from typing import Annotated, Any

from lead.bots.decision import (
    CARD_FEATURES,
    CONTEXT_FEATURES,
    CONTRACT_FEATURES,
    Decision,
)
from lead.jit.decorators import helper
from lead.jit.features import FEATURE_VALUES
from lead.jit.records import Record, record
from lead.jit.vectors import add_rows, affine, dot, rectified, row

NETWORKS = ("cards", "contract")
CARD_WIDTH = 64
CONTRACT_WIDTH = 128
HIDDEN = 32


@record
class CardNetwork(Record):
    """Narrow, because a rollout asks it for every card."""

    context: Annotated[Any, c_float * CARD_WIDTH * FEATURE_VALUES * CONTEXT_FEATURES]
    move: Annotated[Any, c_float * CARD_WIDTH * FEATURE_VALUES * CARD_FEATURES]
    bias: Annotated[Any, c_float * CARD_WIDTH]
    hidden: Annotated[Any, c_float * HIDDEN * CARD_WIDTH]
    hidden_bias: Annotated[Any, c_float * HIDDEN]
    output: Annotated[Any, c_float * HIDDEN]


@record
class ContractNetwork(Record):
    """For the auction, trumps and the call."""

    context: Annotated[Any, c_float * CONTRACT_WIDTH * FEATURE_VALUES * CONTEXT_FEATURES]
    move: Annotated[Any, c_float * CONTRACT_WIDTH * FEATURE_VALUES * CONTRACT_FEATURES]
    bias: Annotated[Any, c_float * CONTRACT_WIDTH]
    hidden: Annotated[Any, c_float * HIDDEN * CONTRACT_WIDTH]
    hidden_bias: Annotated[Any, c_float * HIDDEN]
    output: Annotated[Any, c_float * HIDDEN]


@record
class Policy(Record):
    cards: Annotated[CardNetwork, CardNetwork]
    contract: Annotated[ContractNetwork, ContractNetwork]
    decide: Annotated[int, c_int64]  # The address of `policy.decide`.


@helper
def evaluate(network: CardNetwork | ContractNetwork, decision: Decision) -> None:
    context = add_rows(row(network.bias), network.context, decision.context, 0)
    for index in range(decision.count):
        first = rectified(add_rows(context, network.move, decision.features, index))
        second = rectified(affine(first, network.hidden, row(network.hidden_bias)))
        decision.scores[index] = dot(second, row(network.output))
