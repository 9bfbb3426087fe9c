import random
import typing

import pytest

import lead
from lead import Variant, rulebook
from lead.tables.guide.advice import guide_for
from lead.tables.guide.script import HANDS, LEARNER, guided_game, opponents_move
from lead.tables.messages import Topic

STEPS = ["auction", "trumps", "call", "leading", "following", "score"]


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
            deal.play(choose(deal, guide))
        else:
            deal.play(opponents_move(deal.view(deal.turn)))


@pytest.mark.parametrize("variant", Variant)
def test_following_the_advice_meets_every_lesson_and_makes_the_bid(variant):
    deal, met = play(variant, lambda deal, guide: guide.move)
    assert tuple(met) == typing.get_args(Topic)
    assert (deal.bidder, deal.outcome.made) == (LEARNER, True)
    assert met["score"].text.endswith(f"the bid is made. You score {deal.points[LEARNER]}.")
    assert [card.card for card in met["taking"].cards if card.marked] == ["AS"]


@pytest.mark.parametrize("variant", Variant)
def test_whatever_the_learner_does_every_step_is_explained(variant):
    chance, bidders = random.Random(1), set()
    for _ in range(100):
        deal, met = play(variant, lambda deal, guide: chance.choice(deal.legal_moves))
        bidders.add(deal.bidder)
        assert [topic for topic in met if topic in STEPS] == STEPS
        assert "taking" in met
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


def test_lessons_quote_the_rulebook_for_the_chosen_variant_only():
    for variant in Variant:
        passages = [each for t in typing.get_args(Topic) for each in rulebook.lesson(t, variant)]
        known = rulebook.rules_markdown().replace("†", "") + rulebook.VARIANT_LINES[variant]
        assert all(passage in known for passage in passages)
        text = " ".join(passages)
        assert [each for each in Variant if f"**{each.capitalize()}" in text] == [variant]
        assert ("must be a trump" in text) == (variant is Variant.ORIGINAL)


def learner(club):
    club.code = club.run(club.registry.add(guided_game(Variant.TEAM, "Ann", "Ann")))
    ann = club.guest("Ann")
    club.wait_for(lambda: ann.deal["legal"])
    return ann


def test_the_guided_deal_asks_no_bot_and_survives_an_undo_and_a_restart(club, monkeypatch):
    monkeypatch.setattr("lead.tables.bot_pool.BotPool.move", None)
    ann = learner(club)
    first = ann.state["guide"]
    ann.do("play", move="pass")
    club.wait_for(lambda: ann.deal["legal"])
    assert "You passed" in ann.state["guide"]["lessons"][0]["text"]
    ann.do("undo")
    club.restart()
    ann = club.guest("Ann")
    assert ann.state["guide"] == first
    while not ann.deal["result"]:
        ann.do("play", move=ann.state["guide"]["move"])
        club.wait_for(lambda: ann.deal["legal"] or ann.deal["result"])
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


def test_the_guide_is_the_learners_alone_and_stays_away_once_left(club):
    ann = learner(club)
    visitor = club.guest("visitor")
    assert visitor.state["guide"] is None
    assert visitor.refused("leave_guide")
    ann.do("leave_guide")
    club.restart()
    assert club.guest("Ann").state["guide"] is None
