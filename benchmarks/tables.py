"""Many tables of four sockets, each making a move a second: latency and memory."""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from pathlib import Path

import psutil

from harness.crowd import AS_IF_PROXIED, at_rest, percentile, seat_all, store_tables, timed_move
from harness.serving import Server


async def play(clients, start, seconds, chance):
    latencies = []
    for tick in range(seconds):
        await asyncio.sleep(start + tick - time.perf_counter())
        latencies.append(await timed_move(clients, chance))
    return latencies


async def load(server, tables, seconds, chance):
    seated = [await seat_all(server, code, credentials) for code, credentials in tables.items()]
    gc.disable()  # The clients' own pauses are not the server's latency.
    process, start = psutil.Process(server.process.pid), time.perf_counter()
    cpu = sum(process.cpu_times()[:2])
    playing = asyncio.gather(
        *(play(clients, start + chance.random(), seconds, chance) for clients in seated)
    )
    memory = 0
    while not playing.done():
        memory = max(memory, process.memory_info().rss)
        await asyncio.wait([playing], timeout=1)
    latencies = [latency for table in playing.result() for latency in table]
    elapsed, cpu = time.perf_counter() - start, sum(process.cpu_times()[:2]) - cpu
    print(f"{len(tables)} tables, {4 * len(tables)} sockets, {len(latencies):,} moves")
    print(f"{'moves a second':34}{len(latencies) / elapsed:8.0f}")
    for name, share in (("median", 0.5), ("99th percentile", 0.99), ("worst", 1)):
        print(f"{'to last broadcast, ' + name:34}{percentile(latencies, share) * 1000:8.1f} ms")
    print(f"{'server CPU a move':34}{cpu / len(latencies) * 1000:8.2f} ms")
    print(f"{'server memory, peak':34}{memory / 1e6:8.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=30)
    options, chance = parser.parse_args(), random.Random()
    with tempfile.TemporaryDirectory() as folder:
        # At this speed a trick is collected within the second between moves.
        tables = store_tables(Path(folder), options.tables, chance, speed="fast")
        with Server(folder, *AS_IF_PROXIED) as server:
            asyncio.run(load(at_rest(server), tables, options.seconds, chance))


if __name__ == "__main__":
    main()
