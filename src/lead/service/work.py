"""The one way to do work that grows with a match: in a thread, fairly, and only while wanted.

The event loop does nothing longer than a move. A loop over the deals of a match or a pad goes
through `paced`, which refuses to run on the event loop, so the queue cannot be forgotten.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Requester:
    """Whom work is done for. `gone` is set when they no longer wait for the answer."""

    address: str
    gone: threading.Event = field(default_factory=threading.Event)


requester: ContextVar[Requester] = ContextVar("requester", default=Requester(""))  # noqa: B039
"""Set for each request and socket, and so for all that it leads to."""

_cancelled: ContextVar[threading.Event] = ContextVar("cancelled")


class Abandoned(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That was not done, because the page stopped waiting for it."), "stale")


class WorkQueue:
    """An address has one piece of work under way at a time, and the addresses take turns.

    Work that can wait has a line of its own, which lets one piece at a time join the other. So it
    never holds more than one thread, and whatever comes meanwhile goes before its next piece.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(limits.WORK_THREADS, "lead-work")
        self._slow_line = ThreadPoolExecutor(1, "lead-slow-line")
        self._turns: WeakValueDictionary[tuple[str, bool], asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Refuses at once if too much waits already. The work must change nothing shared."""
        return await self._run(partial(work, *args, **kwargs), can_wait=False)

    async def run_unhurried(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Likewise, for what a page fills in later, and so can give way to whole pages."""
        return await self._run(partial(work, *args, **kwargs), can_wait=True)

    async def _run(self, work: Callable[[], T], *, can_wait: bool) -> T:
        address = requester.get().address
        if self._waiting[address] >= limits.WORK_PER_ADDRESS:
            raise Refusal(_("Too many pages are loading from your address. Try again."), "limit")
        if self._waiting.total() >= limits.WORK_WAITING:
            raise Refusal(_("The server is very busy. Try again in a moment."), "limit")
        cancelled, context = threading.Event(), copy_context()

        def while_wanted() -> T:
            _cancelled.set(cancelled)
            _stop_if_unwanted()
            return work()

        def join() -> Future[T]:
            return self._threads.submit(context.run, while_wanted)

        self._waiting[address] += 1
        try:
            async with self._turns.setdefault((address, can_wait), asyncio.Lock()):
                done = self._slow_line.submit(lambda: join().result()) if can_wait else join()
                return await asyncio.wrap_future(done)
        finally:
            cancelled.set()
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._slow_line.shutdown(cancel_futures=True)
        self._threads.shutdown(cancel_futures=True)


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, for as long as somebody waits for the work that uses them."""
    if asyncio._get_running_loop() is not None:
        raise RuntimeError("This grows with a match, so it must go through `WorkQueue.run`")
    for item in items:
        _stop_if_unwanted()
        yield item


def _stop_if_unwanted() -> None:
    cancelled = _cancelled.get(None)
    if cancelled is not None and (cancelled.is_set() or requester.get().gone.is_set()):
        raise Abandoned
