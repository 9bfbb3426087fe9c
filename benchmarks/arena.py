"""The arena on one core and on two, and its memory as the deals grow.

Each figure is for the whole `lead arena` command, its start included.
"""

import json
import sys
import time
from contextlib import suppress
from subprocess import PIPE, TimeoutExpired
from typing import Any, NamedTuple

import psutil

COMMAND = [sys.executable, "-c", "from lead.cli.main import main; main()", "arena"]
SEARCH = "expert medium --rollouts 500"
QUICK = "medium timid"
SECONDS_ON_ONE_CORE = 22


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the command and its workers held together."""
    summary: dict[str, Any]


def run(bots: str, deals: int, workers: int) -> Run:
    options = f"{bots} --deals {deals} --workers {workers} --seed 1 --json"
    started, most = time.perf_counter(), 0
    process = psutil.Popen([*COMMAND, *options.split()], stdout=PIPE)
    while True:
        try:
            printed, _ = process.communicate(timeout=0.25)
            return Run(time.perf_counter() - started, most / 1e6, json.loads(printed))
        except TimeoutExpired:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))


def main() -> None:
    trial = run(SEARCH, 4, 1).summary  # It also compiles.
    thinking = sum(
        trial[side]["moves"] * trial["seconds_a_move"][side]["mean"] for side in ("bot", "rival")
    )
    deals = round(SECONDS_ON_ONE_CORE / thinking * trial["deals"])
    one, two = run(SEARCH, deals, 1), run(SEARCH, deals, 2)
    assert one.summary["margin"] == two.summary["margin"]
    print(f"{SEARCH}, {deals:,} deals")
    print(f"{'Workers':<10}{'Seconds':>10}{'Speed':>10}")
    for workers, each in ((1, one), (2, two)):
        print(f"{workers:<10}{each.seconds:>10.1f}{one.seconds / each.seconds:>9.2f}×")

    print(f"\n{QUICK}, two workers")
    print(f"{'Deals':<10}{'Seconds':>10}{'Peak MB':>10}")
    for deals in (500, 5_000):
        each = run(QUICK, deals, 2)
        print(f"{deals:<10,}{each.seconds:>10.1f}{each.megabytes:>10.0f}")


if __name__ == "__main__":
    main()
