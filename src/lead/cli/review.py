"""`lead review`."""

from typing import Annotated

import typer

from lead.cli.options import Ascii, DealNumber, Record, Rollouts


def review(
    file: Record,
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Whose decisions to judge; may be repeated.",
            show_default="the people",
        ),
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Judge the bots too.")] = False,
    deal: DealNumber = None,
    rollouts: Rollouts = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the marks as one JSON object, for scripts.")
    ] = False,
    plain: Ascii = False,
) -> None:
    """Go through a record's finished deals, and mark the decisions that cost points."""
    from lead.cli.terminal.console import open_console
    from lead.cli.terminal.replaying import chosen_deals, open_record
    from lead.cli.terminal.reviewing import chosen_seats, show_marks, show_review

    console = open_console(plain)
    match = open_record(file)
    seats = chosen_seats(match, player or [], everyone)
    show = show_marks if as_json else show_review
    show(console, match, chosen_deals(match, deal), seats, rollouts)
