"""Where the server can be reached, and so which invitations it can offer."""

import re
import socket
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from lead.web import network

DEFAULT_PORTS = {"http": 80, "https": 443}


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
    """`network_address` overrides the search for this computer's address on the home network."""

    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None = None,
        network_address: str | None = None,
    ) -> None:
        self.port = port
        self.public_url = public_url
        public = urlsplit(public_url or "")
        self.base = public.path
        self.public_origin = public_url and f"{public.scheme}://{public.netloc}"
        self.is_secure = public.scheme == "https"
        self._network_address = network_address
        self._is_private = network.is_loopback(host)
        own_name = socket.gethostname().lower()
        self._names = {host.lower(), public.hostname, own_name, f"{own_name.split('.')[0]}.local"}

        everywhere = network.is_wildcard(host)
        self.local_url = network.origin("127.0.0.1" if everywhere else host, port) + self.base
        self.shared_url: str | None = None
        """The address for other people, if they can reach the server at all."""
        if public_url:
            self.shared_url = None if network.is_loopback(public.hostname or "") else public_url
        elif not self._is_private and (address := self._find_address() if everywhere else host):
            self.shared_url = network.origin(address, port)
        self.on_shared: set[Callable[[], None]] = set()

    def answers_to(self, host: str) -> bool:
        """Another name could be an attacker's, pointed at this computer. An address cannot be."""
        return host in self._names or network.is_loopback(host) or bool(network.as_address(host))

    def address_for_others(self, host: str) -> str | None:
        """Failing all else, the name that this visitor came by, unless it is only a local one."""
        if self.shared_url or self.public_url or self._is_private:
            return self.shared_url
        is_local = network.is_loopback(host) or network.is_wildcard(host)
        return None if is_local else network.origin(host, self.port)

    def may_share(self, client: str) -> bool:
        """Behind a proxy every visitor would seem to be at this computer, so nobody may."""
        is_unshared = self._is_private and not self.shared_url and not self.public_url
        return is_unshared and network.is_loopback(client)

    async def share(self, accept_on: Callable[[socket.socket], Awaitable[None]]) -> None:
        """Listens on the home network as well. Existing connections are untouched."""
        address = self._find_address()
        if address is None:
            raise network.CannotListen(
                "This computer does not seem to be on a home network. Connect it to one, or "
                "start Lead with --network-address."
            )
        listener = network.listen(address, self.port)
        self.shared_url = network.origin(address, self.port)
        await accept_on(listener)
        for tell in self.on_shared:
            tell()

    def _find_address(self) -> str | None:
        return self._network_address or network.home_network_address()
