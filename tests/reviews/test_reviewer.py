"""How reviews share the server. The judge is replaced by one that waits to be let through."""

import asyncio
import threading

import pytest

from lead.coach.review import decisions
from lead.reviews.cache import ReviewCache
from lead.reviews.reviewer import Reviewer
from lead.service import limits
from lead.service.refusal import Refusal
from tests.reviews.studying import finished
from tests.tables.club import play_on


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
    monkeypatch.setattr("lead.reviews.reviewer._judge", judge := Judge())
    yield judge
    judge.gate.set()


@pytest.fixture
def deal(club):
    club.registry.bot_pool.bots_compiled.result()
    return finished(club).deals[0]


def in_background(club, work):
    async def start():
        return [asyncio.ensure_future(work)]

    return club.run(start())[0]


def test_work_stops_when_nobody_asks_and_goes_on_where_it_stopped(club, deal, judge, monkeypatch):
    monkeypatch.setattr("lead.reviews.reviewer.WORK_PER_QUESTION", 0.05)
    reviewer = Reviewer(club.registry.bot_pool)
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
    reviewer = Reviewer(club.registry.bot_pool)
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
    bot_pool, thought = club.registry.bot_pool, threading.Event()
    judge.gate.set()
    moves = []
    while not bot_pool.is_busy:
        moves.append(in_background(club, bot_pool.run(lambda: thought.wait(60))))
    reviewer = Reviewer(bot_pool)
    judged = club.run(reviewer.findings(deal, 0, "here")).judged
    thought.set()
    assert judged == 0
    club.wait_for(lambda: all(each.done() for each in moves))
    assert club.run(reviewer.findings(deal, 0, "here")).judged > 0


def test_the_shelf_follows_a_match_and_never_holds_its_live_deal(club):
    cache = ReviewCache(club.registry)
    (ann,) = club.table(people=1, target=1000)
    for count in range(3):
        played = club.run(cache.table(club.code))
        assert (len(played.deals), played.has_unfinished_deal) == (count, True)
        play_on([ann])
        kept = club.run(cache.table(club.code)).deals
        assert [(d.history, d.scores) for d in kept] == [
            (d.history, d.scores) for d in club.stored.match.deals
        ]
        assert kept[:count] == played.deals
        ann.do("ready")


def test_the_records_used_longest_ago_make_room(club, deal, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_AT_HAND", 2)
    cache, record = ReviewCache(club.registry), club.stored.record().encode()
    first, second = (club.run(cache.open_record(record)) for _ in range(2))
    cache.record(first)
    third = club.run(cache.open_record(record))
    assert [cache.record(code) is not None for code in (first, second, third)] == [
        True,
        False,
        True,
    ]
