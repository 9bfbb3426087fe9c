import pytest

import lead
from lead import Deal, Match, Rules
from lead.coach.review import costliest, decisions, review_deal
from tests.coach.positions import played

ROLLOUTS = 60


@pytest.fixture(scope="module")
def deal():
    return played(Rules(5, "team"), "random", seed=4)


def test_only_real_choices_are_judged(deal):
    verdicts = review_deal(deal, rollouts=ROLLOUTS)
    choices = [at for at in range(len(deal.history)) if len(deal.before(at).legal_moves) > 1]
    assert [verdict.index for verdict in verdicts] == choices
    assert all(verdict.move == deal.history[verdict.index] for verdict in verdicts)
    occasions = list(dict.fromkeys((verdict.phase, verdict.trick) for verdict in verdicts))
    assert occasions[:4] == [("auction", 0), ("trumps", 0), ("call", 0), ("play", 1)]


def test_a_seats_review_is_the_same_alone_as_with_the_others(deal):
    everyone = review_deal(deal, rollouts=ROLLOUTS)
    alone = review_deal(deal, [deal.bidder], rollouts=ROLLOUTS)
    assert any(verdict.is_mistake for verdict in alone)
    assert alone == tuple(verdict for verdict in everyone if verdict.seat == deal.bidder)


def test_a_verdict_owes_nothing_to_hindsight():
    hands = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
    openings = []
    for others in (hands[1:], hands[:0:-1]):
        deal = Deal(dealer=3, hands=[hands[0], *others])
        deal.play("13")
        while not deal.is_over:
            deal.play(deal.legal_moves[0])
        openings.append(review_deal(deal, [0], rollouts=ROLLOUTS)[:4])
    assert openings[0][0].is_mistake
    assert openings[0] == openings[1]


def test_progress_counts_every_decision(deal):
    steps = []
    review_deal(deal, [0], rollouts=ROLLOUTS, progress=lambda *step: steps.append(step))
    total = len(decisions(deal, [0]))
    assert steps == [(done, total) for done in range(total + 1)]


def test_an_unfinished_deal_is_refused(deal):
    with pytest.raises(ValueError, match="finished"):
        review_deal(deal.before(9))


def test_a_match_gives_each_players_three_costliest_decisions():
    match, player = Match(Rules(target=1000), seed=2), lead.bot("random", seed=2)
    for _ in range(4):
        deal = match.next_deal()
        while not deal.is_over:
            deal.play(player.move(deal.view(deal.turn)))
    reviews = {
        number: review_deal(deal, [0, 1], rollouts=ROLLOUTS)
        for number, deal in enumerate(match.deals, 1)
    }
    own = [v for verdicts in reviews.values() for v in verdicts if v.seat == 0 and v.is_mistake]
    assert len(own) > 3
    worst = costliest(reviews, 0)
    assert [v.gravity for _, v in worst] == sorted((v.gravity for v in own), reverse=True)[:3]
    assert all(verdict in reviews[number] for number, verdict in worst)
