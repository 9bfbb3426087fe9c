"""Claims, and cards that play themselves."""

import pytest

import lead
from tests.cli.keyboard import run, saved_match, words
from tests.games import BEFORE_A_CLAIM, HANDS, SURE_HANDS
from tests.tables.offline import moves_until

# Ann's only heart is the three.
BEFORE_A_SINGLETON = "8 pass pass pass S AD JH KH 6H 4H AH 7H 5H"


@pytest.fixture
def play(tmp_path):
    def play(hands, moves, typed, *options, people=1):
        match = lead.Match(lead.Rules(variant="team"), ["Ann", "Bo", "Cy", "Di"])
        match.bots = (None,) * people + ("easy",) * (4 - people)
        deal = match.next_deal(hands, 3)
        for move in moves:
            deal.play(move)
        lead.save(match, path := tmp_path / "match.toml")
        return words(run("play", "--resume", path, "--deals", 1, *options, typed=typed).output)

    return play


@pytest.mark.parametrize("people", [1, 4])
def test_a_claim_is_offered_and_shows_the_hand(play, data_folder, people):
    screen = play(
        SURE_HANDS, BEFORE_A_CLAIM.split(), "\n" * (people > 1) + "claim\n", people=people
    )
    assert "sure of the last 12 tricks: type claim" in screen
    assert "Ann claims the last 12 tricks with K♦ A♠ K♠" in screen
    assert saved_match(data_folder).deal.tricks == (12, 1, 0, 0)


def test_a_claim_that_is_not_sure_is_refused(play):
    screen = play(SURE_HANDS, BEFORE_A_CLAIM.split()[:6], "claim\n")
    assert "type claim" not in screen
    assert "not sure of all the remaining tricks" in screen


def test_the_last_trick_needs_no_key_from_anybody(play, data_folder):
    play(HANDS, moves_until("over")[:-4], "", people=4)
    assert saved_match(data_folder).deal.is_over


def test_an_only_card_plays_itself_when_asked_to_but_not_after_an_undo(play, data_folder):
    screen = play(HANDS, BEFORE_A_SINGLETON.split(), "undo\n", "--auto")
    assert screen.count("Played for you: 3♥") == 1
    assert " ".join(map(str, saved_match(data_folder).deal.history)) == BEFORE_A_SINGLETON


def test_auto_is_switched_at_the_prompt(play):
    before = BEFORE_A_SINGLETON.split()[:6]
    assert "plays itself" in play(HANDS, before, "auto\n")
    assert "waits for Enter" in play(HANDS, before, "auto\n", "--auto")


def test_auto_is_refused_at_a_shared_keyboard(play):
    assert "for one person" in play(HANDS, BEFORE_A_SINGLETON.split(), "", "--auto", people=2)
    assert "for one person" in play(HANDS, BEFORE_A_SINGLETON.split(), "auto\n", people=2)
