"""Addresses and listening sockets."""

import errno
import socket
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address, ip_network

import ifaddr

# Routers at home prefer the first; containers and virtual machines, the last.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "wg",
)
BACKLOG = 2048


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
            raise CannotListen(
                f"Port {port} is in use by another program, or by a Lead with another data "
                "folder. Choose another with --port."
            ) from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it, the second of two quick messages waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def home_network_address() -> str | None:
    """This computer's likeliest address on a home network, read from its adapters."""
    ranked = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        for rank, network in enumerate(HOME_NETWORKS)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    ]
    return min(ranked)[2] if ranked else None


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
