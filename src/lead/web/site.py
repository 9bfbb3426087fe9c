"""Where the server can be reached, and so which invitations it can offer."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from lead.phrases import _
from lead.web import network
from lead.web.connections import Listeners

DEFAULT_PORTS = {"http": 80, "https": 443}
NO_NETWORK = _(
    "This computer is not on that network. Connect it to your Wi-Fi, "
    "or start Lead with --network-address."
)


def read_public_url(typed: str) -> str:
    """An origin as browsers spell it, then a path with no slash at its end."""
    advice = f"--public-url must look like https://example.org/lead, not {typed!r}."
    try:
        url = urlsplit(typed.strip())
        port, host = url.port, (url.hostname or "").encode("idna").decode()
    except ValueError:
        raise ValueError(advice) from None
    path = url.path.rstrip("/")
    is_plain = re.fullmatch(r"(/[\w.~-]+)*", path, re.ASCII) and not (url.query or url.username)
    if url.scheme not in DEFAULT_PORTS or not host or not is_plain:
        raise ValueError(advice)
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{suffix}{path}"


class Site:
    """`network_address` overrides the search for this computer's address on the home network.

    The file `last_shared` keeps the address that the host shared, for the next start.
    """

    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None = None,
        network_address: str | None = None,
        last_shared: Path | None = None,
    ) -> None:
        self.port = port
        self.public_url = public_url
        public = urlsplit(public_url or "")
        self.base = public.path
        self.public_origin = public_url and f"{public.scheme}://{public.netloc}"
        self.is_secure = public.scheme == "https"
        self._network_address = network_address
        self._last_shared = last_shared
        self._chosen_address = ""
        with suppress(OSError, ValueError):
            self._chosen_address = last_shared.read_text(encoding="ascii") if last_shared else ""
        self._home_listener: socket.socket | None = None
        self._changing = asyncio.Lock()
        self._is_private = network.is_loopback(host)
        own_name = socket.gethostname().lower()
        self._names = {host.lower(), public.hostname, own_name, f"{own_name.split('.')[0]}.local"}

        everywhere = self._listens_everywhere = network.is_wildcard(host)
        self.local_url = network.origin("127.0.0.1" if everywhere else host, port) + self.base
        self.home_url: str | None = None
        """On the home network, or behind the host's own proxy."""
        self.tunnel_url: str | None = None
        if public_url:
            self.home_url = None if network.is_loopback(public.hostname or "") else public_url
        elif not self._is_private and (found := list(self.addresses()) if everywhere else [host]):
            self.home_url = network.origin(found[0], port)
        self.on_shared: set[Callable[[], None]] = set()

    @property
    def shared_url(self) -> str | None:
        """The address for other people, if they can reach the server at all."""
        return self.tunnel_url or self.home_url

    def note_tunnel(self, url: str | None) -> None:
        self.tunnel_url = url
        self._tell()

    def answers_to(self, host: str) -> bool:
        """Another name could be an attacker's, pointed at this computer. An address cannot be."""
        return host in self._names or network.is_loopback(host) or bool(network.as_address(host))

    def address_for_others(self, host: str) -> str | None:
        """Failing all else, the name that this visitor came by, unless it is only a local one."""
        if self.shared_url or self.public_url or self._is_private:
            return self.shared_url
        is_local = network.is_loopback(host) or network.is_wildcard(host)
        return None if is_local else network.origin(host, self.port)

    def is_own_computer(self, client: str) -> bool:
        """Behind a proxy every visitor would seem to be at this computer, so nobody is."""
        can_choose = (self._is_private or self._listens_everywhere) and not self.public_url
        return can_choose and network.is_loopback(client)

    @property
    def was_shared(self) -> bool:
        """Whether friends could reach it before the last restart, and now cannot."""
        return bool(self._chosen_address) and not self.home_url

    @property
    def can_stop_sharing(self) -> bool:
        return self._home_listener is not None

    def addresses(self) -> dict[str, str]:
        """Those that could be shared, each with its adapter's name. The first is the default."""
        if self._network_address:
            return {self._network_address: ""}
        found = network.home_network_addresses().items()
        return dict(sorted(found, key=lambda each: each[0] != self._chosen_address))

    async def share(self, listeners: Listeners, address: str | None = None) -> None:
        """Listens on the home network as well. Connections from this computer are untouched."""
        addresses = self.addresses()
        address = address or next(iter(addresses), "")
        if address not in addresses:
            raise network.CannotListen(NO_NETWORK)
        url = network.origin(address, self.port)
        async with self._changing:
            if self._is_private and url != self.home_url:
                await self._listen_with(listeners, network.listen(address, self.port))
            self._note(address, url)

    async def stop_sharing(self, listeners: Listeners) -> None:
        async with self._changing:
            if self._is_private:
                await self._listen_with(listeners, None)
                self._note("", None)

    async def _listen_with(self, listeners: Listeners, listener: socket.socket | None) -> None:
        if self._home_listener is not None:
            await listeners.remove(self._home_listener)
        self._home_listener = listener
        if listener is not None:
            listeners.add(listener)

    def _note(self, address: str, url: str | None) -> None:
        self._chosen_address, self.home_url = address, url
        if self._last_shared is not None:
            with suppress(OSError):  # Sharing works on a full disk too.
                self._last_shared.write_text(address, encoding="ascii")
        self._tell()

    def _tell(self) -> None:
        for tell in self.on_shared:
            tell()
