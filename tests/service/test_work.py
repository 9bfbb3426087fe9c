import asyncio
import itertools
import threading
from contextlib import closing

import pytest

from lead.service import limits
from lead.service.refusal import Refusal
from lead.service.work import Abandoned, Requester, WorkQueue, paced, requester

PATIENCE = 60


@pytest.fixture
def queue():
    with closing(WorkQueue()) as queue:
        yield queue


def ask(queue, asking, work, *arguments):
    requester.set(Requester(asking) if isinstance(asking, str) else asking)
    return asyncio.create_task(queue.run(work, *arguments))


def test_an_address_that_fills_its_queue_is_refused_more_and_holds_up_nobody(queue):
    released = threading.Event()

    async def scene():
        held = [
            ask(queue, "greedy", released.wait, PATIENCE) for _ in range(limits.WORK_PER_ADDRESS)
        ]
        with pytest.raises(Refusal, match="from your address"):
            await ask(queue, "greedy", int)
        assert await ask(queue, "modest", int, "7") == 7
        assert not any(each.done() for each in held)
        released.set()
        await asyncio.gather(*held)
        assert await ask(queue, "greedy", int, "8") == 8

    asyncio.run(scene())


def test_addresses_take_turns(monkeypatch):
    monkeypatch.setattr(limits, "WORK_THREADS", 1)
    order = []

    async def scene(queue):
        await asyncio.gather(*(ask(queue, each, order.append, each) for each in "aaabbbc"))

    with closing(WorkQueue()) as one_thread:
        asyncio.run(scene(one_thread))
    assert "".join(order) == "abcabab"


def ask_unhurried(queue, address, work, *arguments):
    requester.set(Requester(address))
    return asyncio.create_task(queue.run_unhurried(work, *arguments))


def test_work_that_can_wait_leaves_a_thread_free_even_once_it_is_cancelled(queue):
    started, released = [], threading.Event()

    def hold(address):
        started.append(address)
        released.wait(PATIENCE)

    async def scene():
        first, *others = (ask_unhurried(queue, each, hold, each) for each in "aabcd")
        while not started:
            await asyncio.sleep(0.001)
        first.cancel()
        for address in "abz":
            assert await ask(queue, address, int, "7") == 7
        assert started == ["a"]
        released.set()
        await asyncio.gather(*others)

    asyncio.run(scene())
    assert "".join(started) == "abcda"


def test_work_that_can_wait_gives_way_to_work_that_came_later(monkeypatch):
    monkeypatch.setattr(limits, "WORK_THREADS", 1)
    order, released = [], threading.Event()

    def note(address):
        order.append(address)
        released.wait(PATIENCE)

    async def scene(queue):
        tasks = [ask_unhurried(queue, each, note, each) for each in "abc"]
        while not order:
            await asyncio.sleep(0.001)
        tasks += [ask(queue, each, note, each) for each in "XY"]
        await asyncio.sleep(0)
        released.set()
        await asyncio.gather(*tasks)

    with closing(WorkQueue()) as one_thread:
        asyncio.run(scene(one_thread))
    assert "".join(order) == "aXYbc"


@pytest.mark.parametrize("how", ["cancelled", "gone"])
def test_work_stops_with_its_request_and_what_waited_never_starts(queue, how):
    started, stopped, ran = threading.Event(), threading.Event(), []

    def endless():
        started.set()
        try:
            for _ in paced(itertools.repeat(None)):
                pass
        finally:
            stopped.set()

    async def scene():
        asking = Requester("a")
        tasks = [ask(queue, asking, endless), ask(queue, asking, ran.append, 1)]
        while not started.is_set():
            await asyncio.sleep(0.001)
        for task in reversed(tasks):
            task.cancel() if how == "cancelled" else asking.gone.set()
        return await asyncio.gather(*tasks, return_exceptions=True)

    ends = {type(each) for each in asyncio.run(scene())}
    assert ends == {asyncio.CancelledError if how == "cancelled" else Abandoned}
    assert (stopped.wait(PATIENCE), ran) == (True, [])


def test_heavy_work_cannot_run_on_the_event_loop():
    async def forgetful():
        return list(paced([1]))

    with pytest.raises(RuntimeError, match="WorkQueue"):
        asyncio.run(forgetful())
    assert list(paced([1])) == [1]
