"""Telling apart the names at one table, and naming those who bring none."""

import unicodedata
from collections.abc import Iterable

NAMELESS = "You"
"""The name of a lone person who gave none."""

_BOT_NAMES = ("Silver", "Copper", "Tin", "Zinc", "Nickel", "Iron")


def is_same_name(name: str, other: str) -> bool:
    """Whatever their case, how their accents were typed, and any marks that nobody sees."""
    return _as_read(name) == _as_read(other)


def is_among(name: str, others: Iterable[str]) -> bool:
    return any(is_same_name(name, other) for other in others)


def free_bot_names(taken: Iterable[str]) -> list[str]:
    read = set(map(_as_read, taken))
    return [name for name in _BOT_NAMES if _as_read(name) not in read]


def _as_read(name: str) -> str:
    visible = "".join(each for each in name if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
