"""Output that suits any terminal or pipe, and in which a player's text stays text."""

import codecs
import io
import sys
import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.console import Console

_STAND_IN = "lead-stand-in"
_LOOKALIKES = dict(zip("♠♥♦♣†•·−─━▌›→…▁▂▃▄▅▆▇█", "SHDC**|---|>>._.,:-=*#", strict=True))


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """ASCII for what the console cannot print, as wide as the original so that columns hold."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_lookalike, error.object[error.start : error.end])), error.end


def _lookalike(character: str) -> str:
    bare = _LOOKALIKES.get(character) or unicodedata.normalize("NFD", character)[0]
    return bare if bare.isascii() else "?" * cell_len(character)


codecs.register_error(_STAND_IN, _stand_in)


def open_console(ascii_only: bool = False) -> Console:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else None, errors=_STAND_IN)
    return Console(markup=False, emoji=False, highlight=False)


def announce_compiling(package: str) -> bool:
    """If a package has never been compiled on this computer, says why there will be a wait."""
    from lead.rules.compiling import is_cached

    if is_cached(package):
        return False
    _say_once("First run: compiling Lead for this computer. Later starts are quick.")
    return True


@cache
def _say_once(line: str) -> None:
    print(line, file=sys.stderr)
