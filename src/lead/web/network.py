"""Addresses and listening sockets."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address, ip_network

import ifaddr

from lead.phrases import _

# Routers at home prefer the first; containers and virtual machines, the last.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Linux and macOS give an adapter a short name. Windows gives it a description.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|tun|utun|wg|zt|tap)"
    r"|virtual|hyper-v|vmware|host-only|wsl|vpn|wireguard|wintun|zerotier|loopback",
    re.IGNORECASE,
)
BACKLOG = 2048
PORT_IN_USE = _(
    "Port {port} is in use by another program, or by a Lead with another data folder. "
    "Choose another with --port."
)
REFUSED = _("Cannot listen on {host}, port {port}: {cause}.")


class CannotListen(Exception):
    """The text says why, and what to do."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(PORT_IN_USE.format(port=port)) from None
        raise CannotListen(REFUSED.format(host=host, port=port, cause=error.strerror)) from None
    # Connections inherit this. Without it, the second of two quick messages waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def home_network_addresses() -> dict[str, str]:
    """This computer's addresses on home networks, the likeliest first, each with its adapter."""
    ranked = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), rank, address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    ]
    return {address: name for _virtual, _rank, address, name in sorted(ranked)}


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = as_address(host)
    return address.is_loopback if address else host.rpartition(".")[2] == "localhost"


def is_wildcard(host: str) -> bool:
    address = as_address(host)
    return address is not None and address.is_unspecified


def subscriber(host: str) -> str:
    """Whom limits count against. One IPv6 subscriber has a whole /64 to pick addresses from."""
    address = as_address(host)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False) if int(address) >> 32 else address)
    return str(address or host)


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
