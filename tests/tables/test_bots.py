"""Bots at a table: never in the way, and never the reason that it hangs."""

import asyncio
import sys
import threading
import time
from concurrent.futures import Future
from functools import partial
from unittest.mock import patch

import pytest

import lead
from lead.bots.asking import CheckedBot
from lead.bots.loading import load_bot
from lead.bots.simple import sensible_move
from lead.tables.bot_pool import BotPool
from tests.tables.offline import CONTRACT, HANDS, PlainBot, play_on


def bot_that(behaviour):
    return type("Bot", (), {"move": staticmethod(behaviour)})


@pytest.mark.parametrize(
    "behaviour",
    [lambda view: 1 / 0, lambda view: "17", lambda view: None, lambda view: sys.exit()],
    ids=["raises", "illegal", "nothing", "exits"],
)
def test_a_failing_bot_is_logged_and_a_legal_move_made(open_offline, caplog, behaviour):
    people = open_offline(bot=bot_that(behaviour)).table(people=1)
    play_on(people, until=lambda deal: deal["past_tricks"])
    assert "The bot plain failed" in caplog.text


def test_a_failing_bot_is_named_at_the_table_without_the_cause(open_offline):
    (ann,) = open_offline(bot=bot_that(lambda view: view.hand[0])).table(people=1, moves=["6"])
    ann.offline.wait_for(lambda: ann.last("refused"))
    reason = "The bot plain gave no move, so a simple one was made for it."
    assert ann.last("refused")["reason"] == reason


def test_a_bot_that_hangs_again_and_again_keeps_no_other_from_moving(monkeypatch):
    monkeypatch.setattr("lead.bots.warm_up", lambda: None)
    released, (choice, _) = threading.Event(), views()
    makers = {"hung": bot_that(lambda view: released.wait()), "sound": PlainBot}
    pool = BotPool({name: partial(CheckedBot, load_bot(each)) for name, each in makers.items()})

    async def among_hung_moves():
        hung = [asyncio.create_task(pool.move("hung", choice, {})) for _ in range(40)]
        await asyncio.sleep(0)
        move = await pool.move("sound", choice, {})
        return move, any(each.done() for each in hung)

    try:
        assert asyncio.run(among_hung_moves()) == (sensible_move(choice), False)
    finally:
        released.set()
        pool.close()


def test_a_bot_that_is_slow_to_move_does_not_stop_the_chat(open_offline):
    released = threading.Event()
    try:
        (ann,) = open_offline(bot=bot_that(lambda view: released.wait())).table(1, moves=["6"])
        ann.do("say", text="Still here")
    finally:
        released.set()


def test_a_bot_is_given_its_own_view_and_is_not_shared_between_seats(open_offline):
    seats_by_bot = {}

    class Spy(PlainBot):
        def move(self, view):
            assert type(view) is lead.View
            seats_by_bot.setdefault(self, set()).add(view.seat)
            return super().move(view)

    play_on(open_offline(bot=Spy).table(people=1))
    assert sorted(map(list, seats_by_bot.values())) == [[1], [2], [3]]


def test_bots_stop_when_nobody_is_watching(open_offline):
    offline = open_offline(pace=0.1)
    (ann,) = offline.table(people=1, moves=["6"])
    ann.leave()
    count = len(offline.stored.deal.history)
    offline.let_time_pass(0.3)
    assert len(offline.stored.deal.history) == count < 4
    ann = offline.guest("Ann")
    offline.wait_for(lambda: ann.deal["move_count"] > count)


def test_a_move_that_was_undone_while_the_bot_thought_is_not_answered(open_offline):
    thinking, released = threading.Event(), threading.Event()
    offline = open_offline(
        bot=bot_that(lambda view: thinking.set() or (released.wait() and "pass"))
    )
    (ann,) = offline.table(people=1, moves=["6"])
    offline.wait_for(thinking.is_set)
    ann.do("undo")
    released.set()
    offline.let_time_pass()
    assert offline.stored.deal.history == ()


def views():
    """One with a choice of cards, and one with none."""
    deal = lead.Deal(dealer=3, hands=HANDS)
    for move in (*CONTRACT, "8D"):
        deal.play(move)
    choice = deal.view(1)
    for move in ("7D", "AD", "2D", "KD", "4D", "9D"):
        deal.play(move)
    assert len(deal.legal_moves) == 1
    return choice, deal.view(1)


@pytest.fixture
def bot_pool(monkeypatch):
    """Its bots take 20 ms over a choice, and note the rollouts that they were allowed."""
    allowed = []

    def slow(view):
        time.sleep(0.02 * (len(view.legal_moves) > 1))
        return view.legal_moves[0]

    def make(name, rollouts):
        allowed.append(rollouts)
        return bot_that(slow)()

    monkeypatch.setattr("lead.bots.warm_up", lambda: None)
    monkeypatch.setattr("lead.bots.bot", make)
    made = BotPool({"guest": bot_that(slow)}, rollouts=1000, workers=2)
    made.bots_compiled.result()
    made.allowed = allowed
    yield made
    made.close()


@pytest.mark.parametrize("level", ["expert", "guest"])
def test_a_forced_card_takes_as_long_as_a_choice(bot_pool, level):
    choice, forced = views()

    async def quickest_forced_move():
        await bot_pool.move(level, choice, {})
        times = []
        for _ in range(8):
            started = time.monotonic()
            await bot_pool.move(level, forced, {})
            times.append(time.monotonic() - started)
        return min(times)

    assert asyncio.run(quickest_forced_move()) > 0.015


def test_a_quick_bot_waits_for_the_tables_pace(open_offline):
    offline = open_offline(pace=0.1)
    (ann,) = offline.table(people=1, moves=[*CONTRACT, "8D", "7D", "AD", "2D", "KD", "4D"])
    started = time.monotonic()
    ann.do("play", move="9D")
    offline.wait_for(lambda: ann.deal["move_count"] > 13)
    assert time.monotonic() - started > 0.07


def test_a_busy_server_lowers_the_rollouts_and_raises_them_again(bot_pool):
    choice, _ = views()

    async def rush():
        await asyncio.gather(*(bot_pool.move("expert", choice, {}) for _ in range(20)))
        await bot_pool.move("expert", choice, {})

    asyncio.run(rush())
    assert min(bot_pool.allowed) <= 250
    assert bot_pool.allowed[-1] == 1000


def test_a_match_goes_on_without_the_guest_bot_that_it_began_with(bot_pool):
    choice, _ = views()
    assert asyncio.run(bot_pool.move("Departed", choice, {})) in choice.legal_moves
    assert bot_pool.allowed == [1000]


def test_the_first_runs_compiling_is_not_mistaken_for_thinking(bot_pool):
    choice, forced = views()

    async def forced_move_after_a_long_first_wait():
        bot_pool.bots_compiled = Future()
        asyncio.get_running_loop().call_later(0.5, bot_pool.bots_compiled.set_result, None)
        await bot_pool.move("expert", choice, {})
        with patch("asyncio.sleep") as sleep:
            await bot_pool.move("expert", forced, {})
        return sleep.call_args.args[0]

    started = time.monotonic()
    pause = asyncio.run(forced_move_after_a_long_first_wait())
    assert pause < time.monotonic() - started - 0.4


def test_a_forced_card_waits_for_the_compiling_as_a_choice_does(bot_pool):
    _, forced = views()

    async def is_ready_before_the_bots():
        bot_pool.bots_compiled = Future()
        done, _ = await asyncio.wait(
            [move := asyncio.create_task(bot_pool.move("expert", forced, {}))], timeout=0.05
        )
        bot_pool.bots_compiled.set_result(None)
        await move
        return bool(done)

    assert not asyncio.run(is_ready_before_the_bots())


def test_a_fault_in_the_server_during_a_bots_move_does_not_hang_the_table(
    offline, monkeypatch, caplog
):
    monkeypatch.setattr("lead.tables.timing.RETRY_AFTER", 0.01)
    with monkeypatch.context() as broken:
        broken.setattr("lead.tables.consent.settle", lambda *_: 1 / 0)
        (ann,) = offline.table(people=1, moves=["6"])
        offline.wait_for(lambda: "ZeroDivisionError" in caplog.text)
    offline.wait_for(lambda: ann.deal["legal"])
