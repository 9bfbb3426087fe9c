"""A decision as the policy sees it: the moves worth a thought, and features of them."""

from collections.abc import Callable, MutableSequence
from ctypes import c_float, c_int64, c_uint8
from typing import Annotated, Any

from numba import extending
from numba.core import cgutils, types

from lead.rules.compiling import Record, record
from lead.rules.machine import on_stack
from lead.rules.moves import MAX_BID

MAX_CANDIDATES = MAX_BID + 1
CONTEXT_FEATURES = 16
CARD_FEATURES = 10
CONTRACT_FEATURES = 7
FEATURE_VALUES = 256

_extending: Any = extending
_cgutils: Any = cgutils
_types: Any = types


@record
class Decision(Record):
    """With only one candidate, the features and the score are left unset."""

    count: Annotated[int, c_int64]
    moves: Annotated[MutableSequence[int], c_int64 * MAX_CANDIDATES]
    scores: Annotated[MutableSequence[float], c_float * MAX_CANDIDATES]
    context: Annotated[MutableSequence[int], c_uint8 * CONTEXT_FEATURES]
    features: Annotated[Any, c_uint8 * CARD_FEATURES * MAX_CANDIDATES]


decision_on_stack = on_stack(Decision)


def _cross(context: Any, *pairs: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = context.get_constant(types.int64, 0)
        zero, one = total, total.type(1)
        for kinds, pair in zip(pairs, _cgutils.unpack_tuple(builder, args[0]), strict=True):
            value, size = (
                context.cast(builder, item, kind, types.int64)
                for item, kind in zip(_cgutils.unpack_tuple(builder, pair), kinds, strict=True)
            )
            value = builder.select(builder.icmp_signed("<", value, zero), zero, value)
            last = builder.sub(size, one)
            value = builder.select(builder.icmp_signed(">", value, last), last, value)
            total = builder.add(builder.mul(total, size), value)
        return total

    return types.int64(_types.StarArgTuple.from_types(pairs)), emit


cross: Callable[..., int] = _extending.intrinsic(_cross)
"""One feature from pairs of a value and how many values count: `cross((trumps, 8), (last, 2))`.

A value outside its range counts as the nearest inside. The sizes multiply to `FEATURE_VALUES`
at most.
"""


def _store(context: Any, array: Any, values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        for index, value in enumerate(_cgutils.unpack_tuple(builder, args[1])):
            place = builder.gep(data, [value.type(index)])
            builder.store(builder.trunc(value, data.type.pointee), place)
        return context.get_dummy_value()

    return types.void(array, values), emit


store: Callable[[Any, tuple[int, ...]], None] = _extending.intrinsic(_store)
"""Write a tuple of features into an array of bytes."""
