import copy
import pickle
import random

import numpy as np
import pytest

import lead
from lead.lab import pettingzoo
from lead.lab.batch import Batch
from tests.lab.tables import EVERY_TABLE

RULES = lead.Rules()


def run(batch, steps=150):
    """Each of a step's arrays, as steps × rows × ..."""
    log = [batch.step(batch.random_moves()) for _ in range(steps)]
    return [np.array(part) for part in zip(*log, strict=True)]


def same(first, second):
    return all(np.array_equal(*pair) for pair in zip(first, second, strict=True))


@EVERY_TABLE
def test_each_row_is_a_single_game_of_the_pettingzoo_environment(rules):
    batch = Batch(rules, 3, seed=1)
    envs = [pettingzoo.env(rules.players, rules.variant) for _ in range(batch.size)]
    step, starts = batch.reset(), set()
    restarting = np.ones(batch.size, bool)
    for _ in range(150):
        for row, env in enumerate(envs):
            if restarting[row]:
                deal = batch.deal(row)
                env.reset(options={"hands": deal.dealt, "dealer": deal.dealer})
                assert deal.dealt not in starts
                starts.add(deal.dealt)
            seen = env.last()[0]
            assert env.agent_selection == f"player_{step.seats[row]}"
            assert np.array_equal(seen["observation"], step.observations[row])
            assert np.array_equal(seen["action_mask"], step.masks[row])
        moves = batch.random_moves()
        step = batch.step(moves)
        for row, env in enumerate(envs):
            env.step(moves[row])
            assert step.rewards[row].tolist() == list(env.rewards.values())
            assert step.finished[row] == env.deal.is_over
        restarting = step.finished
    assert len(starts) >= 3 * batch.size


def test_a_batch_equals_batches_of_one_with_the_same_seeds():
    seeds = [5, 6, 2**70]
    together = run(Batch(RULES, 3, seeds))
    for row, seed in enumerate(seeds):
        assert same([part[:, [row]] for part in together], run(Batch(RULES, 1, [seed])))


def test_a_row_does_not_depend_on_the_size_of_its_batch():
    assert same([part[:, :2] for part in run(Batch(RULES, 9, 1))], run(Batch(RULES, 2, 1)))


def test_a_seed_repeats_and_a_reset_without_one_moves_on():
    batch = Batch(RULES, 4, seed=1)
    first = batch.reset()
    assert not same(batch.reset(), first)
    assert not same(batch.reset(seed=2), first)
    assert same(batch.reset(seed=1), first)
    assert not same(Batch(RULES, 4).reset(), Batch(RULES, 4).reset())


def test_other_code_s_use_of_random_changes_nothing_and_is_not_changed():
    runs = []
    for seed in (1, 2):
        random.seed(seed)
        np.random.seed(seed)
        runs.append(run(Batch(RULES, 2, seed=7)))
        assert random.random() == random.Random(seed).random()
        assert np.random.random() == np.random.RandomState(seed).random()
    assert same(*runs)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_made_mid_deal_continues_identically(clone):
    batch = Batch(RULES, 4)
    run(batch, 20)
    twin = clone(batch)
    assert same(run(batch), run(twin))


@pytest.mark.parametrize("wrong", [0, 56, -1, 74, 2**62, -(2**63)])
def test_an_illegal_move_names_its_row_and_changes_no_row(wrong):
    batch = Batch(RULES, 3, seed=1)
    with pytest.raises(lead.IllegalMove, match="Row 2: "):
        batch.step([57, 57, wrong])
    assert same(run(batch), run(Batch(RULES, 3, seed=1)))


def test_moves_may_be_any_whole_numbers_but_nothing_else():
    batch = Batch(RULES, 2, seed=1)
    batch.step(np.array([57, 0, 58, 0], np.uint8)[::2])
    assert [batch.deal(row).bid for row in range(2)] == [1, 2]
    with pytest.raises(ValueError, match="Give 2 moves"):
        batch.step([56])
    with pytest.raises(TypeError, match="whole numbers"):
        batch.step([56.0, 56.0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((0,), "size of a batch"), ((10**9,), "size of a batch"), ((2, [1]), "one seed or 2")],
)
def test_a_wrong_batch_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        Batch(RULES, *arguments)
