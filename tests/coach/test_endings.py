import json

import pytest

import lead
from lead import Deal, Move, Rules
from lead.coach.hints import hint
from lead.coach.judge import judge
from lead.coach.review import review_deal
from lead.coach.words import mistake_words
from tests.coach.positions import CASES, moves

SURE_BIDS = [json.loads(line) for line in (CASES / "sure-bids.jsonl").read_text().splitlines()]
ROLLOUTS = 1000


@pytest.mark.parametrize("case", SURE_BIDS, ids=lambda case: case["mistake"])
def test_no_belief_excuses_risking_a_sure_bid(case):
    deal = Deal(Rules(case["players"], case["variant"]), case["dealer"], hands=case["hands"])
    for move in case["moves"].split():
        deal.play(move)
    view, mistake = deal.view(deal.turn), Move.parse(case["mistake"])
    verdict = judge(view, mistake, ROLLOUTS)
    assert str(verdict.better) in case["safe"]
    assert verdict.reason
    assert not any(judge(view, Move.parse(card), ROLLOUTS).is_mistake for card in case["safe"])
    advice = hint(view, rollouts=ROLLOUTS)
    assert str(advice.move) in case["safe"]
    assert not any(each.is_close for each in advice.choices if each.move == mistake)


def test_the_card_that_lost_the_bid_is_marked_and_not_the_guess_that_followed_it():
    match = lead.load(CASES / "lost-at-trick-11.toml")
    [mark] = (each for each in review_deal(match.deals[0], [0]) if each.is_mistake)
    assert (mark.trick, mark.move, mark.better) == (11, *moves("TS AD"))
    assert "could only draw your partner Copper’s" in mistake_words(mark, match.names)
