"""A contest's result, for people."""

import math
from collections.abc import Callable

from rich.console import Console
from rich.table import Table

from lead.lab.arena import Result
from lead.lab.arena.results import MoveTimes, Side


def headline(result: Result) -> str:
    if result.contest.plays_matches:
        share = result.share_won
        return f"Won {share.value:.1%} (95% interval {share.low:.1%} to {share.high:.1%})"
    margin = result.margin
    if math.isinf(margin.low):
        return f"Margin {margin.value:+.2f} a deal (too few deals for an interval)"
    interval = f"95% interval {margin.low:+.2f} to {margin.high:+.2f}"
    return f"Margin {margin.value:+.2f} ± {margin.high - margin.value:.2f} a deal ({interval})"


def print_report(result: Result) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    contest = result.contest
    console.print(str(contest), soft_wrap=True)
    if not result.is_complete:
        console.print(f"Stopped after {result.played:,} of {contest.count:,} {contest.unit}")
    if not result.played:
        return
    for line in _matches(result) if contest.plays_matches else _deals(result):
        console.print(line, soft_wrap=True)
    console.print(f"\n{headline(result)}\n", style="bold", soft_wrap=True)
    console.print(_sides(result))


def _deals(result: Result) -> list[str]:
    return [f"Deals: {result.played:,}, each played once from every seat"]


def _matches(result: Result) -> list[str]:
    tally, contest = result.tally, result.contest
    lines = [
        f"Matches won: {tally.matches_won:,} of {result.played:,}, "
        f"where a fair share is {1 / contest.rules.players:.0%}",
        f"Unfinished at the cap of {contest.max_deals:,} deals: {tally.unfinished:,}",
    ]
    if tally.lengths:
        longest = max(tally.lengths)
        lines.append(f"Deals a finished match: {result.mean_length:.1f}, at most {longest:,}")
    return lines


def _sides(result: Result) -> Table:
    rows: dict[str, Callable[[Side], str]] = {
        "Points a deal": lambda side: f"{side.points / side.hands:+.2f}",
        "Bids won": lambda side: _share(side.bids_won, side.hands),
        "Bids made": lambda side: _share(side.bids_made, side.bids_won),
        "Mean bid": lambda side: f"{side.tricks_bid / side.bids_won:.1f}" if side.bids_won else "-",
        "Time a move (longest)": lambda side: _times(side.time),
        "CPU a move (longest)": lambda side: _times(side.cpu),
    }
    table = Table("", box=None, pad_edge=False)
    for entrant in (result.contest.bot, result.contest.rival):
        table.add_column(entrant.maker.name, justify="right", overflow="fold")
    for label, cell in rows.items():
        table.add_row(label, cell(result.tally.bot), cell(result.tally.rival))
    return table


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.0%})" if whole else "-"


def _times(times: MoveTimes) -> str:
    return f"{_duration(times.mean)} ({_duration(times.longest)})"


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"
