"""Runs the application under uvicorn, on a socket that is already listening."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from ipaddress import IPv4Network, IPv6Network
from typing import Any, NamedTuple

import uvicorn

from lead.service import limits
from lead.tables.registry import TableRegistry
from lead.web.app import create_app
from lead.web.connections import ClientConnection, Listeners
from lead.web.services import Services
from lead.web.site import Site
from lead.web.tunnel.programs import Program
from lead.web.tunnel.running import Tunnel

PING_SECONDS = 10
STOP_SECONDS = 3
GC_THRESHOLDS = (20_000, 1, 20)
# The event loop waits this long for a busy thread at each read and write. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005


class Reach(NamedTuple):
    """How visitors get to the server when it starts."""

    listener: socket.socket
    proxies: Sequence[IPv4Network | IPv6Network]
    tunnel_program: Program | None


class _Server(uvicorn.Server):
    """Its connections come from `listeners`."""

    def __init__(
        self, config: uvicorn.Config, site: Site, reach: Reach, report: Callable[[str], None]
    ) -> None:
        super().__init__(config)
        self.listeners = Listeners(self._protocol_for, reach.proxies)
        self.tunnel = Tunnel(site, self.listeners, report)
        self._reach = reach

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self.listeners.add(self._reach.listener)
        if self._reach.tunnel_program is not None:
            self.tunnel.start(self._reach.tunnel_program)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.tunnel.stop()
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
    reach: Reach,
    default_level: str,
    on_start: Callable[[], None],
    report: Callable[[str], None],
) -> None:
    """Serves until Ctrl-C or SIGTERM. `report` is told whenever the tunnel changes."""
    config = uvicorn.Config(
        lambda: create_app(
            Services(registry, site, server.listeners, server.tunnel, default_level)
        ),
        factory=True,
        workers=1,
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=limits.FRAME_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_per_message_deflate=False,
        proxy_headers=bool(reach.proxies),
        forwarded_allow_ips=[each for proxy in reach.proxies for each in _spellings(proxy)],
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    server: _Server = _Server(config, site, reach, report)
    sys.setswitchinterval(SWITCH_SECONDS)
    # A full collection stalls every table. Make them rare, and spare them Numba's many objects.
    gc.set_threshold(*GC_THRESHOLDS)
    for compiling in (registry.bot_pool.bots_compiled, registry.bot_pool.solver_compiled):
        compiling.add_done_callback(lambda _: gc.freeze())
    with closing(registry.bot_pool), suppress(KeyboardInterrupt):
        on_start()
        server.run()


def _spellings(proxy: IPv4Network | IPv6Network) -> list[str]:
    """To a socket that listens on `::`, an IPv4 address looks like `::ffff:127.0.0.1`."""
    if proxy.version == 6:
        return [str(proxy)]
    return [str(proxy), f"::ffff:{proxy.network_address}/{96 + proxy.prefixlen}"]
