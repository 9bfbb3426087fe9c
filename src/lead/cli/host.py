"""`lead host`."""

import typer

from lead.cli.exits import stop
from lead.cli.serve import Data
from lead.folders import data_folder


def host(data: Data = None) -> None:
    """Print a link that makes a browser the host of the running server."""
    import filelock

    from lead.cli.hosting import ADDRESS_FILE
    from lead.players.host import TOKEN_MINUTES, host_link, new_host_token

    folder = data.expanduser() if data else data_folder()
    not_running = f"No Lead server is using {folder}. Start one, or name its folder with --data."
    try:
        urls = (folder / ADDRESS_FILE).read_text(encoding="utf-8").split()
        with filelock.FileLock(folder / "lead.lock", blocking=False):
            stop(not_running)
    except filelock.Timeout:
        pass
    except FileNotFoundError:
        stop(not_running)
    except OSError as error:
        stop(f"Cannot use {folder}: {error.strerror}. Run this as the server's own user.")
    try:
        token = new_host_token(folder)
    except OSError as error:
        stop(f"Cannot write to {folder}: {error.strerror}.")
    typer.echo(f"To be the host, open this within {TOKEN_MINUTES} minutes. It works once.")
    typer.echo("\nor ".join(host_link(url, token) for url in urls))
