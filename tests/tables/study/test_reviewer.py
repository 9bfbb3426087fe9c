"""How reviews share the server. The judge is replaced by one that waits to be let through."""

import asyncio
import threading

import pytest

from lead.coach.review import decisions
from lead.tables import limits
from lead.tables.refusal import Refusal
from lead.tables.study.reviewer import Reviewer
from lead.tables.study.shelf import Shelf
from tests.tables.club import play_on
from tests.tables.study.studying import finished


class Judge:
    def __init__(self):
        self.asked = []
        self.gate = threading.Event()

    def __call__(self, deal, index, rollouts):
        self.asked.append(index)
        assert self.gate.wait(60)
        return []


@pytest.fixture
def judge(monkeypatch):
    monkeypatch.setattr("lead.tables.study.reviewer._judge", judge := Judge())
    yield judge
    judge.gate.set()


@pytest.fixture
def deal(club):
    club.hall.thinker.bots_compiled.result()
    return finished(club).deals[0]


def in_background(club, work):
    async def start():
        return [asyncio.ensure_future(work)]

    return club.run(start())[0]


def test_work_stops_when_nobody_asks_and_goes_on_where_it_stopped(club, deal, judge, monkeypatch):
    monkeypatch.setattr("lead.tables.study.reviewer.WORK_PER_QUESTION", 0.05)
    reviewer = Reviewer(club.hall.thinker)
    asking = in_background(club, reviewer.findings(deal, 0, "here"))
    club.wait_for(lambda: judge.asked)
    club.let_time_pass(0.06)
    judge.gate.set()
    club.wait_for(asking.done)
    club.let_time_pass()
    assert len(judge.asked) == asking.result().judged == 1
    while (found := club.run(reviewer.findings(deal, 0, "here"))).judged < found.decisions:
        pass
    club.run(reviewer.findings(deal, 0, "there"))
    assert judge.asked == decisions(deal, [0])


def test_a_crowd_of_reviews_is_one_decision_at_a_time_and_a_table_plays_on(club, deal, judge):
    reviewer = Reviewer(club.hall.thinker)
    waiting = [
        in_background(club, reviewer.findings(deal, n % 4, n // limits.REVIEWS_PER_ADDRESS))
        for n in range(limits.REVIEWS - 1)
    ]
    club.wait_for(lambda: judge.asked)
    with pytest.raises(Refusal, match="other reviews"):
        club.run(reviewer.findings(deal, 0, 0))
    waiting.append(in_background(club, reviewer.findings(deal, 0, "last")))
    with pytest.raises(Refusal, match="other reviews"):
        club.run(reviewer.findings(deal, 0, "one more"))
    play_on(club.table(people=1))
    assert len(judge.asked) == 1
    judge.gate.set()
    club.wait_for(lambda: all(each.done() for each in waiting))
    assert club.run(reviewer.findings(deal, 0, 0)).judged > 0


def test_nothing_is_judged_while_bots_need_every_core(club, deal, judge):
    thinker, thought = club.hall.thinker, threading.Event()
    judge.gate.set()
    moves = []
    while not thinker.is_busy:
        moves.append(in_background(club, thinker.run(lambda: thought.wait(60))))
    reviewer = Reviewer(thinker)
    judged = club.run(reviewer.findings(deal, 0, "here")).judged
    thought.set()
    assert judged == 0
    club.wait_for(lambda: all(each.done() for each in moves))
    assert club.run(reviewer.findings(deal, 0, "here")).judged > 0


def test_the_shelf_follows_a_match_and_never_holds_its_live_deal(club):
    shelf = Shelf(club.hall)
    (ann,) = club.table(people=1, target=1000)
    for count in range(3):
        subject = club.run(shelf.table(club.code))
        assert (len(subject.deals), subject.has_unfinished_deal) == (count, True)
        play_on([ann])
        kept = club.run(shelf.table(club.code)).deals
        assert [(d.history, d.scores) for d in kept] == [
            (d.history, d.scores) for d in club.stored.match.deals
        ]
        assert kept[:count] == subject.deals
        ann.do("ready")


def test_the_records_used_longest_ago_make_room(club, deal, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_AT_HAND", 2)
    shelf, record = Shelf(club.hall), club.stored.record().encode()
    first, second = (club.run(shelf.open_record(record)) for _ in range(2))
    shelf.record(first)
    third = club.run(shelf.open_record(record))
    assert [shelf.record(code) is not None for code in (first, second, third)] == [
        True,
        False,
        True,
    ]
