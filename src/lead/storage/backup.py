"""A copy of the database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from lead.storage.database import FILE_NAME, UnusableDatabase


def back_up(folder: Path, target: Path) -> None:
    """Copies the database as it stood at one moment, even while a server writes to it."""
    source = (folder / FILE_NAME).resolve()
    if not source.is_file():
        raise UnusableDatabase(f"There is no database in {folder}.")
    try:
        # It holds the hands of live deals, so it is for its owner's eyes only.
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise UnusableDatabase(f"Cannot create {target}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("VACUUM INTO ?", [str(target.resolve())])
    except sqlite3.Error as error:
        target.unlink()
        raise UnusableDatabase(f"Cannot copy {source}: {error}.") from error
