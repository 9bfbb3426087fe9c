"""How long the terminal's commands take, from starting the process."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

import lead

LEAD = [sys.executable, "-c", "from lead.cli.main import main; main()"]
PROMPT = b"Your move > "
# With this seed the person speaks last, so three experts think before the first prompt.
SEED = next(seed for seed in range(99) if lead.Match(seed=seed).next_deal().dealer == 0)


def write_record(path: Path, deals: int, level: str) -> Path:
    """Each opener bids every trick, in a long record, so that nobody ever reaches the target."""
    match, player = lead.Match(lead.Rules(target=1000), seed=1), lead.bot(level, seed=1)
    match.bots = (None, level, level, level)
    for _ in range(deals):
        deal = match.next_deal()
        if deals > 1:
            deal.play("13")
        while not deal.is_over:
            deal.play(player.move(deal.view(deal.turn)))
    lead.save(match, path)
    return path


def seconds(arguments: list[object], **environment: str) -> float:
    """Until the command ends or, if it plays, until its first prompt."""
    start = time.perf_counter()
    with subprocess.Popen(
        [*LEAD, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | environment,
    ) as process:
        tail = b""
        while not tail.endswith(PROMPT) and (chunk := process.stdout.read1()):
            tail = (tail + chunk)[-1000:]
        if arguments[0] != "play":
            process.wait()
        taken = time.perf_counter() - start
        process.communicate()
    if process.returncode:
        raise SystemExit(f"lead {arguments} failed: {tail.decode(errors='replace')}")
    return taken


def main() -> None:
    table = Table("Command", "Runs", "Median, s")

    def measure(title: str, runs: int, *arguments: object, **environment: str) -> None:
        times = [seconds(list(arguments), **environment) for _ in range(runs)]
        table.add_row(title, str(runs), f"{statistics.median(times):.2f}")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["LEAD_DATA"] = str(folder / "data")
        short = write_record(folder / "short.toml", 1, "medium")
        long = write_record(folder / "long.toml", 2000, "random")
        play = ("play", "--seed", SEED)
        seconds(list(play))

        measure("--help", 5, "--help")
        measure("rules", 5, "rules")
        measure("play, to the first prompt", 5, *play)
        measure("play, on the first run ever", 1, *play, LEAD_CACHE=str(folder / "empty"))
        measure("replay, one deal", 5, "replay", short)
        measure("replay, 2,000 deals", 3, "replay", long)
        measure("replay --json, 2,000 deals", 3, "replay", long, "--json")
        measure("review, one player's deal", 3, "review", short)
    Console().print(table)


if __name__ == "__main__":
    main()
