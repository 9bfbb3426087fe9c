"""The solver beside DDS, the bridge world's, and then at all twelve tables, on one core.

Each deal is bid by `medium` and solved from its first card, with nothing remembered from another.
"""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator

import endplay.types as bridge
from endplay.dds.solve import SolveMode, solve_board

import lead
from lead.rules.notation import write_hand
from lead.solver import warm_up

DEALS_BESIDE_DDS = 500
DEALS_A_TABLE = 100


def called_deals(rules: lead.Rules) -> Iterator[lead.Deal]:
    bot = lead.bot("medium")
    for seed in itertools.count():
        deal = lead.Deal(rules, seed=seed)
        while deal.phase != lead.Phase.PLAY:
            deal.play(bot.move(deal.view(deal.turn)))
        yield deal


def as_bridge(deal: lead.Deal) -> bridge.Deal:
    board = bridge.Deal("N:" + " ".join(map(write_hand, deal.hands)))
    board.first, board.trump = bridge.Player(deal.turn), bridge.Denom.find(str(deal.trumps))
    return board


def by_dds(board: bridge.Deal, mode: SolveMode) -> int:
    return max(tricks for _, tricks in solve_board(board, mode))


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, object]:
    start = time.thread_time()
    answer = work(*arguments)
    return 1000 * (time.thread_time() - start), answer


def heading(name: str) -> None:
    print(f"\n{name:28}{'Mean ms':>10}{'Median':>10}{'Worst':>10}")


def report(name: str, times: list[float]) -> None:
    print(
        f"{name:28}{statistics.mean(times):10.1f}{statistics.median(times):10.1f}{max(times):10.1f}"
    )


def beside_dds() -> None:
    deals = called_deals(lead.Rules(4, "team"))
    opposite = (deal for deal in deals if deal.partner == (deal.bidder + 2) % 4)
    deals = list(itertools.islice(opposite, DEALS_BESIDE_DDS))
    contests = {
        "The deal": (lead.solve, SolveMode.OptimalOne),
        "Every card": (lambda deal: max(lead.solve_moves(deal).values()), SolveMode.Default),
    }
    for name, (solve, mode) in contests.items():
        # In turns, so that a change in the machine's speed falls on both alike.
        pairs = [(timed(solve, deal), timed(by_dds, as_bridge(deal), mode)) for deal in deals]
        assert all(ours[1] == theirs[1] for ours, theirs in pairs), "The solvers disagree"
        heading(name)
        for solver, results in zip(("Lead", "DDS"), zip(*pairs, strict=True), strict=True):
            report(solver, [took for took, _ in results])


def at_every_table() -> None:
    heading("The deal")
    for variant, players in itertools.product(lead.Variant, (3, 4, 5, 6)):
        deals = itertools.islice(called_deals(lead.Rules(players, variant)), DEALS_A_TABLE)
        report(f"{variant}, {players} players", [timed(lead.solve, deal)[0] for deal in deals])


if __name__ == "__main__":
    warm_up()
    beside_dds()
    at_every_table()
