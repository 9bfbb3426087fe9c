"""Operations that are written twice: in plain Python, and as the instructions that replace it."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numba.extending
import numpy as np
from numba.core import cgutils as _cgutils
from numba.core import types as _types

F = TypeVar("F", bound=Callable[..., Any])

# Numba's stubs leave out much of what these have.
cgutils: Any = _cgutils
extending: Any = numba.extending
types: Any = _types

IS_PLAIN_PYTHON = bool(vars(numba.config)["DISABLE_JIT"])


def compiled_as(typer: Callable[..., Any]) -> Callable[[F], F]:
    """Replace a function by a Numba intrinsic, unless `NUMBA_DISABLE_JIT` is set.

    `typer` takes the arguments' types, and returns a signature and a function that emits the code.
    """
    return lambda plain: (
        plain if IS_PLAIN_PYTHON else extending.intrinsic(prefer_literal=True)(typer)
    )


def require(holds: bool, fault: str) -> None:
    """Stop compiling. Nothing checks an intrinsic's reads and writes once it runs."""
    if not holds:
        raise numba.TypingError(fault)


def row_address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    """A row of a record's array, counting through all its dimensions but the last.

    Intrinsics take an array and an index, since Numba forgets the size of a row taken on its own.
    A flat array has only row 0.
    """
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, index.type(math.prod(kind.shape[:-1])))
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(data, [builder.mul(index, index.type(kind.shape[-1]))])


def plain_row(array: Any, index: int) -> Any:
    rows = np.ctypeslib.as_array(array)
    return rows.reshape(-1, rows.shape[-1])[index]
