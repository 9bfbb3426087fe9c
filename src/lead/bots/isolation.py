"""A bot in a process of its own, with a time limit a move.

A thread would not do: it cannot be stopped, and one that spins slows all the others.
"""

from __future__ import annotations

import itertools
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any

import cloudpickle

from lead.bots.asking import Answer, CheckedBot, MoveFailure, warm_up_for
from lead.bots.loading import BotMaker, load_bot

if TYPE_CHECKING:
    from lead.rules.view import View

MOVE_SECONDS = 10
MOST_SECONDS = 86_400
LOADING_SECONDS = 120
GRACE_SECONDS = 60
"""How long a late move may run on. It may be compiling, which a new process would begin again."""

_MOST_THREADS = 256
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from lead.bots.isolation import _serve; _serve()"
)
_numbers = itertools.count()


def checked_seconds(seconds: float) -> float:
    if not 0 < seconds <= MOST_SECONDS:
        limit = f"above 0 and at most {MOST_SECONDS:,} seconds"
        raise ValueError(f"The time limit for a move must be {limit}, not {seconds:g}")
    return seconds


class BotProcess:
    """Holds every instance of one bot. If it crashes or has to be stopped, another is started."""

    def __init__(self, maker: BotMaker, seconds: float = MOVE_SECONDS) -> None:
        self.maker, self.seconds = maker, checked_seconds(seconds)
        self._lock = threading.Lock()
        self._child = _Child(maker)
        self._closer = weakref.finalize(self, self._child.stop)

    def bot(self, seed: int | None = None, rollouts: int | None = None) -> CheckedBot:
        """An instance for one seat. Its moves block, and may be asked for from any thread."""
        return _IsolatedBot(self, seed, rollouts)

    def close(self) -> None:
        with self._lock:
            self._closer()

    def _running_child(self) -> _Child:
        with self._lock:
            if self._child.has_ended and self._closer.detach():
                self._child = _Child(self.maker)
                self._closer = weakref.finalize(self, self._child.stop)
            return self._child


class _IsolatedBot(CheckedBot):
    def __init__(self, process: BotProcess, seed: int | None, rollouts: int | None) -> None:
        super().__init__(process.maker, seed, rollouts)
        self._process = process
        self._idle: list[_Instance] = []

    def build(self) -> None:
        self._idle = [self._new_instance()]

    def ask(self, view: View) -> Answer:
        # An instance that is late, or is on a move that was taken back, cannot take another.
        try:
            instance = self._idle.pop()
        except IndexError:
            instance = self._new_instance()
        if instance.child.has_ended:
            instance = self._new_instance()
        answer = instance.child.send(_ask, instance.number, view)
        try:
            given: Answer = instance.child.result(answer, self._process.seconds, "move")
            return given
        finally:
            if answer.done():
                self._idle = [instance]

    def _new_instance(self) -> _Instance:
        try:
            child = self._process._running_child()
        except OSError as error:
            raise MoveFailure(self._maker.name, f"its process cannot start: {error}") from None
        child.result(child.loaded, LOADING_SECONDS, "load")
        instance = _Instance(child)
        built = child.send(_build, instance.number, self._seed, self._rollouts)
        child.result(built, max(self._process.seconds, MOVE_SECONDS), "start")
        return instance


class _Instance:
    """Keeps an instance alive in the child for as long as this lives."""

    def __init__(self, child: _Child) -> None:
        self.child, self.number = child, next(_numbers)
        weakref.finalize(self, child.send, _forget, self.number)


class _Child:
    """Calls functions in another process, each in a thread, through its standard streams."""

    def __init__(self, maker: BotMaker) -> None:
        self._name = maker.name
        self.has_ended = False
        self._requests: SimpleQueue[object] = SimpleQueue()
        self._waiting: dict[int, Future[Any]] = {}
        self.loaded = self.send(_load, cloudpickle.dumps(maker))
        command = [sys.executable, "-P", "-c", _START, *sys.path]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(
            target=_write, args=(self._requests, self._process.stdin), daemon=True
        ).start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def send(self, function: Callable[..., object], *arguments: object) -> Future[Any]:
        number = next(_numbers)
        future = self._waiting[number] = Future()
        self._requests.put((number, function, arguments))
        if self.has_ended:
            self._fail_waiting()
        return future

    def result(self, future: Future[Any], seconds: float, task: str) -> Any:
        try:
            return future.result(seconds)
        except TimeoutError:
            threading.Thread(target=self._stop_unless_done, args=(future,), daemon=True).start()
            raise MoveFailure(self._name, f"it did not {task} within {seconds:g} s") from None

    def stop(self) -> None:
        self.has_ended = True
        self._process.kill()
        self._process.wait()

    def _stop_unless_done(self, future: Future[Any]) -> None:
        if wait([future], GRACE_SECONDS).not_done:
            self.stop()

    def _read(self, answers: IO[bytes]) -> None:
        with answers, suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, answer = pickle.load(answers)
                if future := self._waiting.pop(number, None):
                    failed = isinstance(answer, MoveFailure)
                    (future.set_exception if failed else future.set_result)(answer)
        self.stop()
        self._requests.put(None)
        self._fail_waiting()

    def _fail_waiting(self) -> None:
        with suppress(KeyError):
            while True:
                _, future = self._waiting.popitem()
                future.set_exception(MoveFailure(self._name, "its process crashed or was stopped"))


def _write(messages: SimpleQueue[object], pipe: IO[bytes]) -> None:
    """In a thread of its own, so that nobody else waits on a full pipe."""
    with suppress(OSError), pipe:
        for message in iter(messages.get, None):
            pickle.dump(message, pipe)
            pipe.flush()


# The rest runs in the child.

_maker: BotMaker
_bots: dict[int, CheckedBot] = {}


def _serve() -> None:
    """Until the parent closes the pipe, as the system does for it however it ends."""
    requests, pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the bot reads or prints must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    answers: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_write, args=(answers, pipe), daemon=True).start()

    def answer(number: int, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
        try:
            answers.put((number, function(*arguments)))
        except MoveFailure as failure:
            answers.put((number, failure))
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)
            os._exit(1)

    threads = ThreadPoolExecutor(_MOST_THREADS)
    try:
        while True:
            threads.submit(answer, *pickle.load(requests))
    finally:
        os._exit(0)


def _load(pickled: bytes) -> None:
    global _maker
    _maker = load_bot(pickle.loads(pickled))
    warm_up_for(_maker.name)


def _build(number: int, seed: int | None, rollouts: int | None) -> None:
    bot = _bots[number] = CheckedBot(_maker, seed, rollouts)
    bot.build()


def _ask(number: int, view: View) -> Answer:
    return _bots[number].ask(view)


def _forget(number: int) -> None:
    _bots.pop(number, None)
