"""Rows of float32 held in the processor's vector registers, for the policy's few operations.

Numba's loops over rows this short are unrolled and then left scalar.
"""

from collections.abc import Callable
from typing import Any, NewType

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.core.datamodel import models

Vector = NewType("Vector", object)

_extending: Any = extending
_cgutils: Any = cgutils
_types: Any = types
_FAST = ("fast",)
_CHAINS = 4  # Separate running sums, so that one multiplication need not wait for the last.


class _VectorType(_types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector({width})")


class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        lanes = ir.VectorType(ir.FloatType(), vector.width)
        super().__init__(manager, vector, lanes)  # type: ignore[no-untyped-call]


_extending.register_model(_VectorType)(_VectorModel)


def _load(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    """Row `index` of a record's array, counting through all its dimensions but the last."""
    data = context.make_array(kind)(context, builder, array).data
    rows = builder.bitcast(data, ir.VectorType(ir.FloatType(), kind.shape[-1]).as_pointer())
    return builder.load(builder.gep(rows, [index]), align=4)


def _row(context: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _load(context, builder, array, args[0], ir.IntType(64)(0))

    return _VectorType(array.shape[-1])(array), emit


def _add_rows(context: Any, vector: Any, tables: Any, picks: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, word = args[0], ir.IntType(64)
        data = context.make_array(picks)(context, builder, args[2]).data
        for table in range(tables.shape[0]):
            pick = builder.zext(builder.load(builder.gep(data, [word(table)])), word)
            index = builder.add(pick, word(table * tables.shape[1]))
            total = builder.fadd(total, _load(context, builder, tables, args[1], index))
        return total

    return vector(vector, tables, picks), emit


def _rectified(context: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)

    return vector(vector), emit


def _affine(context: Any, vector: Any, matrix: Any, bias: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word, lanes = ir.IntType(64), args[2].type
        lanes_of_input = builder.bitcast(
            _cgutils.alloca_once_value(builder, args[0]), ir.FloatType().as_pointer()
        )
        starts = [args[2]] + [lanes(None)] * (_CHAINS - 1)
        sums = [_cgutils.alloca_once_value(builder, start) for start in starts]
        everywhere = ir.VectorType(ir.IntType(32), lanes.count)(None)
        with _cgutils.for_range(builder, word(vector.width // _CHAINS)) as loop:
            for chain, total in enumerate(sums):
                index = builder.add(builder.mul(loop.index, word(_CHAINS)), word(chain))
                factor = builder.load(builder.gep(lanes_of_input, [index]))
                factor = builder.insert_element(lanes(None), factor, word(0))
                factor = builder.shuffle_vector(factor, factor, everywhere)
                term = builder.fmul(
                    factor, _load(context, builder, matrix, args[1], index), flags=_FAST
                )
                builder.store(builder.fadd(builder.load(total), term, flags=_FAST), total)
        result = builder.load(sums[0])
        for total in sums[1:]:
            result = builder.fadd(result, builder.load(total))
        return result

    return bias(vector, matrix, bias), emit


def _dot(context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        products, single = builder.fmul(*args), ir.FloatType()
        add_lanes = _cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(single, [single, products.type]),
            f"llvm.vector.reduce.fadd.v{left.width}f32",
        )
        return builder.call(add_lanes, [single(0), products], fastmath=_FAST)

    return types.float32(left, right), emit


row: Callable[[Any], Vector] = _extending.intrinsic(_row)
"""A record's one-dimensional array."""

add_rows: Callable[[Vector, Any, Any], Vector] = _extending.intrinsic(_add_rows)
"""`vector + sum(tables[n, picks[n]] for each table n)`."""

rectified: Callable[[Vector], Vector] = _extending.intrinsic(_rectified)
"""`max(vector, 0)`."""

affine: Callable[[Vector, Any, Vector], Vector] = _extending.intrinsic(_affine)
"""`vector @ matrix + bias`."""

dot: Callable[[Vector, Vector], float] = _extending.intrinsic(_dot)
