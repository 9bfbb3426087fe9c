"""The rules, records and bots through the library, beside OpenSpiel's `oh_hell`, on one core."""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel

import lead
from lead.bots.ismcts import SIMULATIONS
from lead.bots.sampling import sample_deals
from lead.rules import records

RULES = lead.Rules()
OH_HELL = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 12})


def rate(work: Callable[[], float], seconds: float = 0.4) -> float:
    """The median of five runs, in whatever `work` counts, a second."""
    work()
    rates = []
    for _ in range(5):
        done, start = 0.0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            done += work()
        rates.append(done / elapsed)
    return statistics.median(rates)


def our_deal() -> int:
    """The shuffle is timed, though it is not counted as moves."""
    deal, moves = lead.Deal(RULES), 0
    while not deal.is_over:
        deal.play(random.choice(deal.legal_moves))
        moves += 1
    return moves


def their_deal() -> int:
    """Each card that is dealt counts as a move."""
    state, moves = OH_HELL.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        moves += 1
    return moves


def our_search() -> int:
    deal, bot, searches = lead.Deal(RULES), lead.bot("ismcts"), 0
    while not deal.is_over:
        if len(deal.legal_moves) > 1 and len(deal.history) % 8 == 0:
            bot.move(deal.view(deal.turn))
            searches += 1
        deal.play(random.choice(deal.legal_moves))
    return searches * SIMULATIONS


def their_search() -> int:
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    by_visits = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(0, evaluator, 4.0, SIMULATIONS, -1, by_visits, False, False)
    state, moves, searches = OH_HELL.new_initial_state(), 0, 0
    while not state.is_terminal():
        if not state.is_chance_node():
            if len(state.legal_actions()) > 1 and moves % 8 == 0:
                bot.step(state)
                searches += 1
            moves += 1
        state.apply_action(random.choice(state.legal_actions()))
    return searches * SIMULATIONS


def beside_openspiel() -> None:
    print(f"{'A second':34}{'Lead':>12}{'OpenSpiel':>12}{'Ratio':>8}")
    contests = {
        "Whole deals (simulate)": (
            lambda: len(lead.simulate(RULES, 50_000)),
            lambda: their_deal() > 0,
        ),
        "Moves in a Python loop": (our_deal, their_deal),
        "ISMCTS simulations": (our_search, their_search),
    }
    for name, contestants in contests.items():
        ours, theirs = map(rate, contestants)
        print(f"{name:34}{ours:12,.0f}{theirs:12,.0f}{ours / theirs:8.1f}")


def long_match(deals: int) -> lead.Match:
    """Random players overbid, so nobody reaches the target."""
    match = lead.Match(lead.Rules(target=1000))
    while len(match.deals) < deals:
        deal = match.next_deal()
        while not deal.is_over:
            deal.play(random.choice(deal.legal_moves))
    return match


def small_and_large() -> None:
    deal = lead.Deal(RULES)
    for _ in range(20):
        deal.play(random.choice(deal.legal_moves))
    view = deal.view(deal.turn)
    jobs: dict[str, Callable[[], object]] = {
        "Deal()": lambda: lead.Deal(RULES),
        "deal.view": lambda: deal.view(0),
        "deal.copy": deal.copy,
        "simulate, 1 deal": lambda: lead.simulate(RULES, 1),
        "sample_deals, 1": lambda: sample_deals(view, 1),
        "sample_deals, 10,000": lambda: sample_deals(view, 10_000),
    }
    for deals in (1, 2000):
        match = long_match(deals)
        text = records.dumps(match)
        jobs[f"Read a record of {deals:,}"] = lambda text=text: records.loads(text)
        jobs[f"Write it again, {deals:,}"] = lambda match=match: records.dumps(match)
    print(f"\n{'One call':34}{'ms':>12}")
    for name, job in jobs.items():
        print(f"{name:34}{1000 / rate(lambda job=job: job() is not None, 0.1):12.4f}")


def bot_moves() -> None:
    print(f"\n{'A move, in all variants and sizes':34}{'Mean ms':>12}{'Longest':>12}")
    for name in ("easy", "medium", "expert"):
        bot, times = lead.bot(name), []
        bot.move(lead.Deal(RULES, dealer=0).view(1))
        for variant in lead.Variant:
            for players in (3, 4, 5, 6):
                deal = lead.Match(lead.Rules(players, variant)).next_deal()
                while not deal.is_over:
                    view, start = deal.view(deal.turn), time.perf_counter()
                    move = bot.move(view)
                    times.append(1000 * (time.perf_counter() - start))
                    deal.play(move)
        print(f"{name:34}{statistics.mean(times):12.3f}{max(times):12.3f}")


if __name__ == "__main__":
    beside_openspiel()
    small_and_large()
    bot_moves()
