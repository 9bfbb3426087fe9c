"""Moves that a card player would call foolish."""

import pytest

import lead
from lead.bots import LEVELS
from tests.games import example_deal, play_with

# Seat 0 bids, and calls the ace of diamonds from seat 2.
HANDS = ["AKQ72.Q3.T98.765", "J43.A92.Q7.KJT98", "T95.KJ876.AK32.2", "86.T54.J654.AQ43"]


def decisions(variant, count):
    for seed in range(count):
        whole = play_with(lead.bot("medium"), lead.Deal(lead.Rules(4, variant), seed=seed))
        for index in range(len(whole.auction) + 2, len(whole.history)):
            yield whole.before(index).view(whole.movers[index])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", ["separate", "team"])
def test_a_card_that_cannot_win_is_the_lowest_of_its_suit(level, variant):
    bot, losers = lead.bot(level, 1, rollouts=100), 0
    for view in decisions(variant, 8):
        card = bot.move(view)
        if view.trick:
            best = dict(view.trick.plays)[view.trick.winner]
            wins = card > best if card.suit == best.suit else card.suit == view.trumps.suit
            if not wins:
                assert card is min(c for c in view.legal_moves if c.suit == card.suit)
                losers += 1
    assert losers > 100


@pytest.mark.parametrize("level", LEVELS)
def test_playing_last_a_bot_leaves_its_partners_winner_alone(level):
    bot = lead.bot(level, 1, rollouts=1000)
    # The bidder's queen of hearts is winning, and the partner, last, holds the king.
    overtake = example_deal("6 pass pass pass S AD 5C 8C 2C AC 4H QH 2H", "team", HANDS)
    assert str(bot.move(overtake.view(2))) == "6H"
    # The bidder has trumped a heart, and the partner, last, could trump higher.
    hands = ["AKQ732..T987.765", "J4.AK9832.Q.KJT9", "T95..AK632.Q8432", "86.QJT7654.J54.A"]
    overruff = example_deal("6 pass pass pass S AD 5C 9C 2C AC 4H 2S 2H", "team", hands)
    assert str(bot.move(overruff.view(2))) in {"2D", "3C"}


def test_easy_plays_its_best_for_a_partners_bid():
    easy, medium, checked = lead.bot("easy", 1), lead.bot("medium"), 0
    for view in decisions("team", 30):
        if view.seat in (view.bidder, view.partner):
            assert easy.move(view) is medium.move(view)
            checked += 1
    assert checked > 500


def test_near_the_target_the_expert_plays_for_the_match_and_not_the_deal():
    # Eight spades are sure. Two of the kings making a trick as well is a gamble.
    hands = ["AKQJT987.K2.K2.K", "65.AQJT9.AQ.AQJT", "43.876.JT98.9876", "2.543.76543.5432"]
    bot = lead.bot("expert", 1, rollouts=2000)

    def opening_bid(scores):
        deal = example_deal("", "separate", hands)
        deal.scores = scores
        return bot.move(deal.view(0)).tricks

    assert opening_bid((0, 0, 0, 0)) == 8
    # A safe 8 would leave it on 28 while another seat goes past 30.
    assert opening_bid((20, 27, 27, 27)) == 10
