"""How long a move waits while one other address asks for all that the limits allow."""

import argparse
import asyncio
import gc
import multiprocessing
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import lead
from harness import crowd
from harness.pads import SINKING, filled_pad
from harness.serving import Server
from lead.pads.store import save_pad
from lead.rules.records import MAX_DEALS
from lead.service import limits
from lead.service.codes import new_credential, player_of
from lead.tables.store import insert_game
from lead.web.connections import allow_many_sockets

LONG_MATCHES = 4
MOVE_EVERY = 0.02


class Greedy:
    """One address, which opens a connection for each request."""

    def __init__(self, port, address, credential):
        self.port, self.credential = port, credential
        self.source = {"host": "127.0.0.1", "port": port, "local_addr": (address, 0)}

    async def ask(self, path, body=None, give_up_after=crowd.PATIENCE, start=None):
        """The answer's status. Those that wait for the same `start` all ask at one moment."""
        head = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: localhost"]
        head += [f"Cookie: lead_seat={self.credential}", "Connection: close"]
        if body:
            part = b'--cut\r\nContent-Disposition: form-data; name="record"; filename="a"\r\n\r\n'
            body = part + body + b"\r\n--cut--\r\n"
            head += ["Content-Type: multipart/form-data; boundary=cut"]
            head += [f"Content-Length: {len(body)}"]
        reader, writer = await asyncio.open_connection(**self.source)
        if start:
            await start.wait()
            await asyncio.sleep(0.5)
        writer.write("\r\n".join([*head, "", ""]).encode() + (body or b""))
        try:
            return (await asyncio.wait_for(reader.read(), give_up_after))[9:12].decode()
        except TimeoutError:
            return "given up"
        finally:
            writer.close()

    async def attend(self, code, pings=0):
        """As a stranger, of whom a table takes only so many."""
        url = f"ws://127.0.0.1:{self.port}/t/{code}/socket"
        with suppress(ConnectionClosed):
            async with connect(url, proxy=None, max_size=None, max_queue=None, **self.source) as ws:
                while (message := await ws.recv())[:15] != '{"type":"state"':
                    if message.startswith('{"type":"closing"'):
                        break
                for _ in range(pings):
                    await ws.send('{"type":"ping"}')
                    await asyncio.sleep(1 / limits.MESSAGES.per_second)
                await asyncio.sleep(1)
                await ws.ping()
                return "joined"
        return "turned away"


def demands(greedy, record):
    """Each is a list of things to ask for at once."""
    ask, attend = greedy.ask, greedy.attend
    longs = [f"L{number % LONG_MATCHES}" for number in range(30)]
    nested = "format = 1\n[" + "a." * 900 + "a]\n"
    nested += "".join(f"k{number}{'.a' * 899} = 1\n" for number in range(275))
    together = asyncio.Barrier(limits.CONNECTIONS_PER_ADDRESS)
    yield "nothing", lambda: [asyncio.sleep(3, "")]
    yield "30 downloads of the longest match", lambda: [ask(f"/t/{c}/record.toml") for c in longs]
    yield (
        "the same, all cancelled",
        lambda: [ask(f"/t/{code}/record.toml", give_up_after=0.3) for code in longs],
    )
    yield "30 reviews of it", lambda: [ask(f"/t/{code}/review") for code in longs]
    yield "30 sockets to it", lambda: [attend(code) for code in longs]
    yield (
        "60 deals to judge",
        lambda: [ask(f"/t/L0/review/{number + 1}/findings/0") for number in range(60)],
    )
    yield "100 loads of a full pad", lambda: [ask("/pad/P") for _ in range(100)]
    yield "100 of its CSV", lambda: [ask("/pad/P/scores.csv") for _ in range(100)]
    yield "30 records of 500 KB", lambda: [ask("/review", record) for _ in range(30)]
    yield "30 deeply nested records", lambda: [ask("/review", nested.encode()) for _ in range(30)]
    yield "60 QR codes", lambda: [ask(f"/t/G{number}/qr.svg") for number in range(60)]
    yield (
        f"{together.parties} pages at one moment",
        lambda: [ask(path, start=together) for path in ("/", "/rules") * (together.parties // 2)],
    )
    yield "400 sockets to one table", lambda: [attend("G0") for _ in range(400)]
    yield (
        f"{limits.SOCKETS_PER_ADDRESS} sockets, {limits.MESSAGES.per_second} pings a second",
        lambda: [attend(f"G{n % 60}", pings=60) for n in range(limits.SOCKETS_PER_ADDRESS)],
    )


def make_demand(port, credential, record, number):
    """In a process of its own, so that its work is not counted as the table's wait."""

    async def make():
        greedy = Greedy(port, f"127.0.2.{number + 1}", credential)
        _, requests = list(demands(greedy, record))[number]
        return await asyncio.gather(*requests())

    allow_many_sockets()
    answers = asyncio.run(make())
    return ", ".join(f"{answers.count(each)} × {each}" for each in sorted(set(answers)) if each)


def stock(folder, credential, chance):
    """Returns the longest record that a browser may open."""
    long = crowd.sinking_game([credential], MAX_DEALS, chance)
    statements = [each for n in range(LONG_MATCHES) for each in insert_game(f"L{n}", long)]
    for number in range(60):
        statements += insert_game(f"G{number}", crowd.new_game([new_credential()], level="easy"))
    pad = filled_pad([SINKING] * limits.PAD_DEALS, target=1000, owner=player_of(credential))
    crowd.store(folder, statements + save_pad("P", pad, b"receipt"))
    lead.save(long.match, folder / "long.toml")
    text = (folder / "long.toml").read_bytes()[: limits.RECORD_BYTES]
    return text.rpartition(b"[[deals]]")[0]


async def measure(server, table, credential, record, chance, only):
    clients = await crowd.seat_all(server, *table)
    gc.disable()  # The clients' own pauses are not the server's.
    print(f"{'One address asks for':40}{'moves':>6}{'median':>10}{'worst':>10}  its answers")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as neighbour:
        for number, (name, _) in enumerate(demands(Greedy(0, "", ""), record)):
            if only not in name:
                continue
            asking = neighbour.submit(make_demand, server.port, credential, record, number)
            waits = []
            while not asking.done():
                waits.append(await crowd.timed_move(clients, chance))
                await asyncio.sleep(MOVE_EVERY)
            median, worst = (crowd.percentile(waits, share) * 1000 for share in (0.5, 1))
            print(f"{name:40}{len(waits):6}{median:7.1f} ms{worst:7.1f} ms  {asking.result()}")
            time.sleep(0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the demands whose names have this in them")
    only, chance, credential = parser.parse_args().only, random.Random(), new_credential()
    with tempfile.TemporaryDirectory() as name:
        record = stock(Path(name), credential, chance)
        (table,) = crowd.store_tables(Path(name), 1, chance, depth=0).items()
        with Server(name, "--pace", 0, "--public-url", "http://lead.test") as server:
            asyncio.run(measure(crowd.at_rest(server), table, credential, record, chance, only))
            print(server.log, end="")


if __name__ == "__main__":
    main()
