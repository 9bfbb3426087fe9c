"""How long a move waits while a player with very many matches merges, downloads and is deleted."""

import argparse
import asyncio
import gc
import random
import re
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from harness import crowd
from harness.people import WebClient
from harness.serving import Server, wait_for
from lead.service.codes import new_credential
from lead.storage.database import FILE_NAME
from lead.tables.store import insert_game

MOVE_EVERY = 0.1
PATIENCE = 1800


def stock(folder, credential, matches, chance):
    finished = crowd.play_on(crowd.new_game([credential], target=1), 10**6, chance)
    copies = insert_game("?", finished)
    statements = [
        (statement, [f"S{number}" if value == "?" else value for value in values])
        for number in range(matches)
        for statement, values in copies
    ]
    crowd.store(folder, statements)


def field(response, name):
    return re.search(f'(?:name|id)="{name}" value="([^"]*)"', response.text)[1]


def steps(server, credential):
    owner, heir = (WebClient(server.url, "127.0.0.2").http for _ in range(2))
    owner.cookies.set("lead_seat", credential, domain="127.0.0.1")
    heir.post("/new", data={"name": "Heir"})

    def handed_over():
        with closing(sqlite3.connect(Path(server.data, FILE_NAME))) as database:
            wait_for(lambda: not database.execute("SELECT 1 FROM handovers").fetchall(), PATIENCE)

    def merge():
        key = field(heir.post("/you/link", follow_redirects=True), "secret")
        player = field(owner.post("/sign-in", data={"key": key}), "player")
        answer = owner.post("/sign-in/confirm", data={"key": key, "player": player, "merge": "on"})
        assert answer.status_code == 303
        handed_over()

    def download():
        with heir.stream("GET", "/you/records.zip") as answer:
            assert sum(map(len, answer.iter_bytes()))

    def delete():
        player = field(heir.get("/you"), "player")
        assert heir.post("/you/delete", data={"player": player}).status_code == 303
        handed_over()

    return {
        "nothing": lambda: time.sleep(3),
        "merge": merge,
        "download": download,
        "delete": delete,
    }


async def measure(server, table, credential, chance):
    clients = await crowd.seat_all(server, *table)
    gc.disable()  # The clients' own pauses are not the server's.
    print(f"{'':10}{'takes':>9}{'moves':>7}{'median':>10}{'99%':>10}{'worst':>10}")
    for name, step in steps(server, credential).items():
        started, waits = time.perf_counter(), []
        doing = asyncio.create_task(asyncio.to_thread(step))
        while not doing.done():
            waits.append(await crowd.timed_move(clients, chance))
            await asyncio.sleep(MOVE_EVERY)
        doing.result()
        figures = (f"{crowd.percentile(waits, share) * 1000:7.1f} ms" for share in (0.5, 0.99, 1))
        took = time.perf_counter() - started
        print(f"{name:10}{took:7.1f} s{len(waits):7}{''.join(figures)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    matches, chance, credential = parser.parse_args().matches, random.Random(), new_credential()
    with tempfile.TemporaryDirectory() as name:
        stock(Path(name), credential, matches, chance)
        (table,) = crowd.store_tables(Path(name), 1, chance, depth=0).items()
        with Server(name, "--pace", 0) as server:
            asyncio.run(measure(server.wait_for_bots(), table, credential, chance))
            print(server.log, end="")


if __name__ == "__main__":
    main()
