import json

import pytest

import lead
from lead.cli.terminal import console
from tests.cli.keyboard import RECORD, Running, answer, run, saved_files, saved_match, words


@pytest.fixture
def carry_on(tmp_path):
    def play(typed, *options, record=RECORD, **settings):
        path = tmp_path / "match.toml"
        path.write_text(record, encoding="utf-8")
        result = run("play", "--resume", path, "--rollouts", 40, *options, typed=typed, **settings)
        assert result.exit_code == 0, result.output
        return result.stdout

    return play


def test_a_whole_match_is_played_from_the_screen_alone(data_folder):
    with Running("play", "--seed", 1, "--rollouts", 20) as game:
        screen = everything = game.read()
        while game.process.returncode is None:
            screen = game.type(answer(screen))
            everything += screen
    match = saved_match(data_folder)
    assert game.process.returncode == 0
    assert match.bots == (None, "expert", "expert", "expert")
    assert f"the match with {max(match.scores)} points" in screen
    assert everything.count("the score") == len(match.deals) > 1
    assert "\x1b" not in everything
    assert json.loads(run("replay", *saved_files(data_folder), "--json").stdout)["winner"] == (
        match.winner
    )
    assert "no unfinished match" in run("play", "--resume").stderr


def test_the_board_shows_the_contract_the_trick_and_the_legal_cards(carry_on):
    screen = words(carry_on(""))
    assert "Bid 8 (Ann) Trumps ♠ spades Called A♦ (not seen yet)" in screen
    assert "Bo 0 1 K♣ won A♥ led, winning Cy 0 0 2♣ 6♥ Di 0 0 3♣ 4♥" in screen
    assert "spades K♠ Q♠ 7♠ 2♠ hearts [J♥] [3♥] diamonds 10♦ 9♦ 8♦ clubs 6♣ 5♣" in screen


def test_hidden_cards_change_nothing_on_the_screen(carry_on):
    swapped = RECORD.replace("Q7.KJ98", "AK.KJ98").replace("AK3.A42", "Q73.A42")
    typed = "hint\nlast\nscore\nAD\nKD\nreview\n"
    screens = [carry_on(typed, record=record) for record in (RECORD, swapped)]
    first, second = (screen.split("saved in")[0] for screen in screens)
    assert "Who has the called card" in first
    assert first == second


def test_the_holder_of_the_called_card_is_told(carry_on):
    record = RECORD.replace('"", "medium", "medium"', '"medium", "medium", ""')
    assert "you are the secret partner" in carry_on("", record=record.replace(" 6H 4H", ""))


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("KS", "You must follow hearts."),
        ("2h", "You do not hold the two of hearts."),
        ("pass", "It is time to play a card"),
        ("hnit", "Did you mean hint?"),
        ("q", "Did you mean quit?"),
        ("[red]\x1b[2J", "Cannot read '[red]\\x1b[2J'"),
        ("x" * 5000, "over 1,000 characters"),
        ("", "Play a card in [brackets]"),
        (" HELP ", "undo take back your last move"),
        ("?", "The variant is team."),
        ("last", "Ann 8, Cy pass 2. Ann 7♣ Bo K♣ Cy 2♣ Di 3♣ → Bo"),
        ("\ufeffscore.", "Total 0 0 0 0"),
        ("hint", "After this move, the bid is made"),
        ("rules", "Cathy Artigues"),
        ("review", "when it is over"),
    ],
    ids=lambda value: value[:12],
)
def test_whatever_is_not_a_legal_move_gets_a_reply_and_changes_nothing(
    carry_on, data_folder, typed, reply
):
    output = carry_on(f"{typed}\n")
    assert reply in words(output.split("Ann > ", 1)[1])
    assert "\x1b" not in output
    assert saved_match(data_folder).deal.history[-1] == lead.Move.parse("4H")


@pytest.mark.parametrize("typed", ["jh", " Jack of Hearts\r", "♥️J", "[J♥]"])
def test_a_card_is_read_as_people_type_it(carry_on, data_folder, typed):
    carry_on(f"{typed}\n")
    assert saved_match(data_folder).deal.past_tricks[2][-1] == lead.Move.parse("JH")


def test_undo_goes_back_to_before_ones_own_last_move(carry_on, data_folder):
    assert "Taken back: seven of clubs" in carry_on("undo\nquit\nJH\n")
    assert saved_match(data_folder).deal.history[-1] == lead.Move.parse("6S")


def test_undo_stops_at_the_start_of_the_deal(carry_on):
    assert "no move in this deal to take back" in carry_on("undo\n" * 7)


def test_a_deal_ends_with_its_score_explained_and_can_be_reviewed(data_folder):
    with Running("play", "--seed", 3, "--players", 6, "--rollouts", 20) as game:
        screen = game.read()
        while "next deal" not in screen:
            screen = game.type(answer(screen))
        match = saved_match(data_folder)
        for account in match.deal.outcome.explain(match.names):
            assert account[:30] in screen
        assert "Leftovers:" in screen
        assert "so it stands" in game.type("undo")
        assert "decisions clearly cost points" in game.type("review")


@pytest.mark.parametrize("charset", ["ascii", "cp1252", "cp437"])
def test_a_console_without_suit_symbols_gets_letters(carry_on, charset):
    screen = carry_on("hint\nlast\nrules\n", record=RECORD.replace("Bo", "Bo🃏"), charset=charset)
    assert "[JH]" in screen
    assert "Bo??" in screen
    assert "?" not in screen.replace("Bo??", "").replace("Bo?", "")


@pytest.mark.parametrize("name", ["[bold]x[/]", "[/oops]", ":smile:", "🃏 Zoë", "שרה", "{0}\\"])
def test_names_show_as_typed(name, data_folder):
    options = ("--name", name, "--seed", 2, "--level", "medium", "--rollouts", 20)
    screen = run("play", *options, typed="score\n").stdout
    assert screen.count(name) >= 4
    assert saved_match(data_folder).names[0] == name


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--players", 7], "from 3 to 6, not 7"),
        (["--variant", "bridge"], "separate, team or original"),
        (["--target", 0], "from 1 to 1,000, not 0"),
        (["--level", "hard"], "easy, medium, expert"),
        (["--level", "mine.py:Bot"], "easy, medium, expert"),
        (["--humans", 5], "from 0 to 4, not 5"),
        (["--humans", 0, "--name", "Ann"], "more names"),
        (["--name", "Ann", "--name", "ann"], "same name"),
        (["--name", "\x1b[31mAnn"], "control characters"),
        (["--bot", "missing.py:Bot"], "Cannot read 'missing.py'"),
        (["--bot", "medium", "--level", "easy"], "not both"),
        (["--resume", "--players", 3], "keeps its own players"),
        (["match.toml"], "add --resume"),
    ],
)
def test_wrong_options_are_refused_with_the_cause(options, cause, data_folder):
    result = run("play", *options)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "\x1b" not in result.output
    assert not saved_files(data_folder)


def test_watching_the_bots_needs_no_input_and_a_seed_repeats_it(data_folder):
    options = ("--humans", 0, "--level", "medium", "--variant", "Team", "--target", 8, "--seed", 4)
    outputs = [run("play", *options).stdout for _ in range(2)]
    first, second = saved_files(data_folder)
    assert "wins the match" in outputs[0]
    assert first.read_text() == second.read_text()


def test_a_match_that_nobody_can_win_is_capped_and_called_unfinished(data_folder, monkeypatch):
    monkeypatch.setattr("lead.cli.terminal.start._LEAST_UNATTENDED_DEALS", 3)
    monkeypatch.setattr("lead.rules.match.match_winner", lambda rules, scores: None)
    assert "unfinished" in run("play", "--humans", 0, "--level", "random", "--target", 1).stdout
    assert len(saved_match(data_folder).deals) == 3


def test_the_first_run_says_once_why_it_is_slow(monkeypatch):
    assert run("play", "--level", "medium").exit_code == 0
    assert not run("play", "--level", "medium").stderr
    monkeypatch.setattr("lead.rules.warming.rules_are_compiled", lambda: False)
    console._say_once.cache_clear()
    assert run("play", "--level", "medium").stderr.count("First run: compiling") == 1


def test_an_end_of_file_that_is_not_the_keyboards_is_an_error(monkeypatch):
    def cut_short(*arguments):
        raise EOFError("Ran out of input")

    monkeypatch.setattr("lead.Match.next_deal", cut_short)
    assert run("play", "--level", "medium").exit_code == 1


@pytest.mark.parametrize("variant", ["separate", "team"])
def test_the_call_says_whether_a_score_depends_on_it(tmp_path, variant):
    path = tmp_path / "match.toml"
    path.write_text(RECORD.replace("team", variant).partition("call =")[0])
    output = words(run("play", "--resume", path).stdout)
    assert ("no score depends on the call" in output) == (variant == "separate")
    assert ("its holder is your partner" in output) == (variant == "team")
