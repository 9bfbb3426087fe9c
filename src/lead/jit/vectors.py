"""Rows of float32 held in the processor's vector registers, for the policy's few operations.

Numba's loops over rows this short are unrolled and then left scalar, which makes the expert
seven times as slow.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from lead.jit.intrinsics import (
    cgutils,
    compiled_as,
    extending,
    plain_row,
    require,
    row_address,
    types,
)

Vector = NDArray[np.float32]

_FAST = ("fast",)
_CHAINS = 4  # Separate running sums, so that one multiplication need not wait for the last.


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector({width})")


class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        lanes = ir.VectorType(ir.FloatType(), vector.width)
        super().__init__(manager, vector, lanes)


extending.register_model(_VectorType)(_VectorModel)


def _load(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    require(kind.dtype == types.float32, "A vector is made of float32")
    lanes = ir.VectorType(ir.FloatType(), kind.shape[-1])
    address = row_address(context, builder, kind, array, index)
    return builder.load(builder.bitcast(address, lanes.as_pointer()), align=4)


def _row(context: Any, array: Any) -> Any:
    require(array.ndim == 1, "row takes an array of one dimension")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _load(context, builder, array, args[0], ir.IntType(64)(0))

    return _VectorType(array.shape[-1])(array), emit


@compiled_as(_row)
def row(array: Any) -> Vector:
    """A record's one-dimensional array."""
    return np.array(array)


def _add_rows(context: Any, vector: Any, tables: Any, picks: Any, index: Any) -> Any:
    has_picks = picks.dtype == types.uint8 and picks.shape[-1] >= tables.shape[0]
    require(has_picks, "add_rows takes a byte for each table")
    require(tables.shape[1:] == (256, vector.width), "A table has 256 rows as wide as the vector")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, word = args[0], ir.IntType(64)
        data = row_address(context, builder, picks, args[2], args[3])
        for table in range(tables.shape[0]):
            pick = builder.zext(builder.load(builder.gep(data, [word(table)])), word)
            place = builder.add(pick, word(table * tables.shape[1]))
            total = builder.fadd(total, _load(context, builder, tables, args[1], place))
        return total

    return vector(vector, tables, picks, types.int64), emit


@compiled_as(_add_rows)
def add_rows(vector: Vector, tables: Any, picks: Any, index: int) -> Vector:
    """Add a row of each table, as row `index` of `picks` chooses them."""
    chosen = zip(tables, plain_row(picks, index), strict=False)
    return sum((row(table[pick]) for table, pick in chosen), vector)


def _rectified(context: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = args[0].type(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)

    return vector(vector), emit


@compiled_as(_rectified)
def rectified(vector: Vector) -> Vector:
    return np.maximum(vector, 0)


def _affine(context: Any, vector: Any, matrix: Any, bias: Any) -> Any:
    require(matrix.shape == (vector.width, bias.width), "affine's matrix does not fit its vectors")
    require(vector.width % _CHAINS == 0, f"affine takes a width that divides by {_CHAINS}")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word, lanes = ir.IntType(64), args[2].type
        lanes_of_input = builder.bitcast(
            cgutils.alloca_once_value(builder, args[0]), ir.FloatType().as_pointer()
        )
        starts = [args[2]] + [lanes(None)] * (_CHAINS - 1)
        sums = [cgutils.alloca_once_value(builder, start) for start in starts]
        everywhere = ir.VectorType(ir.IntType(32), lanes.count)(None)
        with cgutils.for_range(builder, word(vector.width // _CHAINS)) as loop:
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


@compiled_as(_affine)
def affine(vector: Vector, matrix: Any, bias: Vector) -> Vector:
    return vector @ row(matrix) + bias


def _dot(context: Any, left: Any, right: Any) -> Any:
    require(left == right, "dot takes vectors of one width")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        products, single = builder.fmul(*args), ir.FloatType()
        add_lanes = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(single, [single, products.type]),
            f"llvm.vector.reduce.fadd.v{left.width}f32",
        )
        return builder.call(add_lanes, [single(0), products], fastmath=_FAST)

    return types.float32(left, right), emit


@compiled_as(_dot)
def dot(left: Vector, right: Vector) -> float:
    return float(left @ right)
