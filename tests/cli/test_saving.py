import errno
import signal

import pytest

import lead
from lead.cli.terminal import saves
from tests.cli.keyboard import RECORD, Running, answer, run, saved_files, saved_match, words

QUICK = ("--level", "medium", "--seed", 2)
BOT = """
from pathlib import Path

Path(__file__).with_name("loaded").touch()


class Lowest:
    def move(self, view):
        return str(view.legal_moves[0])


class Broken:
    def move(self, view):
        raise KeyError("[red]oops")


class Cheat:
    def move(self, view):
        return "17"
"""


def last_board(screen):
    return screen[screen.rindex("Deal 1") :].split("Commands")[0].split("Your hand")


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_match_that_is_stopped_dead_carries_on_where_it_was(stop, status, data_folder):
    with Running("play", *QUICK) as game:
        screen = game.read()
        for _ in range(6):
            screen = game.type(answer(screen))
        assert "Traceback" not in game.signal(stop)
        assert game.process.returncode == status
    table, hand = last_board(screen)
    table_again, hand_again = last_board(run("play", "--resume").stdout)
    assert table_again == table
    assert hand.startswith(hand_again)
    assert saved_match(data_folder).bots == (None, "medium", "medium", "medium")


def test_a_new_match_leaves_an_unfinished_one_alone(data_folder):
    run("play", "--name", "First", *QUICK)
    [first] = saved_files(data_folder)
    before = first.read_bytes()
    assert str(first) in run("play", "--name", "Second", *QUICK).stdout
    assert first.read_bytes() == before
    assert "Second >" in run("play", "--resume").stdout
    assert "First >" in run("play", "--resume", first).stdout
    assert len(saved_files(data_folder)) == 2


def test_two_terminals_cannot_play_one_match():
    with Running("play", *QUICK) as game:
        game.read()
        assert "another terminal" in run("play", "--resume").stderr


def test_a_record_from_elsewhere_is_carried_on_in_a_copy(tmp_path, data_folder):
    path = tmp_path / "mine.toml"
    path.write_text(f"# Typed by hand\n{RECORD}")
    run("play", "--resume", path, typed="JH\n")
    assert path.read_text() == f"# Typed by hand\n{RECORD}"
    assert len(saved_match(data_folder).deal.history) > len(lead.load(path).deal.history)


def test_a_seed_gives_the_same_match_across_a_break(data_folder):
    run("play", "--humans", 0, *QUICK, "--deals", 1)
    run("play", "--resume", "--seed", 2, "--deals", 1)
    run("play", "--humans", 0, *QUICK, "--deals", 2)
    broken, unbroken = saved_files(data_folder)
    assert broken.read_text() == unbroken.read_text()


def test_a_folder_that_cannot_be_written_is_reported_before_the_deal(data_folder):
    data_folder.write_text("a file, not a folder")
    result = run("play", *QUICK)
    assert result.exit_code == 1
    assert "Cannot save the match" in result.stderr


def test_a_disk_that_fills_is_reported_and_play_goes_on(monkeypatch):
    def save_only_the_start(match, path):
        if match.deals:
            raise OSError(errno.ENOSPC, "No space left on device")
        lead.save(match, path)

    monkeypatch.setattr(saves, "save", save_only_the_start)
    result = run("play", *QUICK)
    assert "The match is not saved" in result.stdout
    assert "Your move >" in result.stdout
    assert "could not be saved" in result.stderr
    assert result.exit_code == 1


@pytest.fixture
def bot_file(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(BOT)
    return path


def test_a_bot_of_ones_own_plays_and_must_be_named_again_to_resume(bot_file, data_folder):
    output = run("play", "--humans", 0, "--deals", 1, "--bot", f"{bot_file}:Lowest").stdout
    assert saved_match(data_folder).deal.bid == 1
    assert f"--resume --bot {bot_file}:Lowest" in output
    assert "Add --bot" in run("play", "--resume").stderr
    assert run("play", "--resume", "--deals", 1, "--bot", f"{bot_file}:Lowest").exit_code == 0


def test_a_saved_match_never_loads_code(bot_file, tmp_path):
    path = tmp_path / "match.toml"
    path.write_text(RECORD.replace("medium", f"{bot_file}:Lowest"))
    assert "never loads code" in run("play", "--resume", path).stderr
    assert run("play", "--resume", path, "--level", "easy").exit_code == 0
    assert not bot_file.with_name("loaded").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("Broken", "[red]oops"), ("Cheat", "which is illegal")]
)
def test_a_bot_that_fails_is_reported_and_the_deal_goes_on(name, cause, bot_file, data_folder):
    output = run("play", "--humans", 0, "--deals", 1, "--bot", f"{bot_file}:{name}").stdout
    assert f"The bot {name} failed" in output
    assert cause in words(output)
    assert saved_match(data_folder).deal.is_over
