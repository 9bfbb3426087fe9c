import pickle
import sys

import pytest

import lead
from lead.bots import NAMES
from lead.bots.loading import BotError, load_bot

SOURCE = """
from __future__ import annotations
from dataclasses import dataclass

class Plain:
    def move(self, view):
        return view.legal_moves[0]

@dataclass
class Seeded(Plain):
    seed: int
    rollouts: int = 5

class Needy(Plain):
    def __init__(self, weights):
        pass

class Broken(Plain):
    def __init__(self):
        raise KeyError("weights")

class Mute:
    pass

instance = Plain()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path


@pytest.mark.parametrize("name", NAMES)
def test_our_names_load_however_they_are_typed(name):
    assert load_bot(f" {name.upper()} ").name == name


def test_one_of_ours_gets_the_seed():
    views = [(deal := lead.Deal(seed=n)).view(deal.turn) for n in range(10)]
    loaded, direct = load_bot("random").make(7), lead.bot("random", seed=7)
    assert [loaded.move(view) for view in views] == [direct.move(view) for view in views]


@pytest.mark.parametrize("text", ["mine.py:Plain", "./mine.py : Plain ", "mine:Plain"])
def test_a_class_is_found_and_built_afresh(text):
    maker = load_bot(text)
    assert maker.name == type(maker.make(1, 2)).__name__ == "Plain"
    assert maker.make() is not maker.make()


def test_a_class_gets_the_seed_and_rollouts_that_it_takes():
    maker = load_bot("mine.py:Seeded")
    assert vars(maker.make(7)) == {"seed": 7, "rollouts": 5}
    assert maker.make(7, 9).rollouts == 9
    assert 0 <= maker.make(2**200 + 1).seed < 2**31
    assert isinstance(maker.make().seed, int)


def test_a_module_may_be_installed_or_in_a_package_here(folder):
    (folder / "my_bots").mkdir()
    (folder / "my_bots" / "first.py").write_text(SOURCE)
    assert load_bot("my_bots.first:Plain").name == "Plain"
    assert load_bot("lead.bots.simple:Timid").name == "Timid"


def test_a_file_imports_its_neighbours_and_replaces_no_module(folder):
    place = folder / "odd: name"
    place.mkdir()
    (place / "my_neighbour.py").write_text(SOURCE)
    (place / "random.py").write_text("import random\nrandom.Random\nfrom my_neighbour import Plain")
    assert load_bot(f"{place}/random.py:Plain").make()
    assert hasattr(sys.modules["random"], "Random")


def test_a_pickled_maker_carries_its_file(folder):
    pickled = pickle.dumps(load_bot("mine.py:Seeded"))
    del sys.modules[type(load_bot("mine.py:Plain").make()).__module__]
    (folder / "mine.py").unlink()
    assert b"pathlib" not in pickled  # Another operating system could not unpickle it.
    assert pickle.loads(pickled).make(3).seed == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("expret", "no bot 'expret': choose from easy"),
        ("", "no bot ''"),
        ("mine.py:", "file.py:Class"),
        ("mine.py", "as in mine.py:MyBot. Its bots: Plain, Seeded"),
        ("absent.py:Plain", "Cannot read 'absent.py': No such file"),
        ("absent.module:Plain", "No module named 'absent'"),
        ("mine.py:Plian", "mine.py has no 'Plian'. Its bots: Plain"),
        ("mine.py:Mute", "no method move"),
        ("mine.py:instance", "not an instance"),
        ("mine.py:Needy", "missing a required argument: 'weights'"),
        ("mine.py:Broken", r"KeyError: 'weights' \(mine.py, line 20\)"),
    ],
)
def test_a_wrong_bot_is_refused_with_the_cause(text, message):
    with pytest.raises(BotError, match=message):
        load_bot(text).make()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nclass Bot(:", r"SyntaxError.*line 2"),
        ("\n\n1 / 0", r"ZeroDivisionError.*\(bad.py, line 3\)"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_file_that_fails_is_refused_with_its_line_every_time(folder, source, message):
    (folder / "bad.py").write_text(source)
    for _ in range(2):
        with pytest.raises(BotError, match=message):
            load_bot("bad.py:Bot")
