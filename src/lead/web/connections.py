"""Accepts connections, counts them by address, and drops those that keep the server waiting."""

import asyncio
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network

from lead.service import limits
from lead.web import network

ACCEPT_AGAIN_SECONDS = 0.1
MOST_FILES = 10_240
FILES_FOR_OTHER_USES = 100


class ClientConnection:
    """Whenever the server is waiting for the other end, a deadline runs."""

    def __init__(self, wire: socket.socket, listener: socket.socket, is_tunnelled: bool) -> None:
        self.listener = listener
        self.is_tunnelled = is_tunnelled
        self.transport: asyncio.Transport | None = None
        self._wire = wire
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def is_open(self) -> bool:
        return self._wire.fileno() >= 0

    @property
    def is_awaited(self) -> bool:
        return self._deadline is not None

    def wait_at_most(self, seconds: float) -> None:
        self.stop_waiting()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.drop)

    def stop_waiting(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
        self._deadline = None

    def drop(self) -> None:
        self.stop_waiting()
        if self.transport is not None and self.is_open:
            self.transport.abort()


class Listeners:
    """Not asyncio's own loop of accepting, which on Windows ends at its first failure."""

    def __init__(
        self,
        protocol_for: Callable[[ClientConnection], asyncio.Protocol],
        proxies: Sequence[IPv4Network | IPv6Network] = (),
    ) -> None:
        self._protocol_for = protocol_for
        self._proxies = proxies
        self._accepting: dict[socket.socket, asyncio.Task[None]] = {}
        self._by_address: dict[str, list[ClientConnection]] = {}
        self._count = 0
        self._room = allow_many_sockets() - FILES_FOR_OTHER_USES

    def add(self, listener: socket.socket, *, is_tunnel: bool = False) -> None:
        listener.setblocking(False)
        self._accepting[listener] = asyncio.create_task(self._accept_all(listener, is_tunnel))

    async def remove(self, listener: socket.socket) -> None:
        """With all the connections that came through it."""
        await self._stop(listener)
        for connections in self._by_address.values():
            for connection in connections:
                if connection.listener is listener:
                    connection.drop()

    async def stop_accepting(self) -> None:
        for listener in list(self._accepting):
            await self._stop(listener)

    async def _stop(self, listener: socket.socket) -> None:
        accepting = self._accepting.pop(listener)
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()

    async def _accept_all(self, listener: socket.socket, is_tunnel: bool) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                wire, (host, *_) = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(ACCEPT_AGAIN_SECONDS)
                continue
            connection = ClientConnection(wire, listener, is_tunnel)
            if self._admit(connection, host):
                with suppress(OSError):  # It has gone already.
                    await self._serve(connection, wire)
            else:
                wire.close()
                await asyncio.sleep(0)

    async def _serve(self, connection: ClientConnection, wire: socket.socket) -> None:
        connection.wait_at_most(limits.FIRST_REQUEST_SECONDS)
        connection.transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: self._protocol_for(connection), wire
        )

    def _admit(self, connection: ClientConnection, host: str) -> bool:
        """At a limit, idle connections make way: the address's own, or else the greediest's."""
        address, ip = network.subscriber(host), network.as_address(host)
        is_proxy = ip is not None and any(ip in each for each in self._proxies)
        if connection.is_tunnelled:  # It comes from this computer, but must not count against it.
            address, is_proxy = "tunnel", True
        most = self._room if is_proxy else limits.CONNECTIONS_PER_ADDRESS
        if len(self._by_address.get(address, ())) >= most and not self._make_room(address, most):
            return False
        if self._count >= self._room:
            for each in list(self._by_address):
                self._forget_closed(each)
        if self._count >= self._room:
            greediest = max(self._by_address, key=lambda each: len(self._by_address[each]))
            if not self._make_room(greediest, 0):
                return False
        self._by_address.setdefault(address, []).append(connection)
        self._count += 1
        return True

    def _make_room(self, address: str, most: int) -> bool:
        connections = self._forget_closed(address)
        if len(connections) < most:
            return True
        idle = next((each for each in connections if each.is_awaited), None)
        if idle is not None:
            idle.drop()
        return idle is not None

    def _forget_closed(self, address: str) -> list[ClientConnection]:
        known = self._by_address.pop(address)
        if still_open := [each for each in known if each.is_open]:
            self._by_address[address] = still_open
        self._count -= len(known) - len(still_open)
        return still_open


def allow_many_sockets() -> int:
    """How many there is room for. Many systems start a program with only 256 or 1,024."""
    if sys.platform == "win32":
        return MOST_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(MOST_FILES, hard)), hard))
    return min(MOST_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[0])
