"""Lets compiled code hand Python a bit set as a ready tuple of moves.

Building that tuple in Python took longer than all the rest of a move.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import extending
from numba.core import cgutils, types

from lead.rules.move_sets import NOT_CARDS
from lead.rules.moves import FIRST_TRUMPS, MOVES, Move

_extending: Any = extending
_cgutils: Any = cgutils

# A symbol is looked up again when cached code is loaded; a bare address would go stale.
_SYMBOL = "lead_moves"
binding.add_symbol(_SYMBOL, id(MOVES))


class _MoveSet(types.Integer):
    """An int64 in compiled code, and a tuple once it is returned to Python."""


_MOVE_SET = _MoveSet("lead_move_set", bitwidth=64, signed=True)
_extending.register_model(_MoveSet)(_extending.models.IntegerModel)


def _as_tuple(context: Any, bits: Any) -> Any:
    return _MOVE_SET(types.int64), lambda context, builder, signature, args: args[0]


as_tuple: Callable[[int], tuple[Move, ...]] = _extending.intrinsic(_as_tuple)
"""For the return value of a `direct` function: the moves of a bit set, ascending."""


def _box(_: Any, moves: Any, boxing: Any) -> Any:
    builder, python, word = boxing.builder, boxing.pyapi, moves.type
    table = _cgutils.add_global_variable(builder.module, python.pyobj.pointee, _SYMBOL)
    bits = builder.and_(moves, word(~NOT_CARDS))
    first = builder.select(builder.icmp_signed("==", bits, moves), word(0), word(FIRST_TRUMPS))
    size = builder.ctpop(bits)

    def call(name: str, returns: Any, *args: Any) -> Any:
        signature = ir.FunctionType(returns, [arg.type for arg in args])
        return builder.call(_cgutils.get_or_insert_function(builder.module, signature, name), args)

    result = call("PyTuple_New", python.pyobj, size)
    left = _cgutils.alloca_once_value(builder, bits)
    with (
        builder.if_then(_cgutils.is_not_null(builder, result)),
        _cgutils.for_range(builder, size) as loop,
    ):
        bits = builder.load(left)
        number = builder.add(first, builder.cttz(bits, cgutils.false_bit))
        move = call("PyTuple_GetItem", python.pyobj, table, number)
        python.incref(move)
        call("PyTuple_SetItem", ir.IntType(32), result, loop.index, move)
        builder.store(builder.and_(bits, builder.sub(bits, word(1))), left)
    return result


_extending.box(_MoveSet)(_box)
