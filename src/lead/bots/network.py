"""The policy's two networks, and the file of their weights.

Each feature picks a row of its own table. The rows of the context and of one move are summed, and
two rectified layers turn the sum into that move's score, a logit.
"""

import mmap
from ctypes import c_float, sizeof
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from lead.bots.decision import (
    CARD_FEATURES,
    CONTEXT_FEATURES,
    CONTRACT_FEATURES,
    FEATURE_VALUES,
    Decision,
)
from lead.bots.vectors import add_rows, affine, dot, rectified, row
from lead.rules.compiling import Record, helper, record

WEIGHTS = Path(__file__).with_name("weights.npz")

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


@helper
def evaluate(network: CardNetwork | ContractNetwork, decision: Decision) -> None:
    context = add_rows(row(network.bias), network.context, decision.context)
    for index in range(decision.count):
        first = rectified(add_rows(context, network.move, decision.features[index]))
        second = rectified(affine(first, network.hidden, row(network.hidden_bias)))
        decision.scores[index] = dot(second, row(network.output))


def policy_from(arrays: dict[str, NDArray[np.floating[Any]]]) -> Policy:
    """A policy from arrays named like `cards.hidden`."""
    # A mapping starts on a page, so that no row straddles cache lines.
    memory = mmap.mmap(-1, sizeof(Policy))
    networks: Any = np.frombuffer(memory, Policy.dtype())
    for network in networks.dtype.names:
        for layer in networks[network].dtype.names:
            networks[network][layer] = arrays[f"{network}.{layer}"]
    return Policy.from_buffer(memory)


@cache
def shipped_arrays() -> dict[str, NDArray[np.floating[Any]]]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return dict(file)


@cache
def shipped_policy() -> Policy:
    return policy_from(shipped_arrays())
