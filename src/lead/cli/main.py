"""The commands. Each imports its machinery only when it runs, so that `--help` is quick."""

import gc

import typer

from lead.cli.arena import arena
from lead.cli.encoding import fit_output
from lead.cli.host import host
from lead.cli.play import play
from lead.cli.replay import replay
from lead.cli.review import review
from lead.cli.rules import rules
from lead.cli.serve import backup, launch, serve

app = typer.Typer(
    help="Lead, a trick-taking card game for 3 to 6 players.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play)
app.command()(rules)
app.command()(replay)
app.command()(review)
app.command()(arena)
app.callback(invoke_without_command=True)(launch)
app.command()(serve)
app.command()(host)
app.command()(backup)


def main() -> None:
    fit_output()
    try:
        app(prog_name="lead")
    finally:
        # Python would otherwise spend a third of a short command looking Numba over for garbage.
        gc.freeze()
