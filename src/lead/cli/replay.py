"""`lead replay`."""

from typing import Annotated

import typer

from lead.cli.options import Ascii, DealNumber, Record


def replay(
    file: Record,
    deal: DealNumber = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    plain: Ascii = False,
) -> None:
    """Check a record, and show its deals and scores. An unfinished deal's hands stay hidden."""
    from lead.cli.terminal.console import open_console
    from lead.cli.terminal.replaying import chosen_deals, open_record, show_json, show_match

    console = open_console(plain)
    match = open_record(file)
    show = show_json if as_json else show_match
    show(console, match, chosen_deals(match, deal))
