"""The commands. Each imports its machinery only when it runs, so that `--help` is quick."""

import typer

from lead.cli.arena import arena

app = typer.Typer(
    help="Lead, a trick-taking card game for 3 to 6 players.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(arena)


def main() -> None:
    app(prog_name="lead")
