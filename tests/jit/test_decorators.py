import os
import subprocess
import sys

import pytest

import lead
from lead.rules import kernel


def run(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


def test_the_help_imports_no_numba():
    assert run("import sys, lead.cli.main; print({'numba', 'numpy'} & set(sys.modules))") == "set()"


def test_a_helper_refuses_a_call_from_python():
    with pytest.raises(TypeError, match="only from compiled code"):
        kernel.suit_of(20)


def test_a_processor_without_special_instructions_plays_the_same_deals(tmp_path):
    code = "import lead; print(lead.simulate(lead.Rules(5, 'original'), 50, 1).tolist())"
    plain = run(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", LEAD_CACHE=str(tmp_path))
    assert plain == str(lead.simulate(lead.Rules(5, "original"), 50, 1).tolist())
