import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import lead
from lead.bots import isolation
from lead.bots.asking import MoveFailure
from lead.bots.loading import load_bot

VIEW = lead.Deal(dealer=3, seed=1).view(0)
COUNTS, SLEEPS, HOLDS_THE_LOCK, CRASHES, RAISES, CHEATS, READS = range(7)


@pytest.fixture(scope="module")
def process():
    class Moody:
        """Its seed says what it does. Otherwise it bids one more each time."""

        def __init__(self, seed):
            self.seed, self.moves = seed, 0

        def move(self, view):
            self.moves += 1
            print("thinking")
            faults = {
                SLEEPS: threading.Event().wait,
                HOLDS_THE_LOCK: lambda: re.match("(a+)+b", "a" * 99),
                CRASHES: lambda: os._exit(1),
                RAISES: lambda: 1 / 0,
                CHEATS: lambda: "AS",
                READS: input,
            }
            return faults[self.seed]() if self.seed in faults else str(self.moves)

    with closing(isolation.BotProcess(load_bot(Moody))) as process:
        yield process


def fail(process, seed, seconds=isolation.MOVE_SECONDS):
    process.seconds = seconds
    try:
        with pytest.raises(MoveFailure) as caught:
            process.bot(seed).move(VIEW)
    finally:
        process.seconds = isolation.MOVE_SECONDS
    return caught.value


def test_each_seat_has_an_instance_that_remembers(process):
    first, second = process.bot(COUNTS), process.bot(COUNTS)
    assert [bot.move(VIEW).tricks for bot in (first, first, second, first)] == [1, 2, 1, 3]


@pytest.mark.parametrize(
    ("seed", "cause"),
    [(RAISES, "raised ZeroDivisionError"), (CHEATS, "returned 'AS'"), (READS, "raised EOFError")],
)
def test_a_failure_names_the_bot_and_the_cause(process, seed, cause):
    assert str(fail(process, seed)).startswith(f"Moody failed: it {cause}")


def test_moves_that_hang_leave_the_other_seats_playing(process):
    sound = process.bot(COUNTS)
    sound.move(VIEW)
    with ThreadPoolExecutor(20) as threads:
        process.seconds = 0.1
        hung = [threads.submit(process.bot(SLEEPS).move, VIEW) for _ in range(20)]
    process.seconds = isolation.MOVE_SECONDS
    assert {str(each.exception()) for each in hung} == {
        "Moody failed: it did not move within 0.1 s"
    }
    assert sound.move(VIEW).tricks == 2


def test_a_bot_that_never_lets_go_is_stopped_and_started_afresh(process, monkeypatch):
    monkeypatch.setattr(isolation, "GRACE_SECONDS", 0)
    sound = process.bot(COUNTS)
    sound.move(VIEW)
    stuck = process._child._process
    assert "did not move" in fail(process, HOLDS_THE_LOCK, 0.1).cause
    stuck.wait(60)
    assert sound.move(VIEW).tricks == 1


def test_a_crash_is_a_failure_and_a_closed_process_stays_closed(process):
    assert "crashed" in fail(process, CRASHES).cause
    process.close()
    assert "stopped" in fail(process, COUNTS).cause
