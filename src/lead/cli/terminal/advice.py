"""A hint, with the table of the moves that the expert weighed."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column
from rich.text import Text

from lead.cli.terminal.cards import DIM, NOTICE, in_a_row, plain_table
from lead.coach.hints import Hint
from lead.coach.words import hint_figures, hint_lines, rating_key
from lead.text.moves import move_order


def show_hint(console: Console, hint: Hint, names: Sequence[str]) -> None:
    advice = Text(f"{move_order(hint.move, hint.phase)}.", NOTICE)
    console.print(advice, *hint_lines(hint, names), *hint_figures(hint, names), sep="\n")
    if len(hint.choices) < 2:
        return
    table = plain_table(Column(), Column(justify="right"))
    table.show_header = False
    for choice in hint.choices:
        rating = format(choice.rating, ".0%" if hint.measure == "match_chance" else "+z.1f")
        table.add_row(Text.assemble(*in_a_row([choice.move, *choice.equals])), rating)
    console.print(Text(f"{rating_key(hint)}:", DIM), table, sep="\n")
