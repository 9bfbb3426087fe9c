import pytest

import lead
from harness.layouts import ending, verdict, verdicts
from lead.coach.claims import claimed_from, claimed_moves, winning_order
from lead.coach.review import decisions, review_deal
from tests.coach.positions import moves
from tests.games import ALL_RULES, BEFORE_A_CLAIM, SURE_HANDS, example_deal, rules_id


def sure_deal():
    return example_deal(BEFORE_A_CLAIM, hands=SURE_HANDS)


def played_on(deal, cards):
    for card in cards:
        deal.play(card)
    return deal


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_claim_is_offered_just_when_it_holds_on_every_layout(rules):
    found = verdicts(rules, 2, deals=12, most_layouts=100)
    found += verdicts(rules, 3, deals=4, most_layouts=30)
    assert found["unsound"] == found["missed"] == 0
    assert found["rightly not offered"] > 0


def test_the_enumeration_notices_a_wrong_claim_and_a_missed_one():
    deals = (deal for seed in range(12) for deal in ending(lead.Rules(3), 2, seed))
    views = [deal.view(deal.turn) for deal in deals]
    assert "unsound" in {verdict(view, view.legal_moves[:1], 100) for view in views}
    assert "missed" in {verdict(view, (), 100) for view in views}


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_claim_gives_its_seat_every_remaining_trick(rules):
    deals = (deal for seed in range(60) for size in (2, 4) for deal in ending(rules, size, seed))
    claims = [deal for deal in deals if winning_order(deal.view(deal.turn))]
    assert claims
    for deal in claims:
        seat, left = deal.turn, len(deal.hands[deal.turn])
        assert played_on(deal.copy(), claimed_moves(deal)).tricks[seat] == deal.tricks[seat] + left


def test_trumps_are_drawn_before_the_other_suits_are_cashed():
    assert list(winning_order(sure_deal().view(0))) == moves("KD AS KS QS JS TS 9S 8S AH KH QH AD")


def test_there_is_no_claim_with_a_loser_off_turn_or_for_a_watcher():
    deal = sure_deal()
    assert not winning_order(deal.before(6).view(0))
    assert not winning_order(deal.before(12).view(0))
    assert not winning_order(deal.view(None))
    assert claimed_moves(deal.before(6)) == []


def test_the_review_judges_none_of_the_cards_that_a_claim_played():
    deal = sure_deal()
    index = len(deal.history)
    played_on(deal, claimed_moves(deal))
    assert claimed_from(deal) == index
    assert max(each.index for each in review_deal(deal, rollouts=20)) == index - 1


def test_cards_that_were_chosen_are_judged_though_a_claim_was_on_offer():
    deal = played_on(sure_deal(), moves("AD AS 7S 5S 3S"))
    index = len(deal.history)
    assert max(decisions(played_on(deal, claimed_moves(deal)))) == index - 1
