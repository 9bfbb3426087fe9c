"""Work in a thread of its own, and waiting for it on the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[..., T], *arguments: object) -> Future[T]:
    """Unlike a pool's thread, this one does not hold up the end of the process."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work(*arguments))
        except BaseException as error:
            failure = RuntimeError(f"{type(error).__name__}: {error}")
            failure.__cause__ = error
            result.set_exception(failure)

    threading.Thread(target=run, daemon=True).start()
    return result


async def has_finished(work: Future[None], within: float | None = None) -> bool:
    if not work.done():
        await asyncio.wait([asyncio.wrap_future(work)], timeout=within)
    return work.done()
