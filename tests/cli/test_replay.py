import json

import pytest

import lead
from tests.cli.keyboard import RECORD, played_match, run, words

NAMES = ["[bold]Ann[/]", ":smile:", "🃏 Zoë", "שרה", '"Di"']


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.toml"


def test_a_finished_match_shows_every_card_and_the_winner(path):
    match = played_match(lead.Rules(5, "team", 10), 50, names=NAMES)
    lead.save(match, path)
    output = run("replay", path).stdout
    assert output.count("Leftovers:") == len(match.deals)
    assert output.count("→") == 10 * len(match.deals)
    assert all(f"{name} {score}" in output for name, score in zip(NAMES, match.scores, strict=True))
    assert f"{NAMES[match.winner]} wins the match" in output
    facts = json.loads(run("replay", path, "--json", "--ascii").stdout)
    assert (facts["scores"], facts["winner"]) == (list(match.scores), match.winner)
    assert facts["players"] == NAMES
    assert facts["deals"][0]["moves"] == list(map(str, match.deals[0].history))


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_unfinished_deal_gives_nothing_away(path, options):
    outputs = []
    for record in (RECORD, RECORD.replace("Q7.KJ98", "AK.KJ98").replace("AK3.A42", "Q73.A42")):
        path.write_text(record)
        result = run("replay", path, *options)
        assert result.exit_code == 0
        outputs.append(result.stdout)
    assert outputs[0] == outputs[1]


def test_the_moves_of_an_unfinished_deal_are_shown(path):
    path.write_text(RECORD)
    output = words(run("replay", path, "--ascii").stdout)
    assert "Ann bid 8, named S spades and called AD" in output
    assert "2. Ann 7C Bo KC Cy 2C Di 3C > Bo 3. Bo AH Cy 6H Di 4H Scores" in output


def test_one_deal_can_be_picked(path):
    lead.save(played_match(lead.Rules(), 2), path)
    output = run("replay", path, "--deal", 2).stdout
    assert "Deal 2" in output
    assert "Deal 1" not in output
    assert "no deal 3: the record has 2" in run("replay", path, "--deal", 3).stderr


@pytest.mark.parametrize("command", [["replay"], ["review"], ["play", "--resume"]])
@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (RECORD.replace("3S 5S", "2H 5S"), "Deal 1, trick 1: Bo, 2H: You must follow spades"),
        (RECORD.replace("Ann", "\\u001b[2JAnn"), "control characters"),
        (RECORD.replace("format = 1", "format = 3"), "later version"),
        (None, "No such file"),
    ],
    ids=["illegal", "escape", "later", "missing"],
)
def test_a_wrong_record_is_refused_in_one_line(path, command, record, cause):
    if record:
        path.write_text(record)
    result = run(*command, path)
    assert result.exit_code == 1
    [line] = result.stderr[result.stderr.index("Error: ") :].splitlines()
    assert cause in line
    assert line.isprintable()
    assert not result.stdout


def test_a_stand_in_is_shown_by_a_name_that_no_other_player_has(path):
    path.write_text(RECORD.replace("Cy", "Ann") + "stand_ins = [2]")
    assert "A bot stood in for Ann (2)." in run("replay", path).stdout
    assert json.loads(run("replay", path, "--json").stdout)["deals"][0]["stand_ins"] == [2]
