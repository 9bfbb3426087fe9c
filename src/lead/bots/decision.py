"""A decision as the policy sees it: the moves worth a thought, and features of them."""

from collections.abc import MutableSequence
from ctypes import c_float, c_int64, c_uint8
from typing import Annotated, Any

from lead.jit.decorators import helper
from lead.jit.records import Record, on_stack, record
from lead.rules.moves import MAX_BID

# Weights carry this. Raise it with any change to the features or the candidates, and train again.
FEATURES_VERSION = 1

MAX_CANDIDATES = MAX_BID + 1
CONTEXT_FEATURES = 16
CARD_FEATURES = 10
CONTRACT_FEATURES = 7


@record
class Decision(Record):
    """With only one candidate, the features and the score are left unset."""

    count: Annotated[int, c_int64]
    moves: Annotated[MutableSequence[int], c_int64 * MAX_CANDIDATES]
    scores: Annotated[MutableSequence[float], c_float * MAX_CANDIDATES]
    context: Annotated[MutableSequence[int], c_uint8 * CONTEXT_FEATURES]
    features: Annotated[Any, c_uint8 * CARD_FEATURES * MAX_CANDIDATES]


decision_on_stack = on_stack(Decision)


@helper
def store(row: MutableSequence[int], features: tuple[int, ...]) -> None:
    for index in range(len(features)):
        row[index] = features[index]
