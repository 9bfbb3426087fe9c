import copy
import pickle
import random
import re

import numpy as np
import pytest

import lead
from harness.needs import needed
from lead.lab import arena
from lead.lab.observation import observe
from tests.lab.tables import EVERY_TABLE, positions

pyspiel = needed("pyspiel")
rl_environment = needed("open_spiel.python.rl_environment")
make_observation = needed("open_spiel.python.observation").make_observation
needed("lead.lab.openspiel")


def game_of(rules):
    return pyspiel.load_game(f"python_lead(players={rules.players},variant={rules.variant})")


def knowledge(state, seat):
    return (
        state.information_state_string(seat),
        state.information_state_tensor(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
    )


def midway(rules=lead.Rules(5, "team")):  # noqa: B008
    *_, deal = positions(rules, seed=1)
    return game_of(rules).state_of(deal.before(20))


@EVERY_TABLE
def test_openspiel_s_own_simulation_test_passes(rules):
    pyspiel.random_sim_test(game_of(rules), num_sims=1, serialize=True, verbose=False)


@EVERY_TABLE
def test_the_longest_deal_has_the_declared_length_and_returns_its_points(rules):
    game, deal = game_of(rules), lead.Deal(rules, seed=1)
    for tricks in range(1, rules.hand_size):
        deal.play(str(tricks))
    for _ in range(rules.players - 2):
        deal.play("pass")
    while not deal.is_over:
        deal.play(deal.legal_moves[-1])
    assert len(deal.history) == game.max_game_length()
    assert game.state_of(deal).returns() == list(deal.points)


@EVERY_TABLE
def test_a_resampled_state_differs_only_in_what_the_seat_cannot_see(rules):
    game, luck, changed = game_of(rules), random.Random(1), 0
    for index, deal in enumerate(positions(rules, seed=2)):
        if index % 7 == 0 or deal.is_over:
            state, seat = game.state_of(deal), index % rules.players
            other = state.resample_from_infostate(seat, luck.random)
            assert knowledge(other, seat) == knowledge(state, seat)
            assert state.observation_tensor(seat) == observe(deal.view(seat)).tolist()
            changed += other.history() != state.history()
    assert changed > 3


def test_a_state_can_be_resampled_while_the_cards_are_dealt():
    state = game_of(lead.Rules()).new_initial_state()
    for action in (2, 0, 1, 2):
        state.apply_action(action)
    other = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert knowledge(other, 0) == knowledge(state, 0)
    assert other.history() != state.history()


@EVERY_TABLE
def test_the_whole_public_history_can_be_read_from_an_information_state(rules):
    game = game_of(rules)
    observer = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    for index, deal in enumerate(positions(rules, seed=3)):
        if index % 5 == 0 or deal.is_over:
            state, seat = game.state_of(deal), index % rules.players
            observer.set_from(state, seat)
            assert observer.tensor.tolist() == state.information_state_tensor(seat)
            assert tuple(observer.dict["history"].nonzero()[1]) == deal.history
            dealer = observer.dict["seat"].argmax() + observer.dict["dealer"].argmax()
            assert dealer % rules.players == deal.dealer

            text = state.information_state_string(seat)
            moves = re.findall(r"(?:\d:|Trumps: |Called: )(\w+)", text)
            assert moves == [str(move) for move in deal.history]
            assert f"Dealer: {deal.dealer}" in text


def test_a_public_observation_is_the_same_for_every_seat():
    state = midway()
    kind = pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE)
    observer, seen = make_observation(state.get_game(), kind), set()
    for seat in range(state.num_players()):
        observer.set_from(state, seat)
        seen.add((observer.tensor.tobytes(), observer.string_from(state, seat)))
    assert len(seen) == 1
    assert not observer.dict["hand"].any()


@pytest.mark.parametrize(
    "clone",
    [pyspiel.State.clone, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))],
)
def test_a_copy_made_mid_deal_continues_identically_and_apart(clone):
    state = midway()
    twin = clone(state)
    for each in (state, twin):
        assert len(each.deal.history) == 20
        while not each.is_terminal():
            each.apply_action(each.legal_actions()[0])
    assert (twin.history(), twin.returns()) == (state.history(), state.returns())
    assert knowledge(twin, 0) == knowledge(state, 0)


def test_a_pickled_game_keeps_its_rules():
    game = pickle.loads(pickle.dumps(game_of(lead.Rules(6, "original"))))
    assert game.new_initial_state().num_players() == 6
    assert game.rules.variant == "original"


def test_wrong_parameters_and_actions_are_refused():
    with pytest.raises(ValueError, match="from 3 to 6"):
        pyspiel.load_game("python_lead", {"players": 2})
    state = midway()
    before = state.history()
    with pytest.raises(lead.IllegalMove):
        state.apply_action(56)
    assert state.history() == before
    state = pyspiel.load_game("python_lead").new_initial_state()
    state.apply_action(0)
    state.apply_action(5)
    with pytest.raises(lead.IllegalMove, match="still to be dealt"):
        state.apply_action(5)


def test_openspiel_s_learning_environment_plays_a_deal():
    env = rl_environment.Environment("python_lead", players=3)
    step = env.reset()
    while not step.last():
        seen = step.observations
        step = env.step([seen["legal_actions"][seen["current_player"]][0]])
    assert step.rewards == list(env.get_state.deal.points)


def test_openspiel_s_ismcts_plays_in_the_arena_whatever_other_code_does_with_numpy():
    contest = arena.Contest("lead.lab.openspiel:ISMCTS", "timid", deals=1, seed=1, rollouts=4)
    results = []
    for seed in (1, 2):
        np.random.seed(seed)
        results.append(arena.play(contest, workers=0).summary()["bot"])
    assert results[0] == results[1]
    assert results[0]["hands"] == 4
