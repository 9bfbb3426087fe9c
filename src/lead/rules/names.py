"""Players' names: cleaning them, telling them apart, and those of the bots."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from lead.phrases import _
from lead.rules.errors import quoted

MAX_NAME_LENGTH = 40

_BOT_NAMES = ("Silver", "Copper", "Tin", "Zinc", "Nickel", "Iron")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Pasted names often carry these, and they would reorder whatever is printed after the name.
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Letters and signs by their category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(text: str) -> str:
    """A name as typed, less stray spaces; a `ValueError` if it cannot be shown as text."""
    if not isinstance(text, str):
        raise TypeError(f"A name is text, not {quoted(text)}")
    name = " ".join(_DIRECTION_OVERRIDES.sub("", text).split())
    if all(unicodedata.category(each) in ("Cf", "Mn", "Zs") or each in _BLANKS for each in name):
        raise ValueError(_("A name cannot be empty"))
    if len(name) > MAX_NAME_LENGTH:
        problem = _("A name has at most {most} characters, not {length:,}")
        raise ValueError(problem.format(most=MAX_NAME_LENGTH, length=len(name)))
    if _CONTROLS.search(name):
        problem = _("A name cannot have control characters, as {name} does")
        raise ValueError(problem.format(name=quoted(name)))
    return name


def is_same_name(name: str, other: str) -> bool:
    """Whatever their case, how their accents were typed, and any marks that nobody sees."""
    return _as_read(name) == _as_read(other)


def is_among(name: str, others: Iterable[str]) -> bool:
    return any(is_same_name(name, other) for other in others)


def free_bot_names(taken: Iterable[str]) -> list[str]:
    read = set(map(_as_read, taken))
    return [name for name in _BOT_NAMES if _as_read(name) not in read]


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """The names, with a number after each that is repeated: `Ann (1)`, `Bo`, `Ann (2)`."""
    distinct = list(names)
    for seat, name in enumerate(names):
        if is_among(name, (*names[:seat], *names[seat + 1 :])):
            stem = name[: MAX_NAME_LENGTH - len(" (1)")]
            numbered = (f"{stem} ({number})" for number in range(1, len(names) + 1))
            distinct[seat] = next(each for each in numbered if not is_among(each, distinct))
    return tuple(distinct)


@lru_cache(128)  # A record may name its players in every deal.
def _as_read(name: str) -> str:
    visible = "".join(each for each in name if unicodedata.category(each) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
