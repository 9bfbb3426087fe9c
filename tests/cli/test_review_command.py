import json

import pytest

import lead
from lead.cli.terminal import reviewing
from lead.coach.review import costliest, review_deal
from lead.coach.words import mistake_words
from lead.text.moves import occasion
from tests.cli.keyboard import RECORD, played_match, run, words
from tests.coach.test_open_cards import LOST_AT_TRICK_11

NAMES = ["[red]Ann", "Bo", "Cy", "Di"]
QUICK = ("--rollouts", 40)


@pytest.fixture
def path(tmp_path):
    match = played_match(lead.Rules(target=1000), 2, "random", NAMES)
    match.bots = (None, "random", "random", "random")
    match.next_deal()
    lead.save(match, tmp_path / "match.toml")
    return tmp_path / "match.toml"


def test_mistakes_are_marked_in_the_deals_and_the_costliest_listed(path):
    output = words(run("review", path, *QUICK).stdout)
    deals = lead.load(path).deals
    reviews = {number: review_deal(deals[number - 1], [0], rollouts=40) for number in (1, 2)}
    assert costliest(reviews, 0)
    for number, verdict in costliest(reviews, 0):
        said, when = mistake_words(verdict, NAMES), occasion(verdict.phase, verdict.trick)
        assert f"! [red]Ann: {said}" in output
        assert f"Deal {number}, {when.lower()}: {said}" in output
    assert "▁" in output
    assert "Bo:" not in output
    assert "Deal 3" not in output


def test_the_card_that_lost_the_bid_is_named_in_hindsight():
    assert (
        "In hindsight, with open cards: The bid was lost at trick 11, when Ann played the ten of "
        "spades." in words(run("review", LOST_AT_TRICK_11, *QUICK).stdout)
    )


def test_json_is_one_object_of_marks_and_nothing_else(path):
    result = run("review", path, "--json", "--all", *QUICK)
    [(key, marks)] = json.loads(result.stdout).items()
    deals = lead.load(path).deals
    assert key == "marks"
    assert [(mark["deal"], mark["index"], mark["better"]) for mark in marks] == [
        (number, verdict.index, str(verdict.better))
        for number in (1, 2)
        for verdict in review_deal(deals[number - 1], rollouts=40)
        if verdict.is_mistake
    ]
    assert {mark["deal"] for mark in marks} == {1, 2}
    for mark in marks:
        deal, index = deals[mark["deal"] - 1], mark["index"]
        assert list(mark) == ["deal", "index", "seat", "move", "better", "loss"]
        assert (mark["seat"], mark["move"]) == (deal.movers[index], str(deal.history[index]))
        assert mark["loss"] >= 0.4


def test_players_are_picked_by_name(path):
    output = run("review", path, "--deal", 1, "--player", " cy", *QUICK).stdout
    assert output.count("decisions") == 1
    assert "\nCy: " in output
    assert run("review", path, "--deal", 1, "--all", *QUICK).stdout.count("decisions") == 4
    assert "Nobody is called 'Ed'" in run("review", path, "--player", "Ed").stderr


def test_ctrl_c_keeps_what_has_been_reviewed(path, monkeypatch):
    def interrupted_in_the_second(deal, *arguments, **options):
        if any(deal.scores):
            raise KeyboardInterrupt
        return review_deal(deal, *arguments, **options)

    monkeypatch.setattr(reviewing, "review_deal", interrupted_in_the_second)
    result = run("review", path, *QUICK)
    assert result.exit_code == 130
    assert "Stopped after 1 of 2 deals" in result.stdout
    assert "decisions clearly cost points" in result.stdout


def test_a_live_deal_is_not_reviewed(path):
    path.write_text(RECORD)
    assert "no finished deal" in run("review", path).stderr
    refused = run("review", path, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
