"""With NUMBA_DISABLE_JIT=1 nothing is compiled, so that a debugger and coverage reach the rules."""

import os
import subprocess
import sys

GAMES = """
import lead
from lead.lab.observation import observe
from tests.games import ALL_RULES, random_deal

for rules in ALL_RULES:
    deal = random_deal(rules, seed=1)
    view = deal.before(12).view(deal.before(12).turn)
    print(deal.history, deal.points, view.legal_moves, view.refusal("2C"), observe(view).tolist())
    print(lead.simulate(rules, 3, seed=1).tolist())
    print([lead.bot(name, 1, rollouts=2).move(view) for name in ("medium", "ismcts")])
    print(lead.solve_moves(deal.before(len(deal.history) - 14)))
print(lead.bot("expert", 1, rollouts=20).move(view))
"""
TRACE = """
import sys, lead
deal, called = lead.Deal(seed=1), set()
sys.settrace(lambda frame, *_: called.add(frame.f_code.co_name))
deal.play("3")
print(*called)
"""


def run(code, **environment):
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def test_plain_python_plays_as_the_compiled_code_does(tmp_path):
    assert run(GAMES, NUMBA_DISABLE_JIT="1", LEAD_CACHE=str(tmp_path)) == run(GAMES)
    assert not list(tmp_path.iterdir())


def test_a_debugger_reaches_the_kernel():
    assert {"legal_bids", "apply_bid"} <= set(run(TRACE, NUMBA_DISABLE_JIT="1").split())
