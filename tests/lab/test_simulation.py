import random

import numpy as np
import pytest

import lead
from tests.games import ALL_RULES, rules_id


def test_a_seed_repeats_and_a_longer_run_extends_a_shorter():
    points = lead.simulate(lead.Rules(), 100_010, seed=1)
    assert points.shape == (100_010, 4)
    assert (points[:10] == lead.simulate(lead.Rules(), 10, seed=1)).all()
    assert (points[:10] != points[-10:]).any()
    assert lead.simulate(lead.Rules(6), 0).shape == (0, 6)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_points_are_those_of_uniformly_random_moves(rules):
    chance, totals = random.Random(0), []
    for seed in range(1000):
        deal = lead.Deal(rules, seed=seed)
        while not deal.is_over:
            deal.play(chance.choice(deal.legal_moves))
        totals.append(sum(deal.points))
    simulated = lead.simulate(rules, 20_000, seed=0).sum(axis=1)
    assert abs(simulated.mean() - np.mean(totals)) < 4 * simulated.std() / len(totals) ** 0.5
