import os
import random
import sys
import time

import pytest

import lead
from lead.lab import arena


class Fickle:
    """Its failure depends on its seed and on all that it has seen before."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def move(self, view):
        if self.random.random() < 0.004:
            raise ZeroDivisionError(f"{view!r} {view.scores} {self.random.random()}")
        return view.legal_moves[0]


def failure_of(*bots, workers=0, **options):
    with pytest.raises(arena.BotFailure) as caught:
        arena.play(arena.Contest(*bots, seed=3, **options), workers)
    return caught.value


@pytest.mark.parametrize("size", [{"deals": 200}, {"matches": 50}])
def test_a_record_reproduces_what_a_bot_raised(tmp_path, size):
    failure = failure_of("timid", Fickle, **size)
    assert failure.is_rival
    assert "raise ZeroDivisionError" in failure.trace
    path = tmp_path / "failure.toml"
    path.write_text(failure.record)
    assert lead.load(path).deal.turn == failure.seat
    with pytest.raises(ZeroDivisionError) as again:
        arena.reproduce(path, Fickle(failure.seed), in_match="matches" in size)
    assert str(again.value) in str(failure)


def answering(answer):
    class Stubborn:
        def move(self, view):
            return answer() if view.phase is lead.Phase.PLAY else view.legal_moves[0]

    return Stubborn


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: "pass", "returned 'pass', which is illegal"),
        (lambda: 99, "Move numbers run from 0 to 73"),
        (lambda: None, "not None"),
        (lambda: "banana", "banana"),
        (sys.exit, "raised SystemExit"),
    ],
)
def test_anything_but_a_legal_move_is_reported(answer, message):
    failure = failure_of(answering(answer), "timid")
    assert str(failure).startswith("Stubborn failed in deal 1, in seat 0")
    assert message in str(failure)


def test_a_constructor_that_raises_is_reported():
    class Unbuilt(Fickle):
        def __init__(self):
            raise FileNotFoundError("weights.npz")

    assert "Cannot build Unbuilt: FileNotFoundError: weights" in str(failure_of(Unbuilt, "timid"))


def test_a_bot_that_kills_its_worker_ends_the_contest():
    contest = arena.Contest(answering(lambda: os._exit(1)), "timid")
    with pytest.raises(arena.ArenaError, match="A worker died"):
        arena.play(contest, workers=1)


def test_a_bot_that_hangs_fails_at_the_time_limit():
    failure = failure_of(answering(lambda: time.sleep(600)), "timid", move_seconds=1)
    assert str(failure) == "Stubborn failed in deal 1, in seat 0: it did not move within 1 s"


def test_a_time_limit_that_is_kept_changes_no_result():
    contests = [
        arena.Contest("timid", "random", deals=3, seed=1, move_seconds=s) for s in (None, 60)
    ]
    free, limited = (arena.play(contest, workers=0).margins for contest in contests)
    assert free == limited
