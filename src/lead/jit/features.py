"""Packs small numbers into the bytes that pick a network's rows."""

import math
from typing import Any

from llvmlite import ir

from lead.jit.intrinsics import (
    compiled_as,
    require,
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

    A value outside its range counts as the nearest inside. As a helper, this is compiled again
    for each mix of types, which adds 33% to a first start.
    """
    total = 0
    for value, size in pairs:
        total = total * size + min(max(value, 0), size - 1)
    return total
