"""How Lead uses Numba: its decorators, records with named fields, and the cache."""

import ctypes
import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, NoReturn, ParamSpec, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import config, types
from numba.core.ccallback import CFunc
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from lead.folders import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

_PACKAGE = Path(__file__).parent.parent
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": True}
_SETTING_LOCK = threading.Lock()
_numba: Any = numba  # Its stubs leave out some options, and some functions.


class Record(ctypes.Structure):
    """Named fields that Python and compiled code share, declared as `Annotated[type, ctype]`.

    A record is passed by reference and has no reference count, so it costs nothing in a rollout.
    """

    @property
    def data(self) -> "Record":
        """Where Numba looks for a record's memory."""
        return self

    @classmethod
    @cache
    def dtype(cls) -> np.dtype[Any]:
        """For a NumPy array of these, whose items compiled code takes as records."""
        return _flattened(np.dtype(cls))


RecordClass = TypeVar("RecordClass", bound=type[Record])


def record(cls: RecordClass) -> RecordClass:
    """Lay out a `Record` from its annotations."""
    hints = get_type_hints(cls, include_extras=True)
    cls._fields_ = [(name, hint.__metadata__[0]) for name, hint in hints.items()]
    return cls


@cache
def numba_type(cls: type) -> Any:
    if issubclass(cls, Record):
        return numba.from_dtype(cls.dtype())
    return _numba.typeof(cls())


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


typeof_impl.register(Record, lambda value, _: numba_type(value.__class__))


@cache
def _cache_for(folder: Path) -> Path:
    """Numba notices changes only in a function's own file, so key on all that it can call."""
    rules = _PACKAGE / "rules"
    folders = [rules] if folder == rules else [rules, _PACKAGE / "bots", folder]
    key = hashlib.sha256(f"{numba.__version__} {os.getenv('NUMBA_BOUNDSCHECK')}".encode())
    for source in sorted({path for each in folders for path in each.glob("*.py")}):
        key.update(source.read_bytes())
    return cache_folder() / key.hexdigest()[:16]


def is_cached(package: str) -> bool:
    """Whether code of one of our packages has been compiled before, so that it starts quickly."""
    return any(_cache_for(_PACKAGE / package).glob("*/*.nbc"))


def _cached(code: Any, function: Callable[..., Any]) -> Any:
    # Numba reads its setting only here, so other code in the process keeps its own folder.
    with _SETTING_LOCK:
        theirs = vars(config)["CACHE_DIR"]
        vars(config)["CACHE_DIR"] = str(_cache_for(Path(function.__code__.co_filename).parent))
        with suppress(RuntimeError):  # No folder is writable: compile on each run.
            code.enable_caching()
        vars(config)["CACHE_DIR"] = theirs
    return code


def _jit(function: Callable[..., Any], **options: bool) -> Any:
    return _numba.njit(no_cfunc_wrapper=True, **_OPTIONS, **options)(function)


def _argument_types(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function)
    return tuple(numba_type(hint) for name, hint in hints.items() if name != "return")


class _Helper(CPUDispatcher):
    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("A helper can be called only from compiled code")

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile once for all ints, not again for each width and each literal."""
        widened = [types.int64 if isinstance(arg, types.Integer) else arg for arg in args]
        return cast(Any, super()).get_call_template(widened, kws)


def _inner(function: Callable[P, R], inline: bool) -> Callable[P, R]:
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
    return cast(Callable[P, R], _cached(_jit(function, nogil=True), function))


class Direct(Generic[P, R]):
    """Compiled and cached, for short calls from Python with ints, bytes and records.

    The signature comes from the annotations, which spares Numba's dispatch on every call.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._dispatcher = _cached(_jit(function), function)

    @cached_property
    def native(self) -> Callable[P, R]:
        """The machine code's own entry, for the hottest callers."""
        return cast(Callable[P, R], self._dispatcher.compile(_argument_types(self._function)))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.native(*args, **kwargs)


class Shared:
    """A large function from records to an int, which compiled code calls by its address.

    Numba optimises a helper again inside each caller, and that took seconds of the first start.
    """

    def __init__(self, function: Callable[..., int]) -> None:
        signature = _argument_types(function), _numba.int64
        self._code = _cached(cast(Any, CFunc)(function, signature, {}, dict(_OPTIONS)), function)

    @cached_property
    def address(self) -> int:
        self._code.compile()
        return int(self._code.address)


direct = Direct
