import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness.needs import needed
from lead.lab import arena
from lead.lab.observation import LAYOUT, SIZE

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "write-a-bot.md").read_text(encoding="utf-8")


def margin_over_timid(bot, deals, **options):
    contest = arena.Contest(bot, "timid", deals=deals, seed=1, **options)
    return arena.play(contest, workers=0).margin


def test_the_monte_carlo_bot_beats_timid():
    assert margin_over_timid(f"{ROOT}/examples/monte_carlo.py:MonteCarlo", 15, rollouts=40).low > 1


def test_the_learner_beats_timid_after_a_little_training(tmp_path):
    script = shutil.copy(ROOT / "examples" / "learner.py", tmp_path)
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, script, "--rounds", "20"], env=env, check=True)
    assert margin_over_timid(f"{script}:Learner", 100).low > 0.5


def test_the_page_s_code_runs_and_its_first_bot_gets_the_margin_shown(tmp_path, monkeypatch):
    first, *others = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mybot.py").write_text(first)
    margin = margin_over_timid("mybot.py:MyBot", 500)
    assert f"Margin {margin.value:+.2f} ± {margin.high - margin.value:.2f}" in PAGE
    for block in sorted(others, key=lambda block: "pyspiel" in block):
        if "pyspiel" in block:
            needed("pyspiel")
        exec(block, {})


def test_the_page_gives_the_observation_s_true_layout():
    assert f"{SIZE} numbers" in PAGE
    for name, (dtype, start) in LAYOUT.fields.items():
        assert f"| `{name}` | {start} | {' × '.join(map(str, dtype.shape))} |" in PAGE
