"""What Lead refuses, and the check of a whole-number argument."""

import operator
import reprlib
from typing import Any

from lead.phrases import _


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The game is unchanged."""


class UnreadableMove(IllegalMove):
    """Text or a number that is no move at all."""


class RecordError(ValueError):
    """A record that cannot be read or written."""


class HandError(ValueError):
    """A hand that cannot be dealt. It keeps the seat, so that a record can name the player."""

    def __init__(self, seat: int, cause: str) -> None:
        super().__init__(seat, cause)
        self.seat, self.cause = seat, cause

    def __str__(self) -> str:
        return f"The hand of seat {self.seat}: {self.cause}"


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    return reprlib.repr(value)


def whole_number(value: Any, what: str, least: int, most: int) -> int:
    """`value` as a plain int, or an error that names `what` and its range."""
    if type(value) is int and least <= value <= most:
        return value
    # Translators: {what} is the name of a value, such as "The target", of any gender or number.
    message = _("{what} must be a whole number from {least:,} to {most:,}, not {value}").format(
        what=what, least=least, most=most, value=quoted(value)
    )
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(message)
    if not least <= value <= most:
        raise ValueError(message)
    return operator.index(value)
