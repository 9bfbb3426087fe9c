"""`lead arena`."""

from typing import Annotated

import typer

_BOTS = "easy, medium, expert, random, timid, ismcts, file.py:Class or module:Class"


def arena(
    bot: Annotated[str, typer.Argument(help=f"The bot to measure: {_BOTS}.")],
    rival: Annotated[str, typer.Argument(help="The bot in each of the other seats.")],
    players: Annotated[int, typer.Option(help="Seats at the table, 3 to 6.")] = 4,
    variant: Annotated[str, typer.Option(help="separate, team or original.")] = "separate",
    deals: Annotated[
        int | None,
        typer.Option(help="Deals, each played with the bot in every seat.", show_default="100"),
    ] = None,
    matches: Annotated[int | None, typer.Option(help="Play whole matches instead.")] = None,
    target: Annotated[int, typer.Option(help="The score that wins a match.")] = 30,
    max_deals: Annotated[
        int, typer.Option(help="Give a match up as unfinished after this many deals.")
    ] = 200,
    seed: Annotated[int | None, typer.Option(help="Repeat a run: the same cards and luck.")] = None,
    rollouts: Annotated[
        int | None, typer.Option(help="How much the bot searches for a move.")
    ] = None,
    rival_rollouts: Annotated[
        int | None, typer.Option(help="How much each rival searches for a move.")
    ] = None,
    move_seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="A bot that takes longer over a move fails the run."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to play on.", show_default="one a core")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at ADDRESS.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure one bot against a table of another."""
    import sys
    from contextlib import redirect_stdout

    from lead.cli.arena_run import run
    from lead.cli.exits import REFUSED, stop
    from lead.lab.arena import Contest
    from lead.rules.options import Rules

    try:
        with redirect_stdout(sys.stderr):  # A bot's file may print as it loads.
            contest = Contest(
                bot,
                rival,
                Rules(players, variant, target),
                deals=deals,
                matches=matches,
                max_deals=max_deals,
                seed=seed,
                rollouts=rollouts,
                rival_rollouts=rival_rollouts,
                move_seconds=move_seconds,
            )
    except ValueError as error:
        stop(error, REFUSED)
    for given, entrant in ((rollouts, contest.bot), (rival_rollouts, contest.rival)):
        if given is not None and entrant.rollouts is None:
            options = "--rollouts is for the first bot, and --rival-rollouts for the second"
            stop(f"{entrant} takes no rollouts ({options})", REFUSED)
    run(contest, (bot, rival), workers, cluster, as_json)
