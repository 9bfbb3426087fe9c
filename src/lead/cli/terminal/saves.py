"""Saved matches. Each has a file of its own, which one terminal at a time may hold."""

import itertools
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from lead.folders import data_folder
from lead.rules.match import Match
from lead.rules.records import save


def _finished_folder() -> Path:
    return data_folder().resolve() / "terminal"


def _unfinished_folder() -> Path:
    return _finished_folder() / "unfinished"


def unfinished() -> list[Path]:
    """The files of the matches that can be carried on, the latest first."""
    paths = _unfinished_folder().glob("*.toml")
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


class SavedMatch:
    """A file that this process holds. The system lets go of it if the process is killed."""

    def __init__(self, path: Path, lock: FileLock) -> None:
        self.path = path
        self._lock = lock

    @classmethod
    def claim(cls, path: Path) -> "SavedMatch | None":
        """`None` if another terminal holds the file."""
        locks = _unfinished_folder() / ".locks"
        locks.mkdir(parents=True, exist_ok=True)
        lock = FileLock(locks / path.stem, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            return None
        return cls(path.resolve(), lock)

    @classmethod
    def new(cls) -> "SavedMatch":
        """A file that no other match, finished or not, has."""
        for count in itertools.count(1):
            name = f"{datetime.now():%Y-%m-%d}-{count}.toml"
            if saved := cls.claim(_unfinished_folder() / name):
                if not saved.path.exists() and not (_finished_folder() / name).exists():
                    return saved
                saved.close()
        raise AssertionError

    @staticmethod
    def is_ours(path: Path) -> bool:
        return path.resolve().parent == _unfinished_folder()

    def write(self, match: Match) -> None:
        save(match, self.path)

    def file_as_finished(self) -> None:
        self.path = self.path.replace(_finished_folder() / self.path.name)

    def close(self) -> None:
        self._lock.release()
