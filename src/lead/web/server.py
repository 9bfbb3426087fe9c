"""Runs the application under uvicorn, on sockets that are already listening."""

import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

import uvicorn

from lead.service import limits
from lead.tables.registry import TableRegistry
from lead.web.app import create_app
from lead.web.services import Services
from lead.web.site import Site

PING_SECONDS = 10
STOP_SECONDS = 3
GC_THRESHOLDS = (20_000, 1, 20)


def run(
    registry: TableRegistry,
    site: Site,
    listener: socket.socket,
    proxies: Sequence[str],
    default_level: str,
    on_start: Callable[[], None],
) -> None:
    """Serves until Ctrl-C or SIGTERM."""

    async def accept_on(another: socket.socket) -> None:
        earlier = server.servers
        await server.startup([another])
        server.servers += earlier

    config = uvicorn.Config(
        create_app(Services(registry, site, accept_on, default_level)),
        workers=1,
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=limits.FRAME_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_per_message_deflate=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    server = uvicorn.Server(config)
    allow_many_sockets()
    # A full collection stalls every table. Make them rare, and spare them Numba's many objects.
    gc.set_threshold(*GC_THRESHOLDS)
    registry.bot_pool.bots_compiled.add_done_callback(lambda _: gc.freeze())
    on_start()
    with closing(registry.bot_pool), suppress(KeyboardInterrupt):
        server.run([listener])


def allow_many_sockets() -> None:
    """Many systems start a program with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard)), hard))
