import random
import typing

import pytest

import lead
from lead import Variant
from lead.tables.guide.advice import guide_for
from lead.tables.guide.messages import Topic
from lead.tables.guide.script import HANDS, LEARNER, WINNING_BID, guided_game, opponents_move

STEPS = ["auction", "trumps", "call", "leading", "following", "score"]


def following(but):
    return lambda deal, guide: but.get(deal.phase, guide.move)


def play(variant, choose):
    """The finished deal, and each topic's first lesson, in the order met."""
    game = guided_game(variant, "Ann", "Ann")
    deal, met = game.deal, {}
    while True:
        guide = guide_for(game, LEARNER, may_move=True)
        assert guide.advice
        assert deal.is_over or deal.turn == LEARNER or not guide.lessons
        for lesson in guide.lessons:
            met.setdefault(lesson.topic, lesson)
        if deal.is_over:
            return deal, met
        if deal.turn == LEARNER:
            assert lead.Move.parse(guide.move) in deal.legal_moves
            assert guide.lessons
            deal.play(choose(deal, guide))
        else:
            deal.play(opponents_move(deal.view(deal.turn)))


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("higher", [0, 1, 2])
def test_following_the_advice_meets_every_lesson_and_makes_a_reasonable_bid(variant, higher):
    bid = WINNING_BID[variant] + higher
    deal, met = play(variant, following({"auction": str(bid)}))
    idle = ["partner"] if variant is Variant.SEPARATE else []
    assert list(met) == [topic for topic in typing.get_args(Topic) if topic not in idle]
    assert (deal.bidder, deal.bid, deal.outcome.made) == (LEARNER, bid, True)
    assert met["score"].text.endswith(f"is made. You score {deal.points[LEARNER]} points.")
    assert [card.card for card in met["taking"].cards if card.marked] == ["AS"]


@pytest.mark.parametrize(("variant", "bid"), [("separate", 6), ("team", 8), ("original", 8)])
def test_following_the_advice_makes_a_bid_in_the_second_best_suit_too(variant, bid):
    deal, _ = play(Variant(variant), following({"auction": str(bid), "trumps": "C"}))
    assert deal.outcome.made


def test_under_separate_the_guide_never_takes_the_partner_for_a_friend():
    chance = random.Random(2)

    def choose(deal, guide):
        assert not any(
            "partner" in text for text in [guide.advice, *(x.text for x in guide.lessons)]
        )
        assert deal.phase != "call" or "No score depends" in guide.advice
        return chance.choice(deal.legal_moves[:3])

    for _ in range(30):
        assert "partner" not in play(Variant.SEPARATE, choose)[1]


@pytest.mark.parametrize("variant", Variant)
def test_whatever_the_learner_does_every_step_is_explained(variant):
    chance, bidders = random.Random(1), set()
    for _ in range(100):
        deal, met = play(variant, lambda deal, guide: chance.choice(deal.legal_moves))
        bidders.add(deal.bidder)
        assert [topic for topic in met if topic in STEPS] == STEPS
        assert "taking" in met
        assert ("partner" in met) == (variant is not Variant.SEPARATE)
        assert ("is made" in met["score"].text) == deal.outcome.made
    assert len(bidders) == 2


def test_the_guide_says_the_same_whatever_the_hidden_cards_are():
    def guides(hands):
        game = guided_game(Variant.TEAM, "Ann", "Ann")
        del game.match
        deal = game.next_deal(hands, 1)
        for move in ["5", "6", "7", "pass", "pass", "pass", "S", "AS", "KS"]:
            deal.play(move)
            yield guide_for(game, LEARNER, may_move=True)

    assert list(guides(HANDS)) == list(guides([HANDS[0], *HANDS[:0:-1]]))


def learner(offline):
    offline.code = offline.run(offline.registry.add(guided_game(Variant.TEAM, "Ann", "Ann")))
    ann = offline.guest("Ann")
    offline.wait_for(lambda: ann.deal["legal"])
    return ann


def test_the_guided_deal_asks_no_bot_and_survives_an_undo_and_a_restart(offline, monkeypatch):
    monkeypatch.setattr("lead.tables.bot_pool.BotPool.move", None)
    ann = learner(offline)
    first = ann.state["guide"]
    ann.do("play", move="pass")
    offline.wait_for(lambda: ann.deal["legal"])
    assert "You passed" in ann.state["guide"]["lessons"][0]["text"]
    ann.do("undo")
    offline.restart()
    ann = offline.guest("Ann")
    assert ann.state["guide"] == first
    while not ann.deal["result"]:
        ann.do("play", move=ann.state["guide"]["move"])
        offline.wait_for(lambda: ann.deal["legal"] or ann.deal["result"])
    assert ann.deal["result"]["made"]
    monkeypatch.undo()
    ann.do("ready")
    assert ann.state["guide"] is None


def test_no_lesson_interrupts_a_deal_that_is_being_played_out():
    game = guided_game(Variant.TEAM, "Ann", "Ann")
    for move in ("5", "6"):
        game.deal.play(move)
    assert guide_for(game, LEARNER, may_move=True).lessons
    game.seats[LEARNER].bot = "expert"
    assert not guide_for(game, LEARNER, may_move=True).lessons


def test_the_guide_is_the_learners_alone_and_stays_away_once_left(offline):
    ann = learner(offline)
    visitor = offline.guest("visitor")
    assert visitor.state["guide"] is None
    assert visitor.refused("leave_guide")
    ann.do("leave_guide")
    offline.restart()
    assert offline.guest("Ann").state["guide"] is None
