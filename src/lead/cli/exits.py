"""How a command ends when it cannot do what was asked."""

import sys
import unicodedata
from typing import NoReturn

import typer

FAILED, REFUSED, INTERRUPTED = 1, 2, 130


def printable(text: object) -> str:
    """Text from outside, such as a file's name, with its control characters spelled out."""
    return "".join(
        repr(each)[1:-1] if unicodedata.category(each) in ("Cc", "Cs") else each
        for each in str(text)
    )


def stop(reason: object, status: int = FAILED) -> NoReturn:
    """For sentences of their own, which may run to several lines."""
    print(*map(printable, str(reason).split("\n")), sep="\n", file=sys.stderr)
    raise typer.Exit(status)


def fail(cause: object) -> NoReturn:
    """For a cause that has no full stop, as the library's errors have none."""
    stop(f"Error: {printable(cause)}")
