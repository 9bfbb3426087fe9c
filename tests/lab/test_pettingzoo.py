import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import lead
from lead.lab.pettingzoo import env as make_env
from lead.rules.notation import write_hand
from tests.lab.tables import EVERY_TABLE


def play(env, steps=2**63, choose=min):
    """Everything that `last` showed, until the episode ends."""
    log = []
    for agent in env.agent_iter(steps):
        seen, reward, terminated, truncated, _ = env.last()
        log.append((agent, reward, terminated, truncated, seen["observation"].tobytes()))
        env.step(None if terminated or truncated else choose(seen["action_mask"].nonzero()[0]))
    return log


def started(seed=1, **options):
    env = make_env(**options)
    env.reset(seed=seed)
    return env


# The test looks at the masks of agents that have finished, which rightly allow nothing.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("options", [{}, {"match": True, "target": 9, "max_deals": 2}], ids=str)
@EVERY_TABLE
def test_pettingzoo_s_own_tests_pass(rules, options):
    api_test(make_env(rules.players, rules.variant, **options))
    seed_test(lambda: make_env(rules.players, rules.variant, **options))


@pytest.mark.parametrize("match", [False, True])
@EVERY_TABLE
def test_the_rewards_seen_through_last_add_up_to_the_score_sheet(rules, match):
    env = started(players=rules.players, variant=rules.variant, match=match, target=12)
    totals = Counter()
    for agent, reward, *_ in play(env):
        totals[agent] += reward
    sheet = env.match.scores if match else env.deal.points
    assert tuple(totals[agent] for agent in env.possible_agents) == sheet
    assert env.match.is_over if match else env.deal.is_over


def test_a_capped_match_is_truncated_and_a_won_one_is_terminated():
    capped, won = started(match=True, max_deals=3), started(match=True)
    assert [entry[2:4] for entry in play(capped, choose=max)[-4:]] == [(False, True)] * 4
    assert len(capped.match.deals) == 3
    assert [entry[2:4] for entry in play(won)[-4:]] == [(True, False)] * 4


def test_a_seed_deals_the_library_s_cards_and_then_new_ones():
    env, twin = started(7), started(7)
    assert env.deal.dealt == lead.Deal(seed=7).dealt
    env.reset()
    twin.reset()
    assert env.deal.dealt == twin.deal.dealt != lead.Deal(seed=7).dealt


def test_other_code_s_use_of_random_changes_nothing():
    def meddle(moves):
        random.seed(0)
        np.random.seed(0)
        return min(moves)

    assert play(started(match=True), choose=meddle) == play(started(match=True))


@pytest.mark.parametrize("match", [False, True])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_made_mid_deal_continues_identically_into_later_episodes(clone, match):
    env = started(None, match=match, target=10)
    play(env, 20)
    twin = clone(env)
    for _ in range(2):
        assert play(env) == play(twin)
        env.reset()
        twin.reset()


def test_an_illegal_action_raises_and_changes_nothing():
    env = started()
    for action in (np.int64(0), 56, 74, -1):
        with pytest.raises(lead.IllegalMove):
            env.step(action)
    with pytest.raises(TypeError, match="on turn"):
        env.step(None)
    assert play(env) == play(started())


def test_calls_out_of_order_say_what_to_do():
    env = make_env()
    for call in (lambda: env.step(57), env.last, env.agent_iter, env.render):
        with pytest.raises(RuntimeError, match="reset"):
            call()
    env.reset()
    play(env)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(None)


def test_the_text_shows_only_the_hand_of_the_seat_on_turn(capsys):
    env = started(render_mode="ansi")
    play(env, 12)
    shown = [write_hand(hand) in env.render() for hand in env.deal.hands]
    assert shown == [seat == env.deal.turn for seat in range(4)]
    play(started(render_mode="human"), 12)
    assert capsys.readouterr().out.endswith(env.render() + "\n\n")
    render_test(make_env)
