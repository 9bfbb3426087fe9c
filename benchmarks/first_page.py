"""From starting `lead serve` to its first page and first hand: the first run ever, and later."""

import os
import statistics
import tempfile
import time
from contextlib import closing

from harness.people import WebClient
from harness.serving import Server

WARM_RUNS = 5


def start(folder):
    """Seconds until the home page, a dealt hand, and bots at full strength."""
    env = {**os.environ, "LEAD_CACHE": f"{folder}/cache", "PYTHONPYCACHEPREFIX": f"{folder}/pyc"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    with Server(folder, env=env) as server, closing(WebClient(server.url)) as person:
        person.http.get("/").raise_for_status()
        page = time.perf_counter() - started
        person.play_now()
        hand = time.perf_counter() - started
        server.wait_for_bots()
        return page, hand, time.perf_counter() - started


def main():
    print(f"{'seconds until':44}{'page':>7}{'hand':>7}{'bots':>7}")
    with tempfile.TemporaryDirectory() as folder:
        first = start(folder)
        warm = map(statistics.median, zip(*(start(folder) for _ in range(WARM_RUNS)), strict=True))
    for name, times in (
        ("first ever (no bytecode or compiled code)", first),
        (f"warm (median of {WARM_RUNS})", warm),
    ):
        print(f"{name:44}" + "".join(f"{seconds:7.2f}" for seconds in times))


if __name__ == "__main__":
    main()
