"""Run a contest from the command line: the progress bar, Ctrl-C and failures."""

import json
import tempfile
from contextlib import closing

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from lead.cli.arena_report import headline, print_report
from lead.cli.exits import INTERRUPTED, REFUSED, stop
from lead.lab.arena import ArenaError, BotFailure, Contest, Result, progress


def run(
    contest: Contest,
    typed: tuple[str, str],
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """`typed` has the two bots as the command line gave them."""
    result, problem = Result(contest), None
    try:
        with _progress_bar() as bar, closing(progress(contest, workers, cluster)) as results:
            task = bar.add_task(contest.unit.capitalize(), total=contest.count)
            estimated = 0
            for result in results:
                bar.update(task, completed=result.played)
                # An estimate reads every deal's result, so it is renewed less and less often.
                if result.played > estimated * 1.05:
                    bar.update(task, description=headline(result))
                    estimated = result.played
    except KeyboardInterrupt:
        pass
    except BotFailure as failure:
        problem = _account_of(failure, typed[failure.is_rival], contest)
    except ArenaError as error:
        problem = str(error)
    except (ValueError, ModuleNotFoundError) as error:
        stop(error, REFUSED)

    if as_json:
        typer.echo(json.dumps(result.summary() | ({"error": problem} if problem else {}), indent=2))
    elif result.played or not problem:
        print_report(result)
    if problem:
        stop(problem)
    if not result.is_complete:
        raise typer.Exit(INTERRUPTED)


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.is_terminal,
    )


def _account_of(failure: BotFailure, typed: str, contest: Contest) -> str:
    """Saves the record, and says how to make the bot fail again."""
    account = f"{failure.trace}{failure}\n"
    try:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="lead-failure-", suffix=".toml", delete=False
        ) as file:
            file.write(failure.record)
    except OSError as error:
        return f"{account}Its record, which cannot be saved ({error}):\n\n{failure.record}"
    rollouts = (contest.rival if failure.is_rival else contest.bot).rollouts
    arguments = f"seed={failure.seed}" + (f", rollouts={rollouts}" if rollouts else "")
    in_match = ", in_match=True" if contest.plays_matches else ""
    return (
        f"{account}The record up to that move is in {file.name}\n"
        "To see it happen again, in Python:\n\n"
        "    from lead.bots.loading import load_bot\n"
        "    from lead.lab.arena import reproduce\n"
        f"    bot = load_bot({typed!r}).make({arguments})\n"
        f"    reproduce({file.name!r}, bot{in_match})"
    )
