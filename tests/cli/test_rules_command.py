import re
import subprocess
import sys

from lead import Rules, Variant
from lead.rules.outcome import Outcome
from lead.text.rulebook import rules_markdown
from lead.text.variants import VARIANT_LINES, VARIANT_NAMES
from tests.cli.keyboard import run, words


def rows(pattern):
    return re.findall(pattern, rules_markdown().replace("−", "-"), re.MULTILINE)


def test_the_rules_credit_their_source_and_mark_our_rulings():
    output = words(run("rules").stdout)
    assert "Cathy Artigues" in output
    assert "<!--" not in output
    assert "https://www.pagat.com/invented/lead.html" in output
    assert "The sign † marks our own ruling" in output
    assert "The sign * marks" in words(run("rules", "--ascii").stdout)


def test_the_table_of_cards_is_the_games_own():
    tables = map(Rules, range(3, 7))
    expected = [tuple(map(str, (t.players, t.hand_size, t.leftover_count))) for t in tables]
    assert rows(r"^\| (\d) \| (\d+) \| (\d) \|$") == expected


def test_the_worked_score_is_the_games_own():
    worked = rows(r"^\| (\d+) \| Ann (\S+), Cy (\S+) \| both (\S+) \| both (\S+) \|$")
    assert len(worked) == 3
    for bid, ann, cy, team, original in (map(int, row) for row in worked):
        pairs = [(ann, cy), (team, team), (original, original)]
        for variant, (bidder, partner) in zip(Variant, pairs, strict=True):
            outcome = Outcome(Rules(variant=variant), 0, bid, 2, (5, 3, 4, 1))
            assert outcome.points == (bidder, 3, partner, 1)


def test_every_variant_has_its_line():
    assert set(VARIANT_LINES) == set(VARIANT_NAMES) == set(Variant)


def test_the_rules_need_no_compiler_and_the_game_no_web_stack():
    script = """
import sys
from lead.cli.main import app
app(["rules"], standalone_mode=False)
assert "numba" not in sys.modules
import lead.cli.terminal.start
assert not {"starlette", "uvicorn", "jinja2"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)
