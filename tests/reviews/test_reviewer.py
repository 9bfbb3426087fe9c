"""How reviews share the server. The judge is replaced by one that waits to be let through."""

import asyncio
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from lead.coach.review import decisions
from lead.reviews.reviewer import Reviewer
from lead.service.refusal import Refusal
from lead.service.work import Abandoned, Requester, requester
from lead.solver import solve
from tests.reviews.studying import finished
from tests.tables.offline import play_on


class Judge:
    def __init__(self):
        self.asked = []
        self.gate = threading.Event()

    def __call__(self, deal, index, rollouts):
        self.asked.append(index)
        assert self.gate.wait(60)
        return SimpleNamespace(index=index, is_mistake=True)


@pytest.fixture
def judge(monkeypatch):
    monkeypatch.setattr("lead.coach.review.verdict_at", judge := Judge())
    yield judge
    judge.gate.set()


@pytest.fixture
def deal(offline):
    offline.registry.bot_pool.solver_compiled.result()
    return finished(offline).deals[0]


async def review(offline, reviewer, deal, seat=0, address="here"):
    requester.set(Requester(address))
    return await reviewer.review(deal, seat, offline.database.work)


def in_background(offline, work):
    async def start():
        return [asyncio.ensure_future(work)]

    return offline.run(start())[0]


def test_work_stops_when_nobody_asks_and_goes_on_where_it_stopped(
    offline, deal, judge, monkeypatch
):
    monkeypatch.setattr("lead.reviews.reviewer.WORK_PER_QUESTION", 0.05)
    reviewer = Reviewer(offline.registry.bot_pool)
    asking = in_background(offline, review(offline, reviewer, deal))
    offline.wait_for(lambda: judge.asked)
    offline.let_time_pass(0.06)
    judge.gate.set()
    offline.wait_for(asking.done)
    offline.let_time_pass()
    assert len(judge.asked) == asking.result().judged == 1
    while (found := offline.run(review(offline, reviewer, deal))).judged < found.decisions:
        pass
    offline.run(review(offline, reviewer, deal, address="there"))
    assert judge.asked == decisions(deal, [0])


def test_a_crowd_from_one_address_holds_up_no_table_and_no_other_address(offline, deal, judge):
    reviewer = Reviewer(offline.registry.bot_pool)
    waiting = [in_background(offline, review(offline, reviewer, deal, n % 4)) for n in range(12)]
    offline.wait_for(lambda: judge.asked)
    play_on(offline.table(people=1))
    assert len(judge.asked) == 1
    judge.gate.set()
    offline.wait_for(lambda: all(each.done() for each in waiting))
    assert all(each.result().judged > 0 for each in waiting)


def test_reviews_for_many_addresses_hold_up_no_page(offline, deal, judge):
    reviewer = Reviewer(offline.registry.bot_pool)
    waiting = [
        in_background(offline, review(offline, reviewer, deal, address=each)) for each in "abcd"
    ]
    offline.wait_for(lambda: judge.asked)
    assert offline.run(offline.database.work.run(lambda: len(judge.asked))) == 1
    judge.gate.set()
    offline.wait_for(lambda: all(each.done() for each in waiting))


def test_a_decision_that_two_pages_ask_about_at_once_is_marked_once(offline, deal, judge):
    reviewer = Reviewer(offline.registry.bot_pool)
    both = [in_background(offline, review(offline, reviewer, deal, address=each)) for each in "ab"]
    offline.wait_for(lambda: judge.asked)
    judge.gate.set()
    offline.wait_for(lambda: all(each.done() for each in both))
    while (found := offline.run(review(offline, reviewer, deal))).judged < found.decisions:
        pass
    assert judge.asked[0] == judge.asked[1]
    assert [verdict.index for verdict in found.mistakes] == decisions(deal, [0])


def test_judging_stops_with_its_request(offline, deal, judge, monkeypatch):
    monkeypatch.setattr("lead.reviews.reviewer.WORK_PER_QUESTION", 600)
    asker = Requester("here")

    async def ask():
        requester.set(asker)
        return await Reviewer(offline.registry.bot_pool).review(deal, 0, offline.database.work)

    asking = in_background(offline, ask())
    offline.wait_for(lambda: judge.asked)
    asker.gone.set()
    judge.gate.set()
    offline.wait_for(asking.done)
    assert isinstance(asking.exception(), Abandoned)
    assert len(judge.asked) == 1


def test_nothing_is_judged_while_bots_need_every_core(offline, deal, judge):
    bot_pool, thought = offline.registry.bot_pool, threading.Event()
    judge.gate.set()
    moves = []
    while not bot_pool.is_busy:
        moves.append(in_background(offline, bot_pool.run(lambda: thought.wait(60))))
    reviewer = Reviewer(bot_pool)
    judged = offline.run(review(offline, reviewer, deal)).judged
    thought.set()
    assert judged == 0
    offline.wait_for(lambda: all(each.done() for each in moves))
    assert offline.run(review(offline, reviewer, deal)).judged > 0


@pytest.mark.parametrize(("rounds", "is_whole"), [((50, 10**9, 10**9), True), ((50, 50), False)])
def test_a_line_goes_on_round_by_round_and_then_is_final(
    offline, deal, monkeypatch, rounds, is_whole
):
    monkeypatch.setattr("lead.coach.open_cards.ROUNDS", rounds)
    reviewer = Reviewer(offline.registry.bot_pool)
    while (solved := offline.run(reviewer.solve(deal, offline.database.work))).rounds:
        pass
    tricks, end = solved.line.tricks, len(deal.history) + 1
    assert list(tricks) == [solve(deal.before(index)) for index in range(end - len(tricks), end)]
    assert (len(tricks) == 53) == is_whole


def test_a_question_holds_no_thread_while_the_solver_compiles(offline, deal, monkeypatch):
    monkeypatch.setattr("lead.reviews.reviewer.PATIENCE_WHILE_COMPILING", 0)
    monkeypatch.setattr(offline.registry.bot_pool, "solver_compiled", Future())
    reviewer = Reviewer(offline.registry.bot_pool)
    for question in (reviewer.solve(deal, offline.database.work), review(offline, reviewer, deal)):
        with pytest.raises(Refusal, match="warming up"):
            offline.run(question)
