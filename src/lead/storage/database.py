"""One SQLite file with one writer, which works off the event loop and shares its commits."""

import asyncio
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import filelock
import msgspec

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal
from lead.service.work import WorkQueue
from lead.storage import files
from lead.storage.files import FILE_NAME, UnusableDatabase
from lead.storage.schema import STEPS

Statement = tuple[str, Sequence[object]]
_Outcome = asyncio.Future[Exception | None]

# A commit costs far more than a move's rows do. So once writes come close enough together to
# share one, the next waits this long for more. A write on its own never waits.
GATHERING_SECONDS = 0.008

GONE = _("The server’s data folder was moved or removed, so nothing can be saved until it is back.")
_REASONS = {
    sqlite3.SQLITE_FULL: _(
        "The server’s disk is full, so that was not saved. Try again once there is room."
    ),
    sqlite3.SQLITE_IOERR: _(
        "The server could not write to its disk, which may be full, so that was not saved."
    ),
    sqlite3.SQLITE_READONLY: _("The server’s database is read-only, so that was not saved."),
    sqlite3.SQLITE_CORRUPT: _("The server’s database is damaged, so that was not saved."),
    sqlite3.SQLITE_BUSY: _("Another program holds the server’s database, so that was not saved."),
}

logger = logging.getLogger(__name__)


class FolderInUse(UnusableDatabase):
    """Another server has this data folder."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / FILE_NAME
        # Opened now, they can still read if the folder goes. One is the event loop's.
        self._readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(filelock.FileLock(folder / "lead.lock", blocking=False))
                files.ensure_writable(path)
                self._writer = opened.enter_context(closing(files.connect(path)))
                files.prepare(self._writer, path)
                for _number in range(limits.WORK_THREADS + 1):
                    reader = opened.enter_context(closing(files.connect(path)))
                    reader.executescript("PRAGMA query_only = ON; SELECT 1 FROM sqlite_master")
                    self._readers.put(reader)
                self._files = {each: each.stat() for each in (path, files.log_of(path))}
            except filelock.Timeout:
                raise FolderInUse(f"Another Lead server is using {folder}.") from None
            except (OSError, sqlite3.Error) as error:
                raise UnusableDatabase(f"Cannot open {path}: {error}.") from error
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "lead-writer"))
            self.work: WorkQueue = opened.enter_context(closing(WorkQueue()))
            """For whatever reads more than a few rows."""
            self._opened = opened.pop_all()
        self._held = threading.local()
        self._waiting: list[tuple[Sequence[Statement], _Outcome]] = []
        self._flushing: asyncio.Task[None] | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        """Committed rows. It never waits for the writer, so indexed look-ups suit the loop."""
        held = getattr(self._held, "reader", None)
        reader: sqlite3.Connection = held or self._readers.get()
        try:
            return reader.execute(query, values).fetchall()
        finally:
            if held is None:
                self._readers.put(reader)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """In a thread, commits can come between two reads. Inside this, they are not seen."""
        reader = self._held.reader = self._readers.get()
        try:
            with reader:
                reader.execute("BEGIN")
                yield
        finally:
            self._held.reader = None
            self._readers.put(reader)

    async def write(self, statements: Sequence[Statement]) -> None:
        """Returns once all the statements are on disk, or raises `Refusal` with none done."""
        done: _Outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        if error := await done:
            raise Refusal(_explain(error), "storage")

    async def check_writing(self) -> None:
        """Raises the `Refusal` that a move would meet, by a write that changes nothing."""
        await self.write([(f"PRAGMA user_version = {len(STEPS)}", ())])

    def close(self) -> None:
        """The last connection to close empties the log into the file, which is then whole."""
        self._opened.close()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            shared = await self._attempt([each for statements, _ in batch for each in statements])
            for statements, done in batch:
                # One table's failure must not be the others', so each gets a try of its own.
                error = await self._attempt(statements) if shared and len(batch) > 1 else shared
                if error is not None:
                    logger.error("Could not write to the database: %s", error)
                if not done.cancelled():
                    done.set_result(error)
            if len(batch) > 1:
                await asyncio.sleep(GATHERING_SECONDS)

    async def _attempt(self, statements: Sequence[Statement]) -> Exception | None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, statements)
        except Exception as error:
            return error
        return None

    def _commit(self, statements: Sequence[Statement]) -> None:
        # The system lets a program write on to a file that has been removed or replaced.
        for path, opened in self._files.items():
            if not os.path.samestat(path.stat(), opened):
                raise FileNotFoundError(f"{path} has been replaced")
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            for statement, values in statements:
                self._writer.execute(statement, values)


def as_json(value: msgspec.Struct) -> str:
    """Text, because SQLite's JSON functions do not take bytes as JSON."""
    return msgspec.json.encode(value).decode()


def _explain(error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return GONE
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _REASONS.get(primary_code, _("The server failed, so that was not saved."))
