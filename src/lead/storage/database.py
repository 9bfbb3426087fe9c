"""One SQLite file with one writer, which works off the event loop and shares its commits."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import filelock
import msgspec

from lead.service.refusal import Refusal
from lead.service.work import WorkQueue
from lead.storage.schema import STEPS

FILE_NAME = "lead.sqlite"
Statement = tuple[str, Sequence[object]]

logger = logging.getLogger(__name__)


class UnusableDatabase(Exception):
    """The database cannot be opened or copied; the text says why."""


class FolderInUse(UnusableDatabase):
    """Another server has this data folder."""


class Database:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(filelock.FileLock(folder / "lead.lock", blocking=False))
                self._writer = opened.enter_context(closing(_connect(path)))
                _prepare(self._writer, path)
            except filelock.Timeout:
                raise FolderInUse(f"Another Lead server is using {folder}.") from None
            except (OSError, sqlite3.Error) as error:
                raise UnusableDatabase(f"Cannot open {path}: {error}.") from error
            self._thread = opened.enter_context(ThreadPoolExecutor(1, "lead-writer"))
            self._opened = opened.pop_all()
        self._path = path
        self._readers = threading.local()
        self.work = WorkQueue()
        """For whatever reads more than a few rows."""
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        """Committed rows. It never waits for the writer, so indexed look-ups suit the loop."""
        return self._reader().execute(query, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """In a thread, commits can come between two reads. Inside this, they are not seen."""
        with self._reader() as reader:
            reader.execute("BEGIN")
            yield

    async def write(self, statements: Sequence[Statement]) -> None:
        """Returns once all the statements are on disk, or raises `Refusal` with none done."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    def close(self) -> None:
        self._opened.close()

    def _reader(self) -> sqlite3.Connection:
        """One for each thread, so that a long read keeps nobody else on old rows."""
        if not hasattr(self._readers, "connection"):
            self._readers.connection = self._opened.enter_context(closing(_connect(self._path)))
            self._readers.connection.execute("PRAGMA query_only = ON")
        connection: sqlite3.Connection = self._readers.connection
        return connection

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            shared = await self._attempt([each for statements, _ in batch for each in statements])
            for statements, done in batch:
                # One table's failure must not be the others', so each gets a try of its own.
                error = await self._attempt(statements) if shared and len(batch) > 1 else shared
                if error is None:
                    done.set_result(None)
                else:
                    logger.error("Could not write to the database: %s", error)
                    done.set_exception(Refusal(_explain(error), "storage"))

    async def _attempt(self, statements: Sequence[Statement]) -> Exception | None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, statements)
        except Exception as error:
            return error
        return None

    def _commit(self, statements: Sequence[Statement]) -> None:
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            for statement, values in statements:
                self._writer.execute(statement, values)


def as_json(value: msgspec.Struct) -> str:
    """Text, because SQLite's JSON functions do not take bytes as JSON."""
    return msgspec.json.encode(value).decode()


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False)


def _prepare(writer: sqlite3.Connection, path: Path) -> None:
    (version,) = writer.execute("PRAGMA user_version").fetchone()
    if version > len(STEPS):
        raise UnusableDatabase(
            f"{path} is in format {version}, from a later version of Lead. "
            f"This one reads formats up to {len(STEPS)}: upgrade Lead."
        )
    writer.execute("PRAGMA journal_mode = WAL")
    # Anything less can lose confirmed moves in a power cut; macOS needs both.
    writer.execute("PRAGMA synchronous = FULL")
    writer.execute("PRAGMA fullfsync = ON")
    writer.execute("PRAGMA foreign_keys = ON")
    for number, step in enumerate(STEPS[version:], start=version + 1):
        writer.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")


def _explain(error: Exception) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return "The server's disk is full, so that was not saved. Try again once there is room."
    return "The server could not write to its disk, which may be full, so that was not saved."
