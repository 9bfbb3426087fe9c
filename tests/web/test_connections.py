"""Connections that send or read nothing are dropped, and keep nobody out."""

import asyncio
import socket
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest

from harness.serving import lead_after, wait_for
from lead.web import network
from lead.web.connections import Listeners

FORM = b"POST /new HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
FORM += b"Content-Type: application/x-www-form-urlencoded\r\n\r\nname=A"
PAGE = b"GET /rules HTTP/1.1\r\nHost: localhost\r\n\r\n"


def with_limits(more="", **limits):
    settings = "".join(f"limits.{name} = {value}; " for name, value in limits.items())
    return lead_after(f"from lead.service import limits; {settings}{more}")


@pytest.fixture
def dial():
    with ExitStack() as wires:

        def dial(server, data=b"", address="127.0.0.1"):
            wire = wires.enter_context(socket.socket())
            wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            wire.bind((address, 0))
            wire.connect(("127.0.0.1", server.port))
            wire.sendall(data)
            return wire

        yield dial


def held_by(server, wires):
    """As the server's system sees it, since a client that reads is no longer a stalled one."""
    ours = {wire.getsockname() for wire in wires}
    theirs = psutil.Process(server.process.pid).net_connections()
    return sum(tuple(each.raddr) in ours for each in theirs)


def test_whoever_keeps_the_server_waiting_is_dropped_but_a_quiet_table_is_not(
    own_server, dial, person
):
    server = own_server(program=with_limits(FIRST_REQUEST_SECONDS=1, TRANSFER_SECONDS=1))
    ann = person(server.url)
    ann.open_table()
    stalled = [dial(server, data) for data in (b"", PAGE[:20], FORM, PAGE * 300, PAGE + PAGE[:20])]
    wait_for(lambda: held_by(server, stalled))
    wait_for(lambda: not held_by(server, stalled), seconds=30)
    ann.do("say", text="Still here")
    assert server.log == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs many loopback addresses")
def test_an_address_has_so_many_connections_and_its_idle_ones_make_way(own_server, dial, person):
    server = own_server(program=with_limits(CONNECTIONS_PER_ADDRESS=20, FIRST_REQUEST_SECONDS=600))
    others = [dial(server, address="127.0.0.8")]
    silent = [dial(server, address="127.0.0.7") for _ in range(50)]
    assert person(server.url, "127.0.0.7").http.get("/").status_code == 200
    assert (held_by(server, silent), held_by(server, others)) == (19, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs many loopback addresses")
def test_a_newcomer_gets_in_when_the_system_has_no_room_for_more(own_server, dial, person):
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (150, 150))"
    server = own_server(program=with_limits(few_files, FIRST_REQUEST_SECONDS=600)).wait_for_bots()
    ann = person(server.url)
    code = ann.open_table()
    for number in range(200):
        dial(server, address=f"127.0.1.{number % 4 + 1}")
    person(server.url, "127.0.0.9").visit(code).do("sit", name="Bo")
    ann.do("say", text="Still here")
    assert server.log == ""


def test_a_failure_to_accept_does_not_end_the_listening(monkeypatch):
    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def scene():
        loop = asyncio.get_running_loop()
        accept, failures = loop.sock_accept, [ConnectionResetError()]

        async def accept_or_fail(listener):
            with suppress(IndexError):
                raise failures.pop()
            return await accept(listener)

        monkeypatch.setattr(loop, "sock_accept", accept_or_fail)
        listeners = Listeners(lambda _: Greeter())
        listeners.add(listener := network.listen("127.0.0.1", 0))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        greeting = await asyncio.wait_for(reader.read(), 60)
        writer.close()
        await listeners.stop_accepting()
        return greeting, failures

    assert asyncio.run(scene()) == (b"hello", [])
