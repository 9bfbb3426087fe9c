import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lead
from lead.rules import kernel


def run(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def test_the_help_imports_no_numba():
    assert run("import sys, lead.cli.main; print({'numba', 'numpy'} & set(sys.modules))") == "set()"


def test_a_change_of_the_kernel_reaches_code_that_was_cached(tmp_path):
    package = shutil.copytree(Path(lead.__file__).parent, tmp_path / "lead")
    places = {"PYTHONPATH": str(tmp_path), "LEAD_CACHE": str(tmp_path / "cache")}
    code = (
        "from lead.rules.outcome import *; print(Outcome(Rules(), 0, 8, 2, (5, 3, 4, 1)).points[0])"
    )
    assert run(code, **places) == "-8"
    assert list((tmp_path / "cache").rglob("*.nbc"))
    source = package / "rules" / "kernel.py"
    source.write_text(source.read_text().replace("return -state.bid", "return -2 * state.bid"))
    assert run(code, **places) == "-16"


def test_a_helper_refuses_a_call_from_python():
    with pytest.raises(TypeError, match="only from compiled code"):
        kernel.suit_of(20)


def test_a_processor_without_special_instructions_plays_the_same_deals(tmp_path):
    code = "import lead; print(lead.simulate(lead.Rules(5, 'original'), 50, 1).tolist())"
    plain = run(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", LEAD_CACHE=str(tmp_path))
    assert plain == str(lead.simulate(lead.Rules(5, "original"), 50, 1).tolist())
