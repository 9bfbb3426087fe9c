"""Where the arena's work runs: this process, local processes or a Dask cluster."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from multiprocessing import resource_tracker
from typing import Any, NamedTuple

import loky
import psutil

from lead.bots.isolation import BotProcess
from lead.lab import needs_extra
from lead.lab.arena.contest import Entrant
from lead.lab.arena.failures import ArenaError
from lead.rules.errors import quoted, whole_number

MAX_WORKERS = 1024
CLUSTER_TIMEOUT = 10

# Every core already has a worker, so a bot's matrix library must not spread out as well.
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class WorkerPool(NamedTuple):
    executor: Executor
    size: Callable[[], int]
    """How many tasks can run at once. A cluster's size may change."""


def open_pool(
    workers: int | None, cluster: str | None, tasks: int
) -> AbstractContextManager[WorkerPool]:
    if cluster is not None:
        if workers is not None:
            raise ValueError("A cluster has its own workers: give workers or a cluster, not both")
        return _cluster(cluster)
    if workers is None:
        workers = loky.cpu_count()
    elif whole_number(workers, "The number of workers", 0, MAX_WORKERS) == 0:
        return _this_thread()
    return _processes(min(workers, tasks))


@lru_cache(maxsize=2)
def process_of(entrant: Entrant, move_seconds: float) -> BotProcess:
    """A worker keeps a contest's two bot processes from one task to the next."""
    return BotProcess(entrant.maker, move_seconds)


@contextmanager
def _this_thread() -> Iterator[WorkerPool]:
    try:
        yield WorkerPool(_ThisThread(), lambda: 0)
    finally:
        process_of.cache_clear()


class _ThisThread(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def _processes(count: int) -> Iterator[WorkerPool]:
    # Unlike the standard pool, loky's needs no guard in the caller's script, takes classes that
    # were defined in a notebook, and can stop a worker in the middle of a move.
    limits = {name: os.environ.get(name, "1") for name in _THREAD_LIMITS}
    executor = loky.ProcessPoolExecutor(
        count, initializer=_become_worker, initargs=(os.getpid(),), env=limits
    )
    try:
        _start_workers(executor)
        yield WorkerPool(executor, lambda: count)
    except BrokenExecutor as error:
        raise ArenaError("A worker died: a bot crashed it, or it ran out of memory") from error
    finally:
        executor.shutdown(kill_workers=True)


def _start_workers(executor: Executor) -> None:
    """Workers inherit the mask, so an early Ctrl-C does not catch one while it is importing."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it later would lift the mask.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            executor.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker(arena: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a bot prints must not end up in the report.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with, args=(arena,), daemon=True).start()


def _end_with(arena: int) -> None:
    """Not by watching `os.getppid`, which on Windows stays the same when the parent has gone."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(arena)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[WorkerPool]:
    with needs_extra("cluster"):
        import distributed

    dask: Any = distributed  # Its client is not typed.
    address = address.strip()
    if not address:  # Dask would start a cluster of its own.
        raise ValueError("A cluster's address looks like tcp://HOST:8786, and this one is empty")
    try:
        client = dask.Client(address, timeout=CLUSTER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArenaError(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from error
    try:
        if not client.nthreads():
            logging.getLogger(__name__).warning("The cluster has no workers: waiting for one")
        yield WorkerPool(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
    except dask.KilledWorker as error:
        raise ArenaError("Several workers died on the same deal: a bot crashes them") from error
    except (OSError, CancelledError) as error:
        raise ArenaError(f"Lost the Dask scheduler at {quoted(address)}") from error
    except ModuleNotFoundError as error:
        raise ArenaError(f"A worker of the cluster lacks the module {error.name}") from error
    finally:
        client.close()
