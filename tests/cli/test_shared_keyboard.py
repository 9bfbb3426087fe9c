import re

import pytest

from tests.cli.keyboard import RECORD, Running, run, saved_match

WIPE = "\x1b[2J\x1b[H\x1b[3J"
COLOUR = re.compile(r"\x1b\[(\d+;)*[349]\d[;m]")


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "match.toml"
    path.write_text(RECORD.replace('"", "medium"', '"", ""'))
    return path


def test_a_hand_is_wiped_with_the_scrollback_before_the_keyboard_is_passed(record):
    with Running("play", "--resume", record, "--pace", 0, terminal=True) as game:
        waiting = game.read()
        assert "Pass the keyboard to Ann" in waiting
        assert "Your hand" not in waiting
        anns = game.type("")
        assert "Your hand, Ann" in anns
        assert COLOUR.search(anns)

        # The Enter too many must not turn up Bo's hand.
        after_the_wipe = game.type("JH\n").split(WIPE)[1]
        assert "Pass the keyboard to Bo" in after_the_wipe
        assert "Your hand" not in after_the_wipe
        assert "comes on your turn" in game.type("hint")
        assert "Your hand, Bo" in game.type("")
        assert WIPE in game.type("quit")


def test_no_color_leaves_the_legal_cards_marked(record):
    with Running("play", "--resume", record, terminal=True, NO_COLOR="1") as game:
        screen = game.read() + game.type("")
    assert "[J♥]" in screen
    assert not COLOUR.search(screen)


@pytest.mark.parametrize(("reply", "last_move"), [("y", "4H"), ("no", "JH")])
def test_an_undo_needs_the_others_consent(record, data_folder, reply, last_move):
    output = run("play", "--resume", record, typed=f"\nJH\nundo\n{reply}\n").stdout
    assert "Ann asks to take back a move" in output
    assert str(saved_match(data_folder).deal.history[-1]) == last_move
