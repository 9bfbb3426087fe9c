import pickle
import random

import numpy as np
import pytest

import lead
from lead.bots import NAMES
from lead.bots.analysis import analyse
from lead.bots.decision import Decision
from lead.bots.learned import _consider
from lead.bots.simple import sensible_move
from lead.bots.weights import shipped_policy
from tests.games import (
    ALL_RULES,
    example_deal,
    play_with,
    random_deal,
    rules_id,
    with_hidden_cards_swapped,
)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@pytest.mark.parametrize("name", NAMES)
def test_the_same_view_and_seed_give_the_same_legal_move(name, rules):
    bot = lead.bot(name, seed=1, rollouts=100)
    deal = lead.Match(lead.Rules(rules.players, rules.variant, 15), seed=3).next_deal()
    while not deal.is_over:
        move = bot.move(deal.view(deal.turn))
        if len(deal.history) % 5 == 0:
            random.seed(), np.random.seed()
            twin = with_hidden_cards_swapped(deal, deal.turn, 1)
            twin.scores = deal.scores
            assert lead.bot(name, seed=1, rollouts=100).move(twin.view(deal.turn)) is move
        deal.play(move)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_in_a_rollout_the_policy_sees_only_the_movers_view(rules):
    for seed in range(10):
        whole = random_deal(rules, seed)
        for index in range(len(whole.history)):
            deal, on_view, on_deal = whole.before(index), Decision(), Decision()
            _consider(shipped_policy(), deal.view(deal.turn).state(), on_view)
            _consider(shipped_policy(), deal.state(), on_deal)
            assert bytes(on_view) == bytes(on_deal)
            assert set(on_view.moves[: on_view.count]) <= set(deal.legal_moves)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_the_fallback_move_is_legal(rules):
    for seed in range(10):
        deal = lead.Deal(rules, seed=seed)
        while not deal.is_over:
            deal.play(sensible_move(deal.view(deal.turn)))
        assert deal.bid == 1


def test_timid_bids_one_and_only_when_it_must():
    deal = play_with(lead.bot("timid", 1), lead.Deal(seed=1))
    assert [str(move) for _, move in deal.auction] == ["1", "pass", "pass", "pass"]


def test_a_bot_refuses_what_it_cannot_answer():
    deal, bot = example_deal(), lead.bot("expert")
    with pytest.raises(ValueError, match="not on turn"):
        bot.move(deal.view(1))
    with pytest.raises(TypeError, match="Expected a view"):
        bot.move(deal)
    with pytest.raises(ValueError, match="choose from easy, medium, expert"):
        lead.bot("hard")
    with pytest.raises(ValueError, match="rollouts"):
        lead.bot("expert", rollouts=0)


def test_an_analysis_is_the_experts_own_computation():
    bot = pickle.loads(pickle.dumps(lead.bot("expert", seed=2, rollouts=400)))
    deal = lead.Deal(lead.Rules(5, "team"), seed=2)
    while not deal.is_over:
        view = deal.view(deal.turn)
        analysis = analyse(view, seed=2, rollouts=400, include=view.legal_moves[:3])
        assert analysis.move is analysis.choices[0].move is bot.move(view)
        assert {choice.move for choice in analysis.choices} >= set(view.legal_moves[:3])
        if view.partner is not None:
            assert analysis.partner_chances[view.partner] == pytest.approx(1)
        deal.play(analysis.move)
