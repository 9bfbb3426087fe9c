"""Starting a server from the command line, or finding that one already runs."""

import logging
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_network
from pathlib import Path

import segno
import typer

from lead import bots
from lead.bots.asking import CheckedBot, MoveFailure
from lead.bots.isolation import BotProcess
from lead.bots.loading import load_bot
from lead.cli.exits import printable, stop
from lead.folders import data_folder
from lead.players.host import opening_link
from lead.rules.names import is_among
from lead.storage.database import Database, FolderInUse
from lead.storage.files import UnusableDatabase, back_up
from lead.web import network
from lead.web.site import Site, read_public_url
from lead.web.tunnel.programs import PROGRAMS, Program, install_command, installed_programs

# Where a running server leaves its addresses, for a second `lead` to open.
ADDRESS_FILE = "address.txt"
ADDRESS_PATIENCE = 3.0
LAST_SHARED_FILE = "shared.txt"


@dataclass(frozen=True)
class Hosting:
    host: str
    port: int
    data: Path | None
    bots: Sequence[str]
    open_browser: bool = False
    public_url: str | None = None
    proxies: Sequence[str] = ()
    network_address: str | None = None
    rollouts: int | None = None
    pace: float = 1
    idle_seconds: float | None = None
    tunnel: bool = False
    tunnel_program: str | None = None


def host_tables(options: Hosting) -> None:
    folder = _folder(options.data)
    _end_in_order()
    try:
        public_url = options.public_url and read_public_url(options.public_url)
        _check_addresses(options)
        program = _tunnel_program(options)
        guests = _guests(options.bots)
        database = Database(folder)
    except FolderInUse:
        _point_to_running(folder, options)
        return
    except (ValueError, MoveFailure, UnusableDatabase) as error:
        stop(error)
    note = folder / ADDRESS_FILE
    with closing(database):
        note.unlink(missing_ok=True)
        try:
            listener = network.listen(options.host.strip(), options.port)
        except network.CannotListen as error:
            stop(error)
        port = listener.getsockname()[1]
        last_shared = folder / LAST_SHARED_FILE
        site = Site(options.host.strip(), port, public_url, options.network_address, last_shared)
        with suppress(OSError):  # A full disk must not keep people from their stored matches.
            urls = filter(None, (site.local_url, public_url))
            note.write_text("\n".join(f"{url}/" for url in urls), encoding="utf-8")

        # These import Numba, which a second `lead` has no need to wait for.
        from lead.tables.bot_pool import BotPool
        from lead.tables.registry import TableRegistry
        from lead.tables.timing import IDLE_AFTER, Pacing
        from lead.web.server import Reach, run

        # Warnings are about other people's bad requests, with which they could fill the log.
        logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(levelname)s %(message)s")
        bot_pool = BotPool(guests, options.rollouts or bots.DEFAULT_ROLLOUTS)
        idle_after = IDLE_AFTER if options.idle_seconds is None else options.idle_seconds
        registry = TableRegistry(database, bot_pool, Pacing(options.pace, idle_after))
        reach = Reach(listener, [ip_network(proxy) for proxy in options.proxies], program)
        default_level = next(iter(guests), bots.DEFAULT_LEVEL)
        announce = partial(_announce, site, options, program)
        run(registry, site, reach, default_level, announce, _report)


def back_up_to(file: Path, data: Path | None) -> None:
    _end_in_order()
    try:
        back_up(_folder(data), file.expanduser())
    except UnusableDatabase as error:
        stop(error)
    typer.echo(f"Copied the database to {file}.")


def _end_in_order() -> None:
    """Every request to stop becomes Ctrl-C, so that files are closed and drafts removed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        closed_terminal = signal.SIGBREAK
    else:
        closed_terminal = signal.SIGHUP
    if signal.getsignal(closed_terminal) is not signal.SIG_IGN:  # As it is under `nohup`.
        signal.signal(closed_terminal, lambda *_: signal.raise_signal(signal.SIGTERM))


def _folder(data: Path | None) -> Path:
    return data.expanduser() if data else data_folder()


def _check_addresses(options: Hosting) -> None:
    if not options.host.strip():  # The system would listen everywhere.
        raise ValueError("--host must be an address or a name, and this one is empty.")
    own = options.network_address
    # Invitations carry it, and the server would not answer to a name.
    if own is not None and (not network.as_address(own) or network.is_wildcard(own)):
        raise ValueError(f"--network-address must be an address such as 192.168.1.5, not {own!r}.")
    for proxy in options.proxies:
        try:
            ip_network(proxy)
        except ValueError:
            advice = "--proxy must be an address or a network, such as 127.0.0.1 or 10.0.0.0/8"
            raise ValueError(f"{advice}, not {proxy!r}.") from None


def _guests(wanted: Sequence[str]) -> dict[str, Callable[[], CheckedBot]]:
    """The makers of the host's own bots, each under a name that no other level has."""
    guests: dict[str, Callable[[], CheckedBot]] = {}
    for text in wanted:
        process = BotProcess(load_bot(text))
        process.bot().build()
        name = process.maker.name[:30]
        while is_among(name, (*bots.LEVELS, *guests)):
            name += "+"
        guests[name] = process.bot
    return guests


def _tunnel_program(options: Hosting) -> Program | None:
    wanted = options.tunnel_program
    if not (options.tunnel or wanted):
        return None
    if options.public_url:
        raise ValueError("A tunnel has an address of its own, so leave out --public-url.")
    if wanted not in (None, *(names := [kind.name for kind in PROGRAMS])):
        raise ValueError(f"--tunnel-program must be {' or '.join(names)}, not {wanted!r}.")
    for name, program in installed_programs().items():
        if wanted in (None, name):
            return program
    missing = f"{wanted} is not installed" if wanted else "A tunnel needs a program"
    raise ValueError(f"{missing}. To install Cloudflare's, which is free:\n  {install_command()}")


def _report(text: str) -> None:
    with suppress(OSError):  # The terminal has been closed.
        typer.echo(printable(text))


def _announce(site: Site, options: Hosting, program: Program | None) -> None:
    typer.echo(f"Lead is at {site.local_url}/")
    if site.shared_url:
        typer.echo(f"Others can join at {site.shared_url}/")
        with suppress(UnicodeEncodeError):  # Some consoles have no blocks to draw it with.
            "▀▄█".encode(sys.stdout.encoding)
            segno.make_qr(f"{site.shared_url}/").terminal(sys.stdout, border=2, compact=True)
    elif network.is_wildcard(options.host) and not site.public_url:
        typer.echo(
            "No home network was found. Name this computer's address with --network-address."
        )
    if program is not None:
        typer.echo(f"{program.traffic} {program.terms}")
    typer.echo("Press Ctrl-C to stop. Every move is saved as it is made.")
    if options.open_browser:
        link = opening_link(_folder(options.data), f"{site.local_url}/")
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _point_to_running(folder: Path, options: Hosting) -> None:
    note = folder / ADDRESS_FILE
    deadline = time.monotonic() + ADDRESS_PATIENCE
    while not note.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    if not note.exists():
        stop(f"Another Lead server is using {folder}.")
    url = note.read_text(encoding="utf-8").partition("\n")[0]
    if not options.open_browser:
        stop(f"Lead is already running at {url} with this data folder. Stop it, or use --data.")
    if options.bots or not network.is_loopback(options.host):
        stop(f"Lead is already running at {url}. Stop it first, to start it with these options.")
    typer.echo(f"Lead is already running at {url}")
    webbrowser.open(opening_link(folder, url))
