"""A bit set as a row of zeros and ones, in a few vector instructions.

Numba unrolls the plain loop and leaves it scalar, which makes an observation several times slower.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import types

_extending: Any = extending


def _spread(context: Any, bits: Any, rows: Any, index: Any) -> Any:
    width = rows.shape[-1]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), 64))
        numbers = builder.zext(flags, ir.VectorType(ir.IntType(8), 64))
        lowest = ir.Constant(ir.VectorType(ir.IntType(32), width), list(range(width)))
        numbers = builder.shuffle_vector(numbers, numbers, lowest)
        data = context.make_array(rows)(context, builder, args[1]).data
        row = builder.gep(data, [builder.mul(args[2], ir.IntType(64)(width))])
        builder.store(numbers, builder.bitcast(row, numbers.type.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(types.int64, rows, types.int64), emit


spread: Callable[[int, Sequence[Any], int], None] = _extending.intrinsic(_spread)
"""Write bit n to item n of one row of a record's bytes. A flat array has only row 0."""
