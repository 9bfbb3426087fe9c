"""Sets of 64 bits, in the processor's own instructions, which Numba does not offer.

Counting and finding bits with shifts and masks adds 9% to 15% to the expert's move.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir

from lead.jit.intrinsics import cgutils, compiled_as, plain_row, require, row_address, types

_WORD = (1 << 64) - 1


def _on_bits(emit: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def typer(context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return typer


@compiled_as(_on_bits(lambda builder, bits: builder.ctpop(bits)))
def count(bits: int) -> int:
    """How many bits are set."""
    return (int(bits) & _WORD).bit_count()


@compiled_as(_on_bits(lambda builder, bits: builder.cttz(bits, cgutils.false_bit)))
def lowest(bits: int) -> int:
    """The position of the lowest set bit, or 64."""
    return count((bits & -bits) - 1)


def _highest(builder: Any, bits: Any) -> Any:
    return builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))


@compiled_as(_on_bits(_highest))
def highest(bits: int) -> int:
    """The position of the highest set bit, or -1."""
    return (int(bits) & _WORD).bit_length() - 1


def _by_bmi2(instruction: str, plain: Callable[[int, int], int]) -> Callable[[int, int], int]:
    """One instruction where the processor has it, and elsewhere the plain function, compiled.

    A loop in its place adds 55% to `simulate`.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, _, features = context.codegen().magic_tuple()
        if "+bmi2" not in features:
            return context.compile_internal(builder, plain, signature, args)
        kind = ir.FunctionType(args[0].type, [args[0].type] * 2)
        name = f"llvm.x86.bmi.{instruction}.64"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    def typer(context: Any, bits: Any, places: Any) -> Any:
        return types.int64(types.int64, types.int64), emit

    return compiled_as(typer)(plain)


@partial(_by_bmi2, "pext")
def gather(bits: int, places: int) -> int:
    """The bits at some places, moved down side by side. Neither argument may be negative."""
    gathered = 0
    bits &= places
    while bits:
        gathered |= 1 << count(places & (bits & -bits) - 1)
        bits &= bits - 1
    return gathered


@partial(_by_bmi2, "pdep")
def scatter(bits: int, places: int) -> int:
    """The reverse of `gather`."""
    scattered = 0
    while bits:
        scattered |= places & -places & -(bits & 1)
        bits, places = bits >> 1, places & places - 1
    return scattered


def _spread(context: Any, bits: Any, rows: Any, index: Any) -> Any:
    width = rows.shape[-1]
    require(rows.dtype.bitwidth == 8 and width <= 64, "spread fills a row of at most 64 bytes")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.bitcast(args[0], ir.VectorType(ir.IntType(1), 64))
        numbers = builder.zext(flags, ir.VectorType(ir.IntType(8), 64))
        first = ir.Constant(ir.VectorType(ir.IntType(32), width), list(range(width)))
        numbers = builder.shuffle_vector(numbers, numbers, first)
        row = row_address(context, builder, rows, args[1], args[2])
        builder.store(numbers, builder.bitcast(row, numbers.type.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(types.int64, rows, types.int64), emit


@compiled_as(_spread)
def spread(bits: int, rows: Sequence[Any], index: int) -> None:
    """Write bit n to item n of one row of a record's bytes. A loop adds 15% to a batch."""
    row = plain_row(rows, index)
    row[:] = bits >> np.arange(len(row)) & 1
