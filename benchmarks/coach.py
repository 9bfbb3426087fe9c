"""How often the judge is right, and how long hints and reviews take.

A blunder is defined by a card player's rule of thumb, never by the judge's own numbers.
"""

import argparse
import itertools
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from rich.console import Console
from rich.table import Table

import lead
from lead import Deal, Move, Phase, Rules, Variant, View, solver
from lead.bots import warm_up
from lead.bots.sampling import sample_deals
from lead.coach.hints import hint
from lead.coach.judge import judge
from lead.coach.review import review_deal

JACK, KING, ACE = 9, 11, 12


def wild_bid(view: View) -> Move | None:
    """Every trick, without a single ace."""
    if view.phase is Phase.AUCTION and all(card.rank != ACE for card in view.hand):
        return view.legal_moves[-1] if (view.bid or 0) < view.rules.hand_size - 3 else None
    return None


def short_trumps(view: View) -> Move | None:
    """As trumps, a suit at least three cards shorter than the longest."""
    if view.phase is not Phase.TRUMPS:
        return None
    lengths = Counter(card.suit for card in view.hand)
    shortest = min(view.legal_moves, key=lambda move: lengths[move.suit])
    return shortest if max(lengths.values()) - lengths[shortest.suit] >= 3 else None


def wasted_king(view: View) -> Move | None:
    """The king of trumps under their ace, from a hand whose other trumps are low."""
    if view.phase is not Phase.PLAY or view.trumps is None:
        return None
    suit = view.trumps.suit
    king = Move.card(suit, KING)
    trumps = [card for card in view.legal_moves if card.suit == suit]
    under_the_ace = Move.card(suit, ACE) in view.trick
    rest_are_low = len(trumps) > 1 and trumps[-2].rank < JACK
    return king if under_the_ace and king in trumps and rest_are_low else None


BLUNDERS = {"wild bid": wild_bid, "short trumps": short_trumps, "wasted king": wasted_king}


def played(rules: Rules, level: str, seed: int, near_target: bool = False) -> Deal:
    deal, player = Deal(rules, seed=seed), lead.bot(level, seed + 1000)
    if near_target:
        deal.scores = (27, 25, 12, 20, 3, 26)[: rules.players]
    while not deal.is_over:
        deal.play(player.move(deal.view(deal.turn)))
    return deal


def views(deal: Deal) -> Iterator[View]:
    return (deal.before(index).view(seat) for index, seat in enumerate(deal.movers))


def planted(kind: str, count: int) -> Iterator[tuple[View, Move]]:
    """Chances for a blunder in ordinary deals of four players, each variant in turn."""
    seed = 0
    while count:
        seed += 1
        deal = played(Rules(variant=list(Variant)[seed % 3]), "medium", seed)
        chances = ((view, BLUNDERS[kind](view)) for view in views(deal))
        if found := next(((view, move) for view, move in chances if move), None):
            count -= 1
            yield found


def sure_bids(count: int) -> Iterator[tuple[View, Move]]:
    """Endings in which one card makes the bid on all of 100 layouts, and this one fails on 25."""
    for seed in itertools.count(10_000):
        deal = played(Rules(3 + seed % 4, list(Variant)[seed % 3]), "medium", seed)
        for view in views(deal):
            is_ending = view.phase is Phase.PLAY and 1 < len(view.hand) <= 4
            if not (is_ending and view.seat in deal.outcome.side and len(view.legal_moves) > 1):
                continue
            solved = [solver.solve_moves(layout) for layout in sample_deals(view, 100, seed)]
            made = {card: sum(each[card] >= view.bid for each in solved) for card in solved[0]}
            if max(made.values()) == 100 and min(made.values()) <= 75:
                yield view, min(made, key=made.get)
                if not (count := count - 1):
                    return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=12, help="of the expert's, to review")
    parser.add_argument("--blunders", type=int, default=20, help="of each kind")
    parser.add_argument("--endings", type=int, default=100, help="in which a sure bid is risked")
    options = parser.parse_args()
    warm_up()
    solver.warm_up()

    marks: dict[str, list[bool]] = defaultdict(list)
    explained: dict[str, list[bool]] = defaultdict(list)
    seconds: dict[str, list[float]] = defaultdict(list)
    for kind in BLUNDERS:
        marks[kind] = [judge(*case).is_mistake for case in planted(kind, options.blunders)]
    marks["sure bid risked"] = [judge(*case).is_mistake for case in sure_bids(options.endings)]
    for seed in range(options.deals):
        rules = Rules((4, 3, 5, 6)[seed // 3 % 4], list(Variant)[seed % 3])
        deal = played(rules, "expert", seed, near_target=seed % 2 == 1)
        for seat in range(rules.players):
            start = time.perf_counter()
            verdicts = review_deal(deal, [seat])
            seconds["review of an expert's deal"].append(time.perf_counter() - start)
            marks["the expert's own"] += [verdict.is_mistake for verdict in verdicts]
        careless = played(rules, "timid", seed)
        start = time.perf_counter()
        verdicts = review_deal(careless, [careless.bidder])
        seconds["review of a deal played at random"].append(time.perf_counter() - start)
        verdicts += review_deal(played(rules, "easy", seed))
        explained["marks"] += [bool(each.reason) for each in verdicts if each.is_mistake]
        for view in views(deal):
            if view.seat == deal.bidder:
                start = time.perf_counter()
                advice = hint(view)
                seconds["hint"].append(time.perf_counter() - start)
                if not all(choice.is_close for choice in advice.choices[1:]):
                    explained["hints where the choice matters"].append(bool(advice.reason))

    rates, reasons = (
        Table("Moves", "Judged", "Marked", "Share"),
        Table("", "All", "With a reason", "Share"),
    )
    for table, counts in ((rates, marks), (reasons, explained)):
        for kind, found in counts.items():
            table.add_row(kind, str(len(found)), str(sum(found)), f"{statistics.mean(found):.1%}")
    times = Table("For one player", "Runs", "Mean, s", "Longest, s")
    for task, taken in seconds.items():
        times.add_row(task, str(len(taken)), f"{statistics.mean(taken):.2f}", f"{max(taken):.2f}")
    Console().print(rates, reasons, times)


if __name__ == "__main__":
    main()
