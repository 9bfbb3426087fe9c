from lead import Rules
from lead.rules.outcome import Outcome

NAMES = ["Ann", "Bo: +1", "Cy", "Di"]
OUTCOME = Outcome(Rules(4, "team"), 0, 8, 1, (5, 3, 4, 1))


def test_an_account_is_the_explanation_without_its_points():
    assert (
        OUTCOME.accounts(NAMES)[0] == "Bid 8, took 8 with Bo: +1 (5 + 3). Made, so scores the bid"
    )
    assert OUTCOME.accounts(NAMES)[3] == "1 trick, a point each"
    assert OUTCOME.explain(NAMES)[3] == "1 trick, a point each: +1"


def test_the_reader_is_spoken_to_in_their_partners_account():
    assert OUTCOME.accounts(NAMES, reader=1)[0].startswith("Bid 8, took 8 with you (5 + 3)")
    assert OUTCOME.accounts(NAMES, reader=0)[1].startswith("Partner in a bid of 8, took 8 with you")
