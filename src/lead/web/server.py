"""Runs the application under uvicorn, on a socket that is already listening."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from ipaddress import IPv4Network, IPv6Network
from typing import Any

import uvicorn

from lead.service import limits
from lead.tables.registry import TableRegistry
from lead.web.app import create_app
from lead.web.connections import ClientConnection, Listeners
from lead.web.services import Services
from lead.web.site import Site

PING_SECONDS = 10
STOP_SECONDS = 3
GC_THRESHOLDS = (20_000, 1, 20)
# The event loop waits this long for a busy thread at each read and write. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005


class _Server(uvicorn.Server):
    """Its connections come from `listeners`."""

    def __init__(
        self, config: uvicorn.Config, proxies: Sequence[IPv4Network | IPv6Network]
    ) -> None:
        super().__init__(config)
        self.listeners = Listeners(self._protocol_for, proxies)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        for listener in sockets or []:
            self.listeners.add(listener)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.listeners.stop_accepting()
        await super().shutdown()

    def _protocol_for(self, connection: ClientConnection) -> asyncio.Protocol:
        protocol: Any = self.config.http_protocol_class
        made: asyncio.Protocol = protocol(
            self.config, self.server_state, {"connection": connection}
        )
        return made


def run(
    registry: TableRegistry,
    site: Site,
    listener: socket.socket,
    proxies: Sequence[IPv4Network | IPv6Network],
    default_level: str,
    on_start: Callable[[], None],
) -> None:
    """Serves until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        lambda: create_app(Services(registry, site, server.listeners, default_level)),
        factory=True,
        workers=1,
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=limits.FRAME_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_per_message_deflate=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=[spelling for proxy in proxies for spelling in _spellings(proxy)],
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    server: _Server = _Server(config, proxies)
    sys.setswitchinterval(SWITCH_SECONDS)
    # A full collection stalls every table. Make them rare, and spare them Numba's many objects.
    gc.set_threshold(*GC_THRESHOLDS)
    registry.bot_pool.bots_compiled.add_done_callback(lambda _: gc.freeze())
    with closing(registry.bot_pool), suppress(KeyboardInterrupt):
        on_start()
        server.run([listener])


def _spellings(proxy: IPv4Network | IPv6Network) -> list[str]:
    """To a socket that listens on `::`, an IPv4 address looks like `::ffff:127.0.0.1`."""
    if proxy.version == 6:
        return [str(proxy)]
    return [str(proxy), f"::ffff:{proxy.network_address}/{96 + proxy.prefixlen}"]
