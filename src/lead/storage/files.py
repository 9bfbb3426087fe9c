"""The database's file: making it, opening it, bringing it up to date and copying it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from lead.storage.schema import STEPS

FILE_NAME = "lead.sqlite"


class UnusableDatabase(Exception):
    """The database cannot be opened or copied; the text says why."""


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Never to a file that is not there: SQLite would make an empty one."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def ensure_writable(path: Path) -> None:
    """A new file is made whole or not at all, so that an empty one always means a loss."""
    if path.exists():
        # SQLite would open it for reading, and say nothing until the first move.
        try:
            path.open("r+b").close()
        except PermissionError:
            raise UnusableDatabase(f"{path} is read-only, so no move could be saved.") from None
        return
    if log_of(path).exists():
        raise UnusableDatabase(
            f"{path} is missing, but {log_of(path).name} is there. "
            "Put the database back, or move that file away to start afresh."
        )
    with _whole_or_absent(path) as draft, closing(connect(draft)) as new:
        _migrate(new, 0)


def prepare(writer: sqlite3.Connection, path: Path) -> None:
    """Leaves a file that it refuses untouched."""
    (version,) = writer.execute("PRAGMA user_version").fetchone()
    if version > len(STEPS):
        raise UnusableDatabase(
            f"{path} is in format {version}, from a later version of Lead. "
            f"This one reads formats up to {len(STEPS)}: upgrade Lead."
        )
    if version < 1:
        raise UnusableDatabase(
            f"{path} is empty, or is not Lead's: it may be a copy that was cut short. "
            "Restore a backup, or move the file away to start afresh."
        )
    writer.execute("PRAGMA journal_mode = WAL")
    # Anything less can lose confirmed moves in a power cut; macOS needs both.
    writer.execute("PRAGMA synchronous = FULL")
    writer.execute("PRAGMA fullfsync = ON")
    writer.execute("PRAGMA foreign_keys = ON")
    if version < len(STEPS):
        _upgrade(writer, path, version)


def back_up(folder: Path, target: Path) -> None:
    """Copies the database as it stood at one moment, even while a server writes to it."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise UnusableDatabase(f"There is no database in {folder}.")
    if target.exists():
        raise UnusableDatabase(f"Cannot create {target}: it exists already.")
    try:
        with closing(connect(source, "ro")) as connection:
            if not connection.execute("PRAGMA user_version").fetchone()[0]:
                raise UnusableDatabase(f"{source} is empty, or is not Lead's.")
            with _whole_or_absent(target) as draft:
                connection.execute("VACUUM INTO ?", [str(draft.resolve())])
    except OSError as error:
        raise UnusableDatabase(f"Cannot create {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot copy {source}: {error}.") from error


def _upgrade(writer: sqlite3.Connection, path: Path, version: int) -> None:
    """After a copy, which the version of Lead that wrote it can still open."""
    names = (f"lead-format-{version}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
    copy = next(each for each in map(path.with_name, names) if not each.exists())
    back_up(path.parent, copy)
    try:
        _migrate(writer, version)
    except sqlite3.Error:
        writer.rollback()
        copy.unlink()
        raise


def _migrate(writer: sqlite3.Connection, version: int) -> None:
    steps = ";".join(STEPS[version:])
    writer.executescript(f"BEGIN; {steps}; PRAGMA user_version = {len(STEPS)}; COMMIT;")


@contextmanager
def _whole_or_absent(target: Path) -> Iterator[Path]:
    """An empty file, which gets the target's name once it has been filled and is on disk."""
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        # It holds the hands of live deals, so it is for its owner's eyes only.
        draft.touch(mode=0o600, exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.rename(target)
    finally:
        with suppress(OSError):
            draft.unlink()
