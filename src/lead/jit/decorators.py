"""The kinds of compiled function. With `NUMBA_DISABLE_JIT=1`, each is plain Python."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core.ccallback import CFunc
from numba.core.registry import CPUDispatcher

from lead.jit.cache import CodeCache
from lead.jit.intrinsics import IS_PLAIN_PYTHON, cgutils, compiled_as, types
from lead.jit.records import numba_type, with_fields

P = ParamSpec("P")
R = TypeVar("R")

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": True}


def _jit(function: Callable[..., Any], **options: bool) -> Any:
    return numba.njit(no_cfunc_wrapper=True, **_OPTIONS, **options)(function)  # type: ignore[call-overload]


def _cached(code: Any, function: Callable[..., Any]) -> Any:
    code._cache = CodeCache(function)
    return code


def is_cached(code: "DirectFunction[..., Any] | SharedFunction") -> bool:
    """Whether a function, as it now is, has been compiled before, so that it starts quickly."""
    return IS_PLAIN_PYTHON or CodeCache(code.function).has_code()


def _argument_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function)
    return tuple(numba_type(hint) for name, hint in hints.items() if name != "return")


class _Helper(CPUDispatcher):
    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A helper can be called only from compiled code")

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile once for all ints. Once for each width and literal adds 11% to a first start."""
        widened = [types.int64 if isinstance(arg, types.Integer) else arg for arg in args]
        return cast(Any, super()).get_call_template(widened, kws)


def _inner(function: Callable[P, R], inline: bool) -> Callable[P, R]:
    if IS_PLAIN_PYTHON:
        return function
    # The ways in from Python and C, which nothing would use, add 22% to a first start.
    dispatcher = _jit(function, no_cpython_wrapper=True, forceinline=inline)
    dispatcher.__class__ = _Helper
    return cast(Callable[P, R], dispatcher)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Compiled into its callers. It has no way in from Python."""
    return _inner(function, inline=True)


def routine(function: Callable[P, R]) -> Callable[P, R]:
    """A `helper` that is too large to be worth copying into each caller."""
    return _inner(function, inline=False)


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Compiled and cached, for long calls from Python. Other threads run meanwhile."""
    if IS_PLAIN_PYTHON:
        wrapping: Any = np.errstate(over="ignore")(function)  # As machine words do.
        return cast(Callable[P, R], lambda *args: wrapping(*map(with_fields, args)))
    return cast(Callable[P, R], _cached(_jit(function, nogil=True), function))


class DirectFunction(Generic[P, R]):
    """Compiled and cached, for short calls from Python with ints, bytes and records.

    The signature comes from the annotations. Numba's own dispatch adds 33% to a move from Python.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self._dispatcher = _cached(_jit(function), function)

    @cached_property
    def native(self) -> Callable[P, R]:
        """The machine code's own entry, for the hottest callers."""
        if IS_PLAIN_PYTHON:
            return self.function
        return cast(Callable[P, R], self._dispatcher.compile(_argument_types(self.function)))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.native(*args, **kwargs)


direct = DirectFunction


class SharedFunction:
    """A large function from records to an int, which compiled code calls by its address.

    Numba optimises a helper again inside each caller, which adds 17% to a first start.
    """

    def __init__(self, function: Callable[..., int]) -> None:
        self.function = function
        signature = _argument_types(function), types.int64
        self._code = _cached(cast(Any, CFunc)(function, signature, {}, dict(_OPTIONS)), function)

    @cached_property
    def address(self) -> int:
        if IS_PLAIN_PYTHON:
            _plain_functions[id(self)] = self.function
            return id(self)
        self._code.compile()
        return int(self._code.address)


_plain_functions: dict[int, Callable[..., int]] = {}


def _call_shared(context: Any, address: Any, *records: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = cgutils.unpack_tuple(builder, args[1])
        kind = ir.FunctionType(args[0].type, [pointer.type for pointer in pointers])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), pointers)

    return types.int64(types.int64, types.StarArgTuple.from_types(records)), emit


@compiled_as(_call_shared)
def call_shared(address: int, *records: object) -> int:
    return _plain_functions[address](*records)
