import pytest

from lead.bots.simple import sensible_move
from tests.games import example_deal


@pytest.mark.parametrize(("variant", "card"), [("separate", "AD"), ("team", "3D")])
def test_the_fallback_spares_a_partners_trick_only_where_the_two_share_a_score(variant, card):
    hands = ["AKQ72.J3.K98.765", "J43.AK92.Q7.KJ98", "T95.Q876.A43.A42", "86.T54.JT652.QT3"]
    deal = example_deal("6 pass pass pass S AC KD 7D", variant, hands)
    assert str(sensible_move(deal.view(deal.turn))) == card
