"""The file is whole, or the server says why it is not."""

import asyncio
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from lead.service.refusal import Refusal
from lead.storage import files
from lead.storage.database import Database, FolderInUse
from lead.storage.files import FILE_NAME, UnusableDatabase, back_up
from lead.storage.schema import STEPS

NOBODY = 65534
RELEASED = Path(__file__).parent / "fixtures" / "format-1.sqlite"


def add_game(database, code):
    asyncio.run(database.write([("INSERT INTO games (code, game) VALUES (?, '{}')", (code,))]))


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def test_a_folder_has_one_server(tmp_path):
    with closing(Database(tmp_path)), pytest.raises(FolderInUse):
        Database(tmp_path)
    Database(tmp_path).close()


def later_format(path):
    rows(path, f"PRAGMA user_version = {len(STEPS) + 1}")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (later_format, "later version"),
        (lambda path: path.write_text("shopping list " * 100), "not a database"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: rows(path, "PRAGMA journal_mode = WAL"), "is empty"),
        (lambda path: rows(path, "CREATE TABLE recipes (name)"), "not Lead's"),
        (lambda path: path.write_bytes(RELEASED.read_bytes()[:20_480]), "malformed"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(tmp_path, make, reason):
    make(path := tmp_path / FILE_NAME)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        Database(tmp_path)
    assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs users")
@pytest.mark.parametrize(("part", "reason"), [(FILE_NAME, "read-only"), ("", "Permission denied")])
def test_data_that_cannot_be_written_is_refused_at_the_start(part, reason):
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o777)
        Path(shutil.copy(RELEASED, folder / FILE_NAME)).chmod(0o666)
        (folder / part).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or NOBODY)  # Root may write anything.
        try:
            with pytest.raises(UnusableDatabase, match=reason):
                Database(folder)
        finally:
            os.seteuid(user)


def test_a_log_without_its_database_is_not_thrown_away(tmp_path):
    (log := files.log_of(tmp_path / FILE_NAME)).write_text("moves")
    with pytest.raises(UnusableDatabase, match="is missing"):
        Database(tmp_path)
    assert log.read_text() == "moves"


def test_the_file_is_copied_before_it_is_upgraded_and_no_copy_is_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "STEPS", (*STEPS, "DELETE FROM games;"))
    games = rows(shutil.copy(RELEASED, tmp_path / "released"), "SELECT * FROM games")
    for name in ("lead-format-1.sqlite", "lead-format-1-2.sqlite"):
        shutil.copy(RELEASED, tmp_path / FILE_NAME)
        Database(tmp_path).close()
        assert rows(tmp_path / FILE_NAME, "PRAGMA user_version") == [(len(STEPS) + 1,)]
        assert rows(tmp_path / name, "PRAGMA user_version") == [(1,)]
        assert rows(tmp_path / name, "SELECT * FROM games") == games != []


def test_an_upgrade_that_fails_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "STEPS", (*STEPS, "DELETE FROM games; DELETE FROM nowhere;"))
    shutil.copy(RELEASED, tmp_path / FILE_NAME)
    with pytest.raises(UnusableDatabase, match="nowhere"):
        Database(tmp_path)
    assert rows(tmp_path / FILE_NAME, "PRAGMA user_version") == [(1,)]
    assert rows(tmp_path / FILE_NAME, "SELECT * FROM games")
    assert not list(tmp_path.glob("lead-format*"))


@pytest.mark.parametrize("part", ["", FILE_NAME, f"{FILE_NAME}-wal"])
def test_nothing_is_confirmed_while_the_data_is_away(tmp_path, part):
    with closing(Database(tmp_path / "data")) as database:
        add_game(database, "A")
        (tmp_path / "data" / part).rename(tmp_path / "elsewhere")
        with pytest.raises(Refusal, match="moved or removed"):
            add_game(database, "B")
        (tmp_path / "elsewhere").rename(tmp_path / "data" / part)
        add_game(database, "C")
        assert database.read("SELECT code FROM games") == [("A",), ("C",)]


def test_matches_can_still_be_read_after_their_folder_was_replaced(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        add_game(database, "A")
        shutil.rmtree(tmp_path / "data")
        Database(tmp_path / "data").close()
        with pytest.raises(Refusal, match="moved or removed"):
            add_game(database, "B")
        assert asyncio.run(database.work.run(database.read, "SELECT code FROM games")) == [("A",)]


def test_a_snapshot_sees_no_later_commit(tmp_path):
    with closing(Database(tmp_path)) as database:
        with database.snapshot():
            assert database.read("SELECT code FROM games") == []
            add_game(database, "A")
            assert database.read("SELECT code FROM games") == []
        assert database.read("SELECT code FROM games") == [("A",)]


def test_a_backup_has_its_name_only_once_it_is_whole(tmp_path, monkeypatch):
    Database(tmp_path / "data").close()
    (copies := tmp_path / "copies").mkdir()

    def interrupt(_):
        assert not (copies / "copy.sqlite").exists()
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        back_up(tmp_path / "data", copies / "copy.sqlite")
    assert list(copies.iterdir()) == []
