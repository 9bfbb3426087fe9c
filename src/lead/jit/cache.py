"""Machine code on disk, under a key made of all that went into it.

Numba's own cache misses a change in another file, lets read and write errors through, and falls
back to the source tree. Here a damaged file is a miss, and a failed save is ignored.
"""

import dis
import hashlib
import marshal
import pickle
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from lead.folders import cache_folder
from lead.jit.records import Record

_SETTINGS = {name: vars(numba.config)[name] for name in ("BOUNDSCHECK", "OPT")}
_TOOLS = f"{sys.version} {numba.__version__} {llvmlite.__version__} {np.__version__} {_SETTINGS}"
_THIS_PACKAGE = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class CodeCache(caching.NullCache):
    """One function's files: one for each signature and processor."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def has_code(self) -> bool:
        return any(cache_folder().glob(f"{self._stem()}-*"))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            content = self._path(sig, target_context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
        if checksum != hashlib.sha256(code).digest():
            return None
        return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # Addresses that hold only in this process.
            return
        code = serialize.dumps(cres._reduce())  # type: ignore[no-untyped-call]
        path = self._path(sig, cres.codegen)
        draft = path.with_name(f"{secrets.token_hex(8)}.draft")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(hashlib.sha256(code).digest() + code)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _stem(self) -> str:
        parts = _TOOLS.encode(), _THIS_PACKAGE, *_function_parts(self._function, set())
        return f"{self._function.__name__}-{_digest(*parts)}"

    def _path(self, signature: Any, codegen: Any) -> Path:
        target = _digest(f"{signature} {codegen.magic_tuple()}".encode())
        return cache_folder() / f"{self._stem()}-{target}.nbc"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _function_parts(function: Any, seen: set[object]) -> Iterator[bytes]:
    """A function that Numba compiles, with each global that it names, as it is now."""
    yield f"{function.__module__}.{function.__qualname__}".encode()
    if function not in seen:
        seen.add(function)
        yield from _parts(function, seen)
        for value in _globals_of(function.__code__, function.__globals__):
            yield from _parts(value, seen)


def _globals_of(code: CodeType, space: dict[str, Any]) -> Iterator[Any]:
    for first, *attributes in _dotted_names(code):
        value = space.get(first)  # Builtins go with the version of Python.
        while attributes and isinstance(value, ModuleType):
            value = getattr(value, attributes.pop(0))
        yield value


@cache
def _dotted_names(code: CodeType) -> list[list[str]]:
    """Each global that some code loads, followed by the attributes that it takes of it."""
    names: list[list[str]] = []
    name: list[str] = []
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            names.append(name := [step.argval])
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            name.append(step.argval)
        elif isinstance(step.argval, CodeType):
            names += _dotted_names(step.argval)
        elif step.opname != "EXTENDED_ARG":
            name = []
    return names


def _parts(value: Any, seen: set[object]) -> Iterator[bytes]:
    if hasattr(value, "py_func"):  # Another compiled function.
        yield repr(value.targetoptions).encode()
        yield from _function_parts(value.py_func, seen)
    elif hasattr(value, "_defn"):  # An intrinsic.
        yield from _parts(value._defn, seen)
    elif isinstance(value, FunctionType):
        placeless = value.__code__.replace(co_filename="", co_firstlineno=1, co_linetable=b"")
        yield marshal.dumps(placeless, 2)  # Later formats vary with reference counts.
        for part in value.__defaults__, *(cell.cell_contents for cell in value.__closure__ or ()):
            yield from _parts(part, seen)
    elif isinstance(value, type) and issubclass(value, Record):
        yield str(value.dtype()).encode()
    elif isinstance(value, type):  # Pickle would give only the name of a named tuple or an enum.
        members = ("__qualname__", "_fields", "_field_defaults", "__members__")
        yield repr([getattr(value, name, None) for name in members]).encode()
    else:
        yield pickle.dumps(value)
