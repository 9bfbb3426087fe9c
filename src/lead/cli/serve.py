"""`lead` and `lead serve`. Each option of theirs can also be given in the environment."""

from pathlib import Path
from typing import Annotated

import typer

from lead.bots import MAX_ROLLOUTS

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8282

Host = Annotated[
    str,
    typer.Option(
        envvar="LEAD_HOST", help="Where to listen. 0.0.0.0 lets in everyone on your network."
    ),
]
Port = Annotated[
    int, typer.Option(envvar="LEAD_PORT", min=0, max=65535, help="0 picks a free one.")
]
Data = Annotated[
    Path | None,
    typer.Option(
        envvar="LEAD_DATA", metavar="DIR", help="Keep the database here, not in your data folder."
    ),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot", envvar="LEAD_BOT", metavar="FILE.py:CLASS", help="Offer your own bot as a level."
    ),
]


def launch(
    context: typer.Context,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data: Data = None,
    bots: Bots = None,
) -> None:
    """With no command, serve on this computer and open the browser."""
    sources = (context.get_parameter_source(name) for name in context.params)
    if context.invoked_subcommand is None:
        from lead.cli.hosting import Hosting, host_tables

        host_tables(Hosting(host, port, data, bots or [], open_browser=True))
    elif any(source and source.name == "COMMANDLINE" for source in sources):
        context.fail(f"Put the options after `{context.invoked_subcommand}`.")


def serve(
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data: Data = None,
    bots: Bots = None,
    tunnel: Annotated[
        bool,
        typer.Option(
            "--tunnel", envvar="LEAD_TUNNEL", help="Let invited friends in from anywhere."
        ),
    ] = False,
    tunnel_program: Annotated[
        str | None,
        typer.Option(
            envvar="LEAD_TUNNEL_PROGRAM",
            metavar="NAME",
            help="Tunnel with this: tailscale or cloudflared.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="LEAD_PUBLIC_URL",
            metavar="URL",
            help="The address that people use, behind a proxy.",
        ),
    ] = None,
    proxies: Annotated[
        list[str] | None,
        typer.Option(
            "--proxy",
            envvar="LEAD_PROXY",
            metavar="ADDRESS",
            help="Trust this proxy's X-Forwarded-For.",
        ),
    ] = None,
    network_address: Annotated[
        str | None,
        typer.Option(
            envvar="LEAD_NETWORK_ADDRESS",
            metavar="ADDRESS",
            help="This computer on your network, if Lead picks wrong.",
        ),
    ] = None,
    rollouts: Annotated[
        int | None,
        typer.Option(
            envvar="LEAD_ROLLOUTS",
            min=1,
            max=MAX_ROLLOUTS,
            metavar="N",
            help="The most work that an expert does for a move.",
        ),
    ] = None,
    pace: Annotated[
        float,
        typer.Option(
            envvar="LEAD_PACE",
            min=0,
            max=10,
            help="Scale the bots' delays and the pause after a trick.",
        ),
    ] = 1,
    idle_seconds: Annotated[
        float | None,
        typer.Option(
            envvar="LEAD_IDLE_SECONDS",
            min=0,
            help="When a bot may take over from a player who does not move.",
        ),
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
            tunnel=tunnel,
            tunnel_program=tunnel_program,
        )
    )


def backup(
    file: Annotated[Path, typer.Argument(help="A new file for the copy.")], data: Data = None
) -> None:
    """Copy the server's database, safely, even while it runs."""
    from lead.cli.hosting import back_up_to

    back_up_to(file, data)
