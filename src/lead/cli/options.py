"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from lead.bots import MAX_ROLLOUTS

Record = Annotated[Path, typer.Argument(metavar="FILE", help="The record of a match.")]
DealNumber = Annotated[
    int | None, typer.Option("--deal", min=1, metavar="N", help="Only this deal, counting from 1.")
]
Ascii = Annotated[
    bool, typer.Option("--ascii", help="Write plain ASCII, with letters for the suit symbols.")
]
Rollouts = Annotated[
    int | None,
    typer.Option(
        min=1, max=MAX_ROLLOUTS, metavar="N", help="The expert's work on a move: fewer is quicker."
    ),
]
