"""What can be typed at the prompt besides a move."""

import difflib
import re

from rich.console import Group
from rich.text import Text

from lead.cli.terminal.cards import BOLD, plain_table
from lead.rules.options import Rules
from lead.text.variants import VARIANT_LINES

COMMANDS = {
    "hint": "the expert's move, and why",
    "undo": "take back your last move in this deal",
    "claim": "take the remaining tricks, when you are sure of them all",
    "auto": "on or off: a card plays itself when it is your only legal one",
    "last": "the auction and the last trick",
    "score": "the score sheet",
    "review": "after a deal: the decisions that cost points",
    "rules": "how to play",
    "help": "this list",
    "quit": "stop; the match is saved after every move",
}
_ALIASES = {"?": "help", "exit": "quit", "scores": "score", "hints": "hint"}
_MOVES = {
    "7, pass": "in the auction",
    "H, hearts": "to name trumps",
    "QS, 10h, ace of clubs": "to call or play a card",
}


def _word(line: str) -> str:
    return re.sub(r"^[^\w?]+|(?<=.)\W+$", "", line[:100].lower())


def read_command(line: str) -> str | None:
    word = _word(line)
    return word if word in COMMANDS else _ALIASES.get(word)


def suggestion(line: str) -> str:
    """For a line that is neither a move nor a command."""
    word = _word(line)
    close = ["quit"] if word == "q" else difflib.get_close_matches(word, COMMANDS, 1, 0.7)
    return f"Did you mean {close[0]}?" if close else "Type help to see what you can type."


def help_page(rules: Rules) -> Group:
    table = plain_table("Type", "")
    for typed, meaning in (_MOVES | COMMANDS).items():
        table.add_row(Text(typed, BOLD), meaning)
    return Group(table, "", f"The variant is {rules.variant}. {VARIANT_LINES[rules.variant]}")
