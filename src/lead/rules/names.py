"""Players' names."""

import re
import unicodedata

from lead.rules.errors import quoted

MAX_NAME_LENGTH = 40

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
        raise ValueError("A name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name has at most {MAX_NAME_LENGTH} characters, not {len(name):,}")
    if _CONTROLS.search(name):
        raise ValueError(f"A name cannot have control characters, as {quoted(name)} does")
    return name
