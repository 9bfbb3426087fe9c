"""Output that suits any terminal or pipe, and in which a player's text stays text."""

import sys
from functools import cache
from typing import Literal

from rich.console import Console

from lead.bots import bots_are_compiled
from lead.cli.encoding import fit_output


def open_console(ascii_only: bool = False) -> Console:
    fit_output(ascii_only)
    return Console(markup=False, emoji=False, highlight=False)


def announce_compiling(package: Literal["rules", "bots"]) -> bool:
    """If a package has never been compiled on this computer, says why there will be a wait."""
    from lead.rules.warming import rules_are_compiled

    if bots_are_compiled() if package == "bots" else rules_are_compiled():
        return False
    _say_once("First run: compiling Lead for this computer. Later starts are quick.")
    return True


@cache
def _say_once(line: str) -> None:
    print(line, file=sys.stderr)
