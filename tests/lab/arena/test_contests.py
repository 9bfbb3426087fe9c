import math
import random
import statistics
import time
from collections import Counter

import numpy as np
import pytest

import lead
from lead.lab import arena
from lead.lab.arena.intervals import mean_estimate, share_estimate
from tests.lab.tables import untimed


def play(*bots, workers=0, **options):
    return arena.play(arena.Contest(*bots, **{"seed": 1} | options), workers)


class Lowest:
    def move(self, view):
        return view.legal_moves[0]


class Highest:
    def move(self, view):
        return view.legal_moves[-1]


def spy():
    """A class that plays like `Lowest`, and the list of its instances."""
    instances = []

    class Spy:
        def __init__(self, seed):
            self.seed, self.views = seed, []
            instances.append(self)

        def move(self, view):
            self.views.append(view)
            return view.legal_moves[0]

    return Spy, instances


@pytest.mark.parametrize("players", [3, 6])
def test_the_figures_are_those_of_the_deals_played_by_hand(players):
    rules, (cls, spies) = lead.Rules(players, "team"), spy()
    result = play(cls, Highest, rules, deals=6)
    margins, won, made = [], 0, 0
    for start in range(0, len(spies), players):
        views = [each.views[0] for each in spies[start : start + players]]
        assert [view.seat for view in views] == list(range(players))
        margin = 0
        for seat in range(players):
            deal = lead.Deal(rules, views[0].dealer, hands=[view.dealt for view in views])
            while not deal.is_over:
                deal.play(deal.legal_moves[0 if deal.turn == seat else -1])
            margin += deal.points[seat] - (sum(deal.points) - deal.points[seat]) / (players - 1)
            won += deal.bidder == seat
            made += deal.bidder == seat and deal.outcome.made
        margins.append(margin / players)
    assert result.margins == pytest.approx(margins)
    reach = 2.5706 * statistics.stdev(margins) / math.sqrt(6)
    mean = statistics.mean(margins)
    assert result.margin == pytest.approx((mean, mean - reach, mean + reach), abs=1e-3)
    assert (result.tally.bot.bids_won, result.tally.bot.bids_made) == (won, made)
    assert result.tally.rival.bids_won == 6 * players - won


def test_the_luck_of_the_cards_cancels_between_equal_bots():
    assert play(Lowest, Lowest, deals=10).margin == (0, 0, 0)


def test_every_seat_of_every_playing_has_its_own_instance_and_seed():
    cls, spies = spy()
    play(cls, cls, deals=3)
    assert len(spies) == len({each.seed for each in spies}) == 3 * 4 * 4
    for each in spies:
        assert len({(view.seat, view.dealt) for view in each.views}) == 1
        assert lead.Deal(seed=each.seed).dealt[each.views[0].seat] != each.views[0].dealt


@pytest.mark.parametrize("size", [{"deals": 40}, {"matches": 9}])
def test_the_result_is_the_same_on_any_workers(size):
    class Local:
        def __init__(self, seed):
            self.random = random.Random(seed)

        def move(self, view):
            return view.legal_moves[0] if view.bid else self.random.choice(view.legal_moves[:3])

    here, there = (play(Local, "timid", workers=workers, **size) for workers in (0, 2))
    assert untimed(here.summary()) == untimed(there.summary())
    assert here.margins == there.margins
    assert untimed(play(Local, "timid", seed=2, **size).summary())["bot"] != here.summary()["bot"]


def test_other_code_s_use_of_random_changes_nothing():
    class Meddler(Lowest):
        def move(self, view):
            random.seed(0)
            np.random.seed(0)
            return super().move(view)

    assert play(Meddler, "timid", deals=3).margins == play(Lowest, "timid", deals=3).margins


def test_a_partial_result_is_the_start_of_the_whole():
    results = arena.progress(arena.Contest("timid", "random", deals=10**6, seed=1), workers=0)
    part = next(result for result in results if result.played >= 5)
    results.close()
    assert not part.is_complete
    assert part.margins == play("timid", "random", deals=part.played).margins


def test_matches_rotate_the_seat_and_show_the_scores():
    cls, spies = spy()
    result = play(cls, Highest, lead.Rules(target=10), matches=8)
    assert [each.views[0].seat for each in spies] == [0, 1, 2, 3] * 2
    assert all(any(each.views[-1].scores) for each in spies)
    lengths = Counter(len({view.dealt for view in each.views}) for each in spies)
    assert result.tally.lengths == lengths
    assert result.share_won == share_estimate(result.tally.matches_won, 8)
    assert result.tally.matches_won > 4  # The others bid every trick, and sink.


def test_a_match_that_never_ends_is_unfinished_and_not_won():
    summary = play(Highest, Highest, matches=3, max_deals=7).summary()
    assert (summary["unfinished"], summary["won"], summary["share_won"]) == (3, 0, 0)
    assert summary["bot"]["hands"] == 21
    assert summary["mean_deals"] is None


def test_waiting_counts_as_time_but_not_as_cpu():
    class Napper(Lowest):
        def move(self, view):
            if not view.history:
                time.sleep(0.05)
            return super().move(view)

    side = play(Napper, Lowest, deals=1).tally.bot
    assert side.time.longest >= 0.05
    assert side.time.total - side.cpu.total >= 0.04


def test_each_side_gets_its_own_rollouts():
    given = set()

    def searcher(side):
        def build(rollouts=None):
            given.add((side, rollouts))
            return Lowest()

        return build

    play(searcher("bot"), searcher("rival"), deals=1, rollouts=7)
    play(searcher("bot"), searcher("rival"), deals=1, rival_rollouts=9)
    assert given == {("bot", 7), ("rival", None), ("bot", None), ("rival", 9)}


@pytest.mark.parametrize(("count", "quantile"), [(2, 12.706), (6, 2.571), (31, 2.042)])
def test_a_mean_s_interval_is_student_s(count, quantile):
    samples = list(range(count))
    value, _, high = mean_estimate(samples)
    error = statistics.stdev(samples) / math.sqrt(count)
    assert (high - value) / error == pytest.approx(quantile, abs=0.001)


def test_a_share_s_interval_is_wilson_s():
    assert share_estimate(75, 100) == pytest.approx((0.75, 0.6570, 0.8245), abs=1e-4)
    assert share_estimate(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
