"""`lead` and `lead serve`."""

from pathlib import Path
from typing import Annotated

import typer

from lead.cli.options import Rollouts

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8282

Host = Annotated[
    str, typer.Option(help="Where to listen. 0.0.0.0 lets in everyone on your network.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Keep the database here, not in your data folder."),
]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", metavar="FILE.py:CLASS", help="Offer your own bot as an opponent."),
]


def launch(
    context: typer.Context,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data: Data = None,
    bots: Bots = None,
) -> None:
    """With no command, serve on this computer and open the browser."""
    if context.invoked_subcommand is None:
        from lead.cli.hosting import Hosting, host_tables

        host_tables(Hosting(host, port, data, bots or [], open_browser=True))
    elif (host, port, data) != (DEFAULT_HOST, DEFAULT_PORT, None) or bots:
        context.fail(f"Put the options after `{context.invoked_subcommand}`.")


def serve(
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data: Data = None,
    bots: Bots = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that people use, behind a proxy.")
    ] = None,
    proxies: Annotated[
        list[str] | None,
        typer.Option("--proxy", metavar="ADDRESS", help="Trust this proxy's X-Forwarded-For."),
    ] = None,
    network_address: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="This computer on your network, if Lead picks wrong."),
    ] = None,
    rollouts: Rollouts = None,
    pace: Annotated[
        float,
        typer.Option(min=0, max=10, help="Scale the bots' delays and the pause after a trick."),
    ] = 1,
    idle_seconds: Annotated[
        float | None,
        typer.Option(min=0, help="When a bot may take over from a player who does not move."),
    ] = None,
) -> None:
    """Serve tables, without opening a browser."""
    from lead.cli.hosting import Hosting, host_tables

    host_tables(
        Hosting(
            host,
            port,
            data,
            bots or [],
            public_url=public_url,
            proxies=proxies or [],
            network_address=network_address,
            rollouts=rollouts,
            pace=pace,
            idle_seconds=idle_seconds,
        )
    )


def backup(
    file: Annotated[Path, typer.Argument(help="A new file for the copy.")], data: Data = None
) -> None:
    """Copy the server's database, safely, even while it runs."""
    from lead.cli.hosting import back_up_to

    back_up_to(file, data)
