"""What Lead refuses, and the check of a whole-number argument."""

import operator
import reprlib
from typing import Any


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The game is unchanged."""


class UnreadableMove(IllegalMove):
    """Text or a number that is no move at all."""


class RecordError(ValueError):
    """A record that cannot be read or written."""


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    return reprlib.repr(value)


def whole_number(value: Any, what: str, least: int, most: int) -> int:
    """`value` as a plain int, or an error that names `what` and its range."""
    if type(value) is int and least <= value <= most:
        return value
    message = f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}"
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(message)
    if not least <= value <= most:
        raise ValueError(message)
    return operator.index(value)
