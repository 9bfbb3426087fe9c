"""What compiled code needs and Numba lacks: bit counts, and records without arrays."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from lead.rules.compiling import Record, numba_type

R = TypeVar("R", bound=Record)
_intrinsic: Any = intrinsic
_cgutils: Any = cgutils
_types: Any = types


def _on_bits(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    operation: Callable[[int], int] = _intrinsic(typer)
    return operation


count = _on_bits(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""

lowest = _on_bits(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
"""The position of the lowest set bit, or 64."""

highest = _on_bits(
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit))
)
"""The position of the highest set bit, or -1."""


def _nth_bit_by_loop(bits: int, skip: int) -> int:
    for _ in range(skip):
        bits &= bits - 1
    return lowest(bits)


def _nth_bit(context: Any, bits: Any, skip: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, _, features = context.codegen().magic_tuple()
        if "+bmi2" not in features:
            return context.compile_internal(builder, _nth_bit_by_loop, signature, args)
        word = args[0].type
        deposit = _cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
        )
        bit = builder.call(deposit, [builder.shl(word(1), args[1]), args[0]])
        return builder.cttz(bit, cgutils.false_bit)

    return types.int64(types.int64, types.int64), emit


nth_bit: Callable[[int, int], int] = _intrinsic(_nth_bit)
"""The position of the set bit that has so many others below it."""


def on_stack(cls: type[R]) -> Callable[[], R]:
    """A compiled function that makes an uninitialised record, which lives until its caller ends."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        space = _cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
        space.align = 64
        return space

    make: Callable[[], R] = _intrinsic(lambda context: (numba_type(cls)(), emit))
    return make


def at_address(cls: type[R]) -> Callable[[int], R]:
    """A compiled function that gives the record at a `ctypes.addressof`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(signature.return_type))

    find: Callable[[int], R] = _intrinsic(lambda context, at: (numba_type(cls)(types.intp), emit))
    return find


def _call_shared(context: Any, address: Any, *records: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = _cgutils.unpack_tuple(builder, args[1])
        kind = ir.FunctionType(args[0].type, [pointer.type for pointer in pointers])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), pointers)

    return types.int64(types.int64, _types.StarArgTuple.from_types(records)), emit


call_shared: Callable[..., int] = _intrinsic(_call_shared)
"""Call a `Shared` function by its address."""


def _overwrite(context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _cgutils.raw_memcpy(builder, *args, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.void(target, source), emit) if target == source else None


overwrite: Callable[[Record, Record], None] = _intrinsic(_overwrite)
"""Copy the second record over the first."""
