"""Output for a file or a console whose encoding lacks some of Lead's signs or a name's letters."""

import codecs
import io
import sys
import unicodedata

_LOOKALIKE = "lead-lookalike"
_SIGNS = dict(
    zip("♠♥♦♣†•·−–—─━▌›→…▁▂▃▄▅▆▇█µ×‘’“”", "SHDC**|-----|>>._.,:-=*#ux''\"\"", strict=True)
)
_SIGNS["±"] = "+/-"


def fit_output(ascii_only: bool = False) -> None:
    """From now on, whatever the standard streams cannot encode is written as a lookalike."""
    codecs.register_error(_LOOKALIKE, _lookalikes)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors=_LOOKALIKE)


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_lookalike, error.object[error.start : error.end])), error.end


def _lookalike(character: str) -> str:
    """As wide as the original, so that columns hold."""
    from rich.cells import cell_len

    bare = _SIGNS.get(character) or unicodedata.normalize("NFD", character)[0]
    return bare if bare.isascii() else "?" * cell_len(character)
