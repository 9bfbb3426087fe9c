"""A hint, with the table of the moves that the expert weighed."""

from rich.console import Console
from rich.table import Column
from rich.text import Text

from lead.cli.terminal.cards import NOTICE, shown
from lead.cli.terminal.layout import plain_table
from lead.coach.hints import Hint
from lead.coach.words import percent, points


def show_hint(console: Console, hint: Hint) -> None:
    choices = hint.choices
    columns = {
        "Your points": [points(choice.points) for choice in choices],
        "Against the others": [points(choice.margin) for choice in choices],
        "Bid made": [_chance(choice.made) for choice in choices],
    }
    if hint.for_match:
        columns["Match won"] = [_chance(choice.match_chance) for choice in choices]
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    table = plain_table("Move", *(Column(title, justify="right") for title in columns))
    for choice, *cells in zip(choices, *columns.values(), strict=True):
        table.add_row(Text(*shown(choice.move)), *cells)
    advice, *reasons = hint.lines
    console.print(Text(advice, NOTICE), *reasons, table, sep="\n")


def _chance(chance: float | None) -> str:
    return "" if chance is None else percent(chance)
