"""Reviews in the browser: how long one player's deal takes, and what a crowd costs live tables."""

import argparse
import asyncio
import itertools
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.tables import play
from harness import crowd
from harness.people import WebClient
from harness.reviews import all_findings
from harness.serving import Server
from lead.tables.store import insert_game

TABLES = 50
REVIEWS = 32
TIMED_DEALS = 12
# The readers' own start is not the server's latency.
SETTLING = 1.5


def time_reviews(server, codes):
    times = []
    with closing(WebClient(server.url)) as reader:
        for code in codes:
            started = time.perf_counter()
            all_findings(reader, f"/t/{code}/review/1", 0)
            times.append(time.perf_counter() - started)
    return times


def keep_reviewing(server, code, stop):
    """Asks as a page does, seat after seat. Returns how many decisions were judged for it."""
    judged = {}
    with closing(WebClient(server.url, headers=crowd.own_address())) as reader:
        for seat in itertools.cycle((1, 2, 3)):
            if stop.is_set():
                break
            judged[seat] = reader.http.get(f"/t/{code}/review/1/findings/{seat}").json()["judged"]
            stop.wait(0.05)
    return sum(judged.values())


async def measure(server, tables, reviewed, seconds, chance):
    seated = [await crowd.seat_all(server, code, each) for code, each in tables.items()]
    for codes in ([], reviewed):
        stop, start = threading.Event(), time.perf_counter() + SETTLING
        with ThreadPoolExecutor(REVIEWS) as readers:
            reviews = [readers.submit(keep_reviewing, server, code, stop) for code in codes]
            try:
                played = await asyncio.gather(
                    *(play(each, start + chance.random(), seconds, chance) for each in seated)
                )
            finally:
                stop.set()
        latencies = [1000 * latency for table in played for latency in table]
        median, worst = (crowd.percentile(latencies, share) for share in (0.5, 0.99))
        judged = sum(review.result() for review in reviews)
        print(f"{len(codes):7}{judged:18}{median:13.1f} ms{worst:15.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    seconds, chance = parser.parse_args().seconds, random.Random()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tables = crowd.store_tables(folder, TABLES, chance, speed="fast")
        codes = [f"R{number}" for number in range(REVIEWS)]
        games = {code: crowd.play_on(crowd.new_game([code]), 80, chance) for code in codes}
        crowd.store(folder, [row for pair in games.items() for row in insert_game(*pair)])
        with Server(folder, *crowd.AS_IF_PROXIED) as server:
            times = time_reviews(server.wait_for_bots(), codes[:TIMED_DEALS])
            median, worst = statistics.median(times), max(times)
            print(
                f"One player's deal, played at random: median {median:.2f} s, worst {worst:.2f} s"
            )
            print(f"A move to its last broadcast, at {TABLES} tables:")
            print(f"{'reviews':>7}{'decisions judged':>18}{'median':>16}{'99th percentile':>18}")
            asyncio.run(measure(server, tables, codes, seconds, chance))


if __name__ == "__main__":
    main()
