import json
import os
import re
import signal
import sys
import textwrap
from subprocess import PIPE, Popen

import pexpect
import pytest
from typer.testing import CliRunner

import lead
from lead.cli.arena_report import print_report
from lead.cli.main import app
from lead.lab import arena

BOTS = """
import time

print("loading")

class Chatty:
    def move(self, view):
        print("thinking")
        return view.legal_moves[0]

class Revoker:
    def move(self, view):
        return view.hand[0] if view.trick else view.legal_moves[0]

class Stalling:
    built = 0

    def __init__(self):
        Stalling.built += 1
        if Stalling.built > 40:
            time.sleep(600)

    def move(self, view):
        return view.legal_moves[0]
"""
COMMAND = [sys.executable, "-c", "from lead.cli.main import main; main()", "arena"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "bots.py").write_text(BOTS)
    return tmp_path


def invoke(line):
    return CliRunner().invoke(app, ["arena", *line.split()])


def test_json_is_all_that_is_printed_even_by_a_chatty_bot():
    line = "bots.py:Chatty timid --players 3 --variant Team --deals 1 --seed 2 --json"
    process = Popen([*COMMAND, *line.split()], stdout=PIPE, stderr=PIPE, text=True)
    printed, aside = process.communicate(timeout=120)
    summary = json.loads(printed, parse_constant=pytest.fail)
    assert (summary["players"], summary["variant"], summary["deals"]) == (3, "team", 1)
    assert summary["interval"] is None
    assert summary["seconds_a_move"]["bot"]["longest"] >= summary["seconds_a_move"]["bot"]["mean"]
    assert "thinking" in aside
    assert process.returncode == 0


def test_the_report_gives_the_figures_and_the_seed(capsys):
    deals = arena.play(arena.Contest("timid", "random", deals=5), workers=0)
    matches = arena.play(arena.Contest("timid", "random", matches=4, max_deals=2), workers=0)
    print_report(deals)
    print_report(matches)
    report = capsys.readouterr().out
    assert f"timid against 3 × random, separate, seed {deals.contest.seed}" in report
    assert f"(95% interval {deals.margin.low:+.2f} to {deals.margin.high:+.2f})" in report
    assert re.search(rf"Bids won +{deals.tally.bot.bids_won} of 20", report)
    assert "Won 0.0% (95% interval 0.0% to 49.0%)" in report
    assert "Unfinished at the cap of 2 deals: 4" in report


def test_an_illegal_move_is_reported_with_code_that_repeats_it():
    run = invoke("bots.py:Revoker timid --seed 1 --workers 1")
    assert run.exit_code == 1
    account, code = run.stderr.split("in Python:")
    with pytest.raises(lead.IllegalMove) as again:
        exec(textwrap.dedent(code), {})
    assert f"which is illegal. {again.value}" in account


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal")
def test_ctrl_c_prints_what_there_is_without_waiting_for_a_move():
    arguments = [*COMMAND[1:], "bots.py:Stalling", "timid", "--deals", "12", "--workers", "1"]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    child = pexpect.spawn(COMMAND[0], arguments, env=env, encoding="utf-8", timeout=120)
    try:
        child.expect(r"Margin .*\d/12")  # The progress bar.
        child.sendintr()
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
    assert re.search(r"Stopped after \d+ of 12 deals.*Margin.*Bids won", child.before, re.DOTALL)
    assert "Traceback" not in child.before
    assert child.exitstatus == 128 + signal.SIGINT


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expret timid", "There is no bot 'expret'"),
        ("timid absent.py:Bot", "Cannot read 'absent.py'"),
        ("timid timid --players 7", "from 3 to 6, not 7"),
        ("timid timid --variant bridge", "separate, team or original"),
        ("timid timid --deals 0", "The number of deals must be"),
        ("timid timid --deals 5 --matches 5", "not both"),
        ("timid timid --matches 5 --max-deals 0", "The cap on a match's deals"),
        ("expert timid --rollouts 0", "The number of rollouts"),
        ("timid expert --rollouts 50", "--rival-rollouts for the second"),
        ("timid timid --workers 100000", "The number of workers"),
        ("timid timid --workers 2 --cluster nonsense://", "not both"),
    ],
)
def test_a_wrong_request_is_refused_with_the_cause(line, message):
    run = invoke(line)
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr


def test_the_workers_of_a_killed_arena_end():
    line = "bots.py:Chatty timid --deals 1000000 --workers 1 --move-seconds 60"
    with Popen([*COMMAND, *line.split()], stderr=PIPE, text=True) as process:
        try:
            assert "thinking\n" in process.stderr
        finally:
            process.kill()
        # The pipe closes only when the worker and the bot's own process have gone too.
        process.communicate(timeout=60)
