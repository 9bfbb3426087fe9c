"""What compiled code needs and Numba lacks: bit counts, and records on the stack."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.core import cgutils, types
from numba.extending import intrinsic

from lead.rules.compiling import Record, numba_type

R = TypeVar("R", bound=Record)
_intrinsic: Any = intrinsic
_cgutils: Any = cgutils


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


def on_stack(cls: type[R]) -> Callable[[], R]:
    """A compiled function that makes an uninitialised record, which lives until its caller ends."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        space = _cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
        space.align = 64
        return space

    make: Callable[[], R] = _intrinsic(lambda context: (numba_type(cls)(), emit))
    return make


def _overwrite(context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _cgutils.raw_memcpy(builder, *args, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return (types.void(target, source), emit) if target == source else None


overwrite: Callable[[Record, Record], None] = _intrinsic(_overwrite)
"""Copy the second record over the first."""
