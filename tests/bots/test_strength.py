"""How well the bots play, on fixed seeds. The arena measures it closely; this catches a fall."""

import numpy as np
import pytest

import lead
from lead.bots.analysis import analyse
from lead.lab import arena
from lead.rules.options import VARIANTS
from tests.games import ALL_RULES, play_with, rules_id


def margin(bot, rival, variant, deals, **work):
    contest = arena.Contest(bot, rival, lead.Rules(4, variant), deals=deals, seed=1, **work)
    return arena.play(contest, workers=0).margin


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("easy", "timid")])
def test_each_level_beats_the_one_below(better, worse, variant):
    assert margin(better, worse, variant, 150).low > 0


def test_expert_beats_a_quick_ismcts():
    assert margin("expert", "ismcts", "separate", 25, rollouts=400, rival_rollouts=500).low > 0


def test_ismcts_beats_timid():
    assert margin("ismcts", "timid", "team", 25, rollouts=1000).low > 0


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_matches_between_bots_finish(level, rules):
    for seed in range(4):
        match, bot = lead.Match(rules, seed=seed), lead.bot(level, seed)
        while not match.is_over and len(match.deals) < 60:
            play_with(bot, match.next_deal())
        assert match.is_over


def test_bids_are_made_as_often_as_the_expert_expects():
    expected, made = [], []
    for seed in range(450):
        deal = play_with(
            lead.bot("medium"), lead.Deal(lead.Rules(4, VARIANTS[seed % 3]), seed=seed)
        )
        index = deal.history.index(lead.Move.bid(deal.bid))
        view = deal.before(index).view(deal.bidder)
        chance = analyse(view, seed, rollouts=400, only=[deal.history[index]]).choices[0].made
        if chance is not None:
            expected.append(chance)
            made.append(deal.outcome.made)
    expected, made = np.array(expected), np.array(made)
    assert len(made) > 400
    assert made.mean() > 0.7
    for half in (expected < np.median(expected), expected >= np.median(expected)):
        assert abs(expected[half].mean() - made[half].mean()) < 0.08
