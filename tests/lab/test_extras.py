import importlib
import re
import sys

import pytest

from lead.lab import arena


def command(extra):
    return re.escape(f'pip install "lead-card-game[{extra}]"')


@pytest.mark.parametrize(
    ("extra", "library"),
    [("pettingzoo", "pettingzoo"), ("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")],
)
def test_an_adapter_without_its_extra_names_the_install_command(monkeypatch, extra, library):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"lead.lab.{extra}", raising=False)
    with pytest.raises(ImportError, match=command(extra)):
        importlib.import_module(f"lead.lab.{extra}")


def test_a_cluster_without_its_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=command("cluster")):
        arena.play(arena.Contest("timid", "timid"), cluster="nonsense://")
