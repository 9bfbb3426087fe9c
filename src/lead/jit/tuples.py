"""Lets compiled code hand Python a bit set as a ready tuple of objects.

Joining it in Python from a ready tuple for each suit adds 54% to a move.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import binding, ir

from lead.jit.intrinsics import cgutils, compiled_as, extending, types

T = TypeVar("T")


class _BitSet(types.Integer):  # type: ignore[misc]
    """An int64 in compiled code, and a tuple once it is returned to Python."""

    def __init__(self, symbol: str, flag: int, offset: int) -> None:
        super().__init__(symbol, bitwidth=64, signed=True)
        self.flag, self.offset = flag, offset


extending.register_model(_BitSet)(extending.models.IntegerModel)


def tuple_picker(
    symbol: str, table: tuple[T, ...], flag: int, offset: int
) -> Callable[[int], tuple[T, ...]]:
    """A function for the return value of a `direct` one: the items of `table` that bits pick.

    Bit n picks item n or, in a set that has the bit `flag`, item `offset + n`. The table must
    outlive every call, and have an item for every bit.
    """
    # A symbol is looked up again when cached code is loaded; a bare address would go stale.
    binding.add_symbol(symbol, id(table))

    def typer(context: Any, bits: Any) -> Any:
        return _BitSet(symbol, flag, offset)(types.int64), lambda _, __, ___, args: args[0]

    @compiled_as(typer)
    def pick(bits: int) -> tuple[T, ...]:
        items = table[offset:] if bits & flag else table
        return tuple(item for bit, item in enumerate(items) if (bits & ~flag) >> bit & 1)

    return pick


def _box(kind: Any, chosen: Any, boxing: Any) -> Any:
    builder, python, word = boxing.builder, boxing.pyapi, chosen.type
    table = cgutils.add_global_variable(builder.module, python.pyobj.pointee, kind.name)
    bits = builder.and_(chosen, word(~kind.flag))
    first = builder.select(builder.icmp_signed("==", bits, chosen), word(0), word(kind.offset))
    size = builder.ctpop(bits)

    def call(name: str, returns: Any, *args: Any) -> Any:
        signature = ir.FunctionType(returns, [arg.type for arg in args])
        return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)

    result = call("PyTuple_New", python.pyobj, size)
    left = cgutils.alloca_once_value(builder, bits)
    with (
        builder.if_then(cgutils.is_not_null(builder, result)),
        cgutils.for_range(builder, size) as loop,
    ):
        bits = builder.load(left)
        number = builder.add(first, builder.cttz(bits, cgutils.false_bit))
        item = call("PyTuple_GetItem", python.pyobj, table, number)
        python.incref(item)
        call("PyTuple_SetItem", ir.IntType(32), result, loop.index, item)
        builder.store(builder.and_(bits, builder.sub(bits, word(1))), left)
    return result


extending.box(_BitSet)(_box)
