import pytest

from lead import Rules
from lead.coach.habits import habits
from training.habits import measure


@pytest.mark.parametrize("rules", [Rules(4, "team"), Rules(6, "separate")], ids=repr)
def test_the_figures_of_the_advice_are_those_of_the_shipped_bots(rules):
    """After a training, `python -m training.habits` measures them again."""
    shipped, now = habits(rules), measure(rules, deals=200)
    assert now.usual_bid == shipped.usual_bid
    assert now.made == pytest.approx(shipped.made, abs=0.08)
    assert now.own_tricks == pytest.approx(shipped.own_tricks, abs=0.3)
    assert len(now.shares) > 4
    assert now.shares == pytest.approx(
        {rule: shipped.shares[rule] for rule in now.shares}, abs=0.15
    )
    for length, bids in now.openings.items():
        for bid, usual in zip(bids, shipped.openings[length], strict=True):
            assert bid is None or abs(bid - usual) <= 1
