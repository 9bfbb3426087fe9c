"""People who each play three experts at a human pace: how late do the bots move?"""

import argparse
import asyncio
import random
import tempfile
import time
from pathlib import Path

import psutil

from harness.crowd import AS_IF_PROXIED, Client, modest_move, percentile, store_tables
from harness.serving import Server
from lead.tables.timing import BOT_DELAY

THINKING_SECONDS = (1, 4)


class Stopwatch:
    """A bot's move is due one delay after the state that put it on turn."""

    def __init__(self, lateness):
        self._lateness, self._due, self._count = lateness, None, None

    def __call__(self, state, now):
        deal = state.deal
        if self._due and deal.move_count != self._count:
            self._lateness.append(now - self._due)
            self._due = None
        if not self._due and deal.turn not in (0, None) and not deal.collecting:
            self._due, self._count = now + BOT_DELAY["normal"], deal.move_count

    def stop(self):
        """A move that is overdue at the end counts as late as it has got."""
        if self._due and time.perf_counter() > self._due:
            self._lateness.append(time.perf_counter() - self._due)


async def play(server, code, credential, stopwatch, chance):
    await asyncio.sleep(chance.uniform(0, 3))
    client = await Client.seated(server, code, credential, stopwatch)
    while True:
        await client.until(lambda: client.state.deal.legal or client.state.deal.turn is None)
        await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
        if legal := client.state.deal.legal:
            await client.do(client.command("play", move=modest_move(legal, chance)))
        else:
            await client.do(client.command("ready"))


async def load(server, tables, seconds, chance):
    lateness, process = [], psutil.Process(server.process.pid)
    stopwatches = {code: Stopwatch(lateness) for code in tables}
    cpu = sum(process.cpu_times()[:2])
    people = [
        asyncio.create_task(play(server, code, credential, stopwatches[code], chance))
        for code, (credential,) in tables.items()
    ]
    failed, _ = await asyncio.wait(people, timeout=seconds)
    for person in failed:
        person.result()
    for stopwatch in stopwatches.values():
        stopwatch.stop()
    cpu = sum(process.cpu_times()[:2]) - cpu
    assert server.log == "", server.log
    print(f"{len(tables)} people, {len(lateness):,} bot moves in {seconds} s")
    on_time = sum(late <= 1 for late in lateness) / len(lateness)
    print(f"{'within a second of due':28}{on_time * 100:8.1f} %")
    for name, share in (("median", 0.5), ("99th percentile", 0.99), ("worst", 1)):
        print(f"{'lateness, ' + name:28}{percentile(lateness, share) * 1000:8.0f} ms")
    print(f"{'server CPU a bot move':28}{cpu / len(lateness) * 1000:8.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=45)
    options, chance = parser.parse_args(), random.Random()
    with tempfile.TemporaryDirectory() as folder:
        tables = store_tables(Path(folder), options.people, chance, people=1, level="expert")
        with Server(folder, *AS_IF_PROXIED) as server:
            asyncio.run(load(server.wait_for_bots(), tables, options.seconds, chance))


if __name__ == "__main__":
    main()
