"""Named fields that Python and compiled code share."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_type_hints

import numba
import numpy as np

from lead.jit.intrinsics import cgutils, compiled_as, extending, require, types


class Record(ctypes.Structure):
    """Its fields are declared as `Annotated[type, ctype]`, and it is passed by reference.

    From Python, reading a field of a NumPy record takes 200 ns and copying one 5 µs: 10 and 35
    times as long, and more than all of a `deal.view`.
    """

    @property
    def data(self) -> "Record":
        """Where Numba looks for a record's memory."""
        return self

    @classmethod
    @cache
    def dtype(cls) -> np.dtype[Any]:
        """For a NumPy array of these, whose items compiled code takes as records."""
        dtype = _flattened(np.dtype(cls))
        _classes[dtype] = cls
        return dtype


R = TypeVar("R", bound=Record)
_classes: dict[np.dtype[Any], type[Record]] = {}


def record(cls: type[R]) -> type[R]:
    """Lay out a `Record` from its annotations."""
    hints = get_type_hints(cls, include_extras=True)
    cls._fields_ = [(name, hint.__metadata__[0]) for name, hint in hints.items()]
    return cls


def with_fields(value: Any) -> Any:
    """For plain Python: an array of records as one whose items have fields by name."""
    if isinstance(value, np.ndarray) and value.dtype in _classes:
        return (_classes[value.dtype] * len(value)).from_buffer(value.view(np.uint8).data)
    return value


@cache
def numba_type(cls: type) -> Any:
    if issubclass(cls, Record):
        return numba.from_dtype(cls.dtype())
    return numba.typeof(cls())  # type: ignore[no-untyped-call]


def _flattened(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """ctypes makes a matrix an array of arrays, where Numba needs one array of two dimensions."""
    fields = []
    for name in dtype.names or ():
        item: Any = dtype[name]
        shape: tuple[int, ...] = ()
        while item.subdtype:
            item, shape = item.subdtype[0], shape + item.subdtype[1]
        fields.append((name, _flattened(item) if item.names else item, shape))
    return np.dtype(fields, align=True)


extending.typeof_impl.register(Record, lambda value, _: numba_type(value.__class__))


def on_stack(cls: type[R]) -> Callable[[], R]:
    """A compiled function that makes an uninitialised record, which lives until its caller ends.

    Records that live elsewhere, as those passed from Python do, add 16% to `simulate`.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        space = cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
        space.align = 64
        return space

    return compiled_as(lambda context: (numba_type(cls)(), emit))(cls)


def at_address(cls: type[R]) -> Callable[[int], R]:
    """A compiled function that gives the record at a `ctypes.addressof`.

    Passing the record itself adds 28% to a move from Python.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(signature.return_type))

    return compiled_as(lambda context, at: (numba_type(cls)(types.intp), emit))(cls.from_address)


def _overwrite(context: Any, target: Any, source: Any) -> Any:
    require(target == source, "Only a record of the same class can overwrite another")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, *args, context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return types.void(target, source), emit


@compiled_as(_overwrite)
def overwrite(target: Record, source: Record) -> None:
    """Numba has no way of its own to copy a record that is not in an array."""
    ctypes.memmove(ctypes.byref(target), bytes(source), ctypes.sizeof(target))
