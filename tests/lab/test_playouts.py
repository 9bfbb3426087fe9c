import numpy as np
import pytest

import lead
from lead.bots.sampling import sample_deals
from lead.lab.playouts import play_on
from tests.lab.tables import EVERY_TABLE, positions


def endings(deal):
    """The chance of each score, when every move is as likely as another."""
    if deal.is_over:
        return [(np.array(deal.points), 1)]
    found = []
    for move in deal.legal_moves:
        after = deal.copy()
        after.play(move)
        found += [(points, chance / len(deal.legal_moves)) for points, chance in endings(after)]
    return found


@EVERY_TABLE
def test_an_ending_played_on_matches_its_enumeration(rules):
    *_, whole = positions(rules, seed=4)
    deal = whole.before(len(whole.history) - 2 * rules.players)
    points, exact = play_on([deal] * 2000, seed=1), endings(deal)
    assert set(map(tuple, points)) <= {tuple(each) for each, _ in exact}
    assert points.mean(axis=0) == pytest.approx(sum(p * chance for p, chance in exact), abs=0.1)


def test_the_first_move_is_made_and_timid_ends_the_auction_there():
    deal = lead.Deal(dealer=3, seed=1)
    deals = sample_deals(deal.view(0), 200, seed=1)
    assert set(play_on(deals, "4", seed=1)[:, 0]) == {4, -4}
    assert play_on(deals, "4", by="random", seed=1)[:, 1:].min() < -4
    assert all(each.history == () for each in deals)


def test_medium_plays_on_as_the_bot_does():
    deals, medium = [lead.Deal(seed=seed) for seed in range(5)], lead.bot("medium")
    points = play_on(deals, by="medium")
    for deal in deals:
        while not deal.is_over:
            deal.play(medium.move(deal.view(deal.turn)))
    assert points.tolist() == [list(deal.points) for deal in deals]


def test_a_seed_repeats():
    deals = [lead.Deal(seed=1)] * 20
    assert np.array_equal(play_on(deals, seed=1), play_on(deals, seed=1))
    assert not np.array_equal(play_on(deals, seed=1), play_on(deals, seed=2))


def test_what_cannot_be_played_on_is_refused():
    deal = lead.Deal(seed=1)
    with pytest.raises(lead.IllegalMove, match="Deal 0: "):
        play_on([deal], "pass")
    with pytest.raises(TypeError, match="Expected deals"):
        play_on([deal.view(0)])
    with pytest.raises(ValueError, match="same number of players"):
        play_on([deal, lead.Deal(lead.Rules(6))])
    with pytest.raises(ValueError, match="not 'expert'"):
        play_on([deal], by="expert")
