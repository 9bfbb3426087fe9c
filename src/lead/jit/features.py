"""Packs small numbers into the bytes that pick a network's rows."""

import math
from typing import Any

from llvmlite import ir

from lead.jit.intrinsics import (
    cgutils,
    compiled_as,
    plain_row,
    require,
    row_address,
    types,
)

FEATURE_VALUES = 256


def _cross(context: Any, *pairs: Any) -> Any:
    sizes = [getattr(size, "literal_value", math.inf) for _, size in pairs]
    require(math.prod(sizes) <= FEATURE_VALUES, f"A feature of {sizes} values is over a byte")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        total = word(0)
        for index, size in enumerate(sizes):
            value = builder.extract_value(args[0], [index, 0])
            value = context.cast(builder, value, pairs[index][0], types.int64)
            for beyond, end in ("<", word(0)), (">", word(size - 1)):
                value = builder.select(builder.icmp_signed(beyond, value, end), end, value)
            total = builder.add(builder.mul(total, word(size)), value)
        return builder.trunc(total, ir.IntType(8))

    return types.uint8(types.StarArgTuple.from_types(pairs)), emit


@compiled_as(_cross)
def cross(*pairs: tuple[int, int]) -> int:
    """One feature from pairs of a value and how many values count: `cross((trumps, 8), (last, 2))`.

    A value outside its range counts as the nearest inside.
    """
    total = 0
    for value, size in pairs:
        total = total * size + min(max(value, 0), size - 1)
    return total


def _store(context: Any, rows: Any, index: Any, features: Any) -> Any:
    require(len(features) <= rows.shape[-1], "There are more features than the row holds")
    require({rows.dtype, *features} == {types.uint8}, "Features are bytes: make them with cross")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = row_address(context, builder, rows, args[0], args[1])
        for place, feature in enumerate(cgutils.unpack_tuple(builder, args[2])):
            builder.store(feature, cgutils.gep(builder, row, place))
        return context.get_dummy_value()

    return types.void(rows, types.int64, features), emit


@compiled_as(_store)
def store(rows: Any, index: int, features: tuple[int, ...]) -> None:
    """Write features at the start of a row of a record's bytes."""
    plain_row(rows, index)[: len(features)] = features
