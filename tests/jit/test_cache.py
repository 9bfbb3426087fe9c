import errno
import sys
from pathlib import Path
from types import ModuleType

import pytest

from lead.jit.decorators import is_cached

HELPERS = """
from ctypes import c_int8, c_int64
from typing import Annotated, NamedTuple

from lead.jit.bits import lowest as bit
from lead.jit.decorators import helper
from lead.jit.records import Record, on_stack, record

BONUS = 100
UNUSED = 1

class Pair(NamedTuple):
    first: int
    second: int

@record
class Box(Record):
    number: Annotated[int, c_int64]

box_on_stack = on_stack(Box)

@helper
def inner(number, times=2):
    return number * times + BONUS

@helper
def outer(number):
    box = box_on_stack()
    box.number = Pair(inner(number) + bit(6), 0).first
    return box.number
"""
CALLER = """
from lead.jit.decorators import direct

@direct
def answer(number: int) -> int:
    return helpers.outer(number)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def start(monkeypatch):
    """Imports two modules afresh, as a new run would, after an edit of the one that is called."""

    def module(name, source, **names):
        monkeypatch.setitem(sys.modules, name, made := ModuleType(name))
        vars(made).update(names)
        exec(compile(source, name, "exec"), vars(made))
        return made

    def start(old="", new=""):
        assert old in HELPERS
        helpers = module("cached_helpers", HELPERS.replace(old, new))
        return module("cached_caller", CALLER, helpers=helpers).answer

    return start


def was_loaded(function):
    return bool(function._dispatcher._cache_hits)


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("number * times", "number - times", 119),
        ("BONUS = 100", "BONUS = 200", 241),
        ("times=2", "times=3", 161),
        ("import lowest as", "import highest as", 142),
        ("first: int\n    second", "second: int\n    first", 0),
        ("[int, c_int64]", "[int, c_int8]", -115),
    ],
)
def test_a_change_of_anything_that_cached_code_uses_reaches_it(start, old, new, result):
    assert start()(20) == 141
    assert not is_cached(start(old, new))
    assert start(old, new)(20) == result


@pytest.mark.parametrize(("old", "new"), [("UNUSED = 1", "UNUSED = 2"), ("@helper", "# \n@helper")])
def test_other_changes_compile_nothing(start, old, new):
    start()(20)
    again = start(old, new)
    assert is_cached(again)
    assert again(20) == 141
    assert was_loaded(again)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:500] + bytes(500) + content[1000:],
    ],
    ids=["empty", "cut short", "zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_mended(start, folder, damage):
    start()(20)
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for is_mended in (False, True):
        again = start()
        assert again(20) == 141
        assert was_loaded(again) == is_mended


def test_a_full_disk_stops_nothing_and_keeps_no_scraps(start, folder, monkeypatch):
    def fill_the_disk(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert start()(20) == 141
    assert not list(folder.iterdir())


def test_with_no_folder_to_write_in_nothing_goes_stale(start, folder):
    folder.write_text("Not a folder, which stops even root.")
    assert start()(20) == 141
    assert not is_cached(start())
    assert start("BONUS = 100", "BONUS = 200")(20) == 241
