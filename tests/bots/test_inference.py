import math

import numpy as np
import pytest

import lead
from lead.bots import inference
from lead.bots.learned import preferences
from lead.bots.rollouts import _weigh
from lead.bots.sampling import sample_deals
from lead.bots.weights import shipped_policy
from lead.rules.state import State
from tests.games import ALL_RULES, example_deal, play_with, random_deal, rules_id

STYLES = [
    (inference.CLOSE_TEMPERATURE, inference.CLOSE_FLOOR),
    (inference.LOOSE_TEMPERATURE, inference.LOOSE_FLOOR),
]


def likelihoods(*deals):
    states = np.frombuffer(bytearray().join(deal.state() for deal in deals), State.dtype())
    found = np.empty(len(deals))
    _weigh(shipped_policy(), deals[0].before(0).state(), states, found)
    return found


def equal_cards(view, card):
    """The run of legal cards that has this one, with only spent cards between them."""
    spent = {each for trick in (*view.past_tricks, view.trick) for each in trick}
    spent -= {card for seat, card in view.trick.plays if seat == view.trick.winner}
    plain = set(view.legal_moves) - {view.called}
    suit = [lead.Move.card(card.suit, rank) for rank in range(13)]
    between = (suit[min(rank, card.rank) : max(rank, card.rank) + 1] for rank in range(13))
    return [
        other
        for other, cards in zip(suit, between, strict=True)
        if other == card or (other in plain and set(cards) <= plain | spent)
    ]


def chance_of(view, move, temperature, floor):
    odds = {move: math.exp(score / temperature) for move, score in preferences(view).items()}
    equals = equal_cards(view, move) if view.phase == "play" else [move]
    by_policy = odds.get(equals[0], 0) / sum(odds.values()) / len(equals)
    return (1 - floor) * by_policy + floor / len(view.legal_moves)


def plain_likelihood(deal):
    by_style = np.ones((deal.rules.players, len(STYLES)))
    for index, (seat, move) in enumerate(zip(deal.movers, deal.history, strict=True)):
        if seat != deal.turn:
            view = deal.before(index).view(seat)
            by_style[seat] *= [chance_of(view, move, *style) for style in STYLES]
    return by_style.sum(axis=1).prod()


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_the_likelihood_is_each_seats_chance_of_its_moves_in_either_style(rules):
    for seed in range(4):
        careful = play_with(lead.bot("medium"), lead.Deal(rules, seed=seed), 15 * seed + 5)
        for deal in careful, random_deal(rules, seed, 15 * seed + 5):
            assert likelihoods(deal)[0] == pytest.approx(plain_likelihood(deal), rel=1e-4, abs=0)


def test_a_high_bid_points_to_a_strong_hand():
    strong, weak = "AKQJT9.AK.AK2.32", "432.432.6543.654"
    others = ["8765.765.987.987", ".QJT98.QJT.AKQJT"]
    bids = [
        example_deal("9", "separate", [*two, *others]) for two in [(strong, weak), (weak, strong)]
    ]
    with_strong, with_weak = likelihoods(*bids)
    assert with_strong > 3 * with_weak


def test_the_true_deal_explains_the_policys_play_better_than_others_do():
    ranks = []
    for seed in range(20):
        deal = play_with(lead.bot("medium"), lead.Deal(lead.Rules(4, "team"), seed=seed), 30)
        true, *sampled = likelihoods(deal, *sample_deals(deal.view(deal.turn), 50, seed))
        ranks.append(np.mean(true > np.array(sampled)))
    assert np.mean(ranks) > 0.8


def test_no_play_is_so_odd_that_it_rules_a_deal_out():
    for seed in range(20):
        deal = random_deal(lead.Rules(3), seed, 50)
        assert 0 < likelihoods(*sample_deals(deal.view(deal.turn), 20, seed)).min() < 1
