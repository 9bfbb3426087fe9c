import numpy as np
import pytest

import lead
from harness.needs import needed
from lead.bots.decision import Decision
from lead.bots.learned import _consider
from lead.bots.weights import load_arrays, policy_from, shipped_arrays, shipped_policy
from tests.games import ALL_RULES, random_deal

needed("jax")
needed("optax")

from training import __main__ as training  # noqa: E402
from training import learner, match_odds  # noqa: E402


def decisions(network):
    for rules in ALL_RULES:
        whole = random_deal(rules, seed=1)
        for deal in map(whole.before, range(len(whole.history))):
            _consider(shipped_policy(), deal.state(), decision := Decision())
            if decision.count > 1 and (deal.phase == "play") == (network == "cards"):
                yield np.frombuffer(decision, Decision.dtype())


@pytest.mark.parametrize("network", ["cards", "contract"])
def test_jax_and_the_compiled_network_give_the_same_scores(network):
    layers = {
        name.split(".")[1]: array.astype(np.float32)
        for name, array in shipped_arrays().items()
        if name.startswith(network)
    }
    batch = np.concatenate(list(decisions(network)))
    scores = np.asarray(learner.scores(layers, batch["context"], batch["features"]))
    is_candidate = np.arange(scores.shape[1]) < batch["count"][:, None]
    assert is_candidate.sum() > 300
    np.testing.assert_allclose(scores[is_candidate], batch["scores"][is_candidate], atol=1e-3)


def mean_margin(policy, rival):
    """Of one seat against three rivals, with each deal played from every seat."""
    margins = []
    for number in range(400):
        deal, seat = lead.Deal(seed=number // 4), number % 4
        while not deal.is_over:
            deal.play(_consider(policy if deal.turn == seat else rival, deal.state(), Decision()))
        margins.append(deal.points[seat] - (sum(deal.points) - deal.points[seat]) / 3)
    return np.mean(margins)


def test_a_short_run_learns_and_resumes_where_it_was_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "BATCH", {"cards": 128, "contract": 128})
    monkeypatch.setattr(training, "CHECKPOINT_EVERY", 5)
    monkeypatch.setattr(match_odds, "STANDINGS", 50)
    play_round, policies = training._round, []

    def stop_once(learners, number, progress):
        policies.append(policy_from(training._arrays(learners)))
        if len(policies) == 7:
            raise KeyboardInterrupt
        play_round(learners, number, progress)

    training.train(10, tmp_path / "straight.npz", tmp_path)
    monkeypatch.setattr(training, "_round", stop_once)
    with pytest.raises(KeyboardInterrupt):
        training.train(10, tmp_path / "resumed.npz", tmp_path)
    training.train(10, tmp_path / "resumed.npz", tmp_path)

    straight, resumed = (load_arrays(tmp_path / f"{run}.npz") for run in ("straight", "resumed"))
    assert len(policies) == 7 + 5
    assert straight.keys() == shipped_arrays().keys()
    np.testing.assert_equal(resumed, straight)
    assert mean_margin(policy_from(straight), policies[0]) > 0.5
    assert len(list(tmp_path.glob("*.npz"))) == 2
