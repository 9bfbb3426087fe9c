"""`lead play`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from lead.cli.exits import fail
from lead.cli.options import Ascii, Rollouts


def play(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="With --resume: which match.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="Seats at the table, 3 to 6.", show_default="4")
    ] = None,
    variant: Annotated[
        str | None,
        Option(
            metavar="V",
            help="separate (the partner changes no score), team or original.",
            show_default="separate",
        ),
    ] = None,
    target: Annotated[
        int | None, Option(metavar="T", help="The score that wins.", show_default="30")
    ] = None,
    level: Annotated[
        str | None, Option(metavar="L", help="easy, medium or expert.", show_default="expert")
    ] = None,
    bot: Annotated[
        str | None, Option(metavar="FILE.py:CLASS", help="Play against a bot of your own.")
    ] = None,
    humans: Annotated[
        int | None,
        Option(metavar="N", help="People at this keyboard; 0 watches the bots.", show_default="1"),
    ] = None,
    name: Annotated[
        list[str] | None, Option(metavar="TEXT", help="A person's name; give it once for each.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="Repeat the same cards and the same bots' moves.")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Carry on with the latest unfinished match, or with FILE.")
    ] = False,
    deals: Annotated[
        int | None, Option(min=1, metavar="N", help="Save and stop after this many deals.")
    ] = None,
    auto: Annotated[
        bool, Option("--auto", help="Play your card for you when only one is legal.")
    ] = False,
    pace: Annotated[
        float, Option(min=0, max=10, metavar="X", help="Scales the bots' pauses; 0 removes them.")
    ] = 1,
    rollouts: Rollouts = None,
    move_seconds: Annotated[
        float, Option(metavar="S", help="The longest that your own bot may take over a move.")
    ] = 10,
    plain: Ascii = False,
) -> None:
    """Play a match in this terminal."""
    from lead.cli.terminal.console import open_console
    from lead.cli.terminal.seating import PlayOptions
    from lead.cli.terminal.start import start
    from lead.rules.options import Rules

    table = {"players": players, "variant": variant, "target": target}
    given: dict[str, Any] = {key: value for key, value in table.items() if value is not None}
    try:
        rules = Rules(**given) if given else None
    except ValueError as error:
        fail(error)
    options = PlayOptions(
        rules=rules,
        humans=humans,
        names=name,
        level=level,
        bot=bot,
        seed=seed,
        resume=resume,
        file=file,
        deals=deals,
        auto=auto,
        pace=pace,
        rollouts=rollouts,
        move_seconds=move_seconds,
    )
    start(open_console(plain), options)
