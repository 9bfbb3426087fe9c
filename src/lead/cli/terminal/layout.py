"""The width and the tables that all screens share."""

from rich.table import Column, Table

from lead.cli.terminal.cards import DIM

WIDTH = 78


def plain_table(*columns: str | Column) -> Table:
    return Table(*columns, box=None, header_style=DIM, pad_edge=False)


def name_column() -> Column:
    return Column("Player", overflow="fold", max_width=22)
