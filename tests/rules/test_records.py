import random
from pathlib import Path

import pytest

import lead
from lead.rules import records
from tests.games import play_randomly

RECORD = """format = 1
players = ["Ann", "Bø", "Cy", "Di"]
variant = "team"
target = 30

[[deals]]
dealer = 3
hands = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
bids = "6 pass 7 pass 8 pass"
trumps = "S"
call = "AD"
tricks = ["AS 3S 5S 6S", "8D 7D AD 2D"]      # each in the order played
"""
FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-format-1.toml"


def test_a_typed_record_is_read():
    match = records.loads(RECORD)
    assert match.names == ("Ann", "Bø", "Cy", "Di")
    assert (match.deal.partner, match.deal.tricks, match.deal.turn) == (2, (1, 0, 1, 0), 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_by_notepad_reads_the_same(tmp_path, encoding):
    path = tmp_path / "match.toml"
    typed = RECORD.replace("AS 3S 5S 6S", "a♠, 3s, S5, six of spades").replace('"S"', '"Spades"')
    path.write_text(typed.replace('"team"', '"Team"'), encoding, newline="\r\n")
    assert records.dumps(lead.load(path)) == records.dumps(records.loads(RECORD))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("8D 7D", "8D 2H", "Deal 1, trick 2: Bø, 2H: You must follow diamonds"),
        ("8D 7D", "8D 7X", "Deal 1, trick 2: Cannot read"),
        ("AS 3S 5S 6S", "AS 3S 5S", "Deal 1, trick 1: A trick has 4 cards, not 3"),
        ("7 pass 8", "7 pass 7", "Deal 1, the auction: Ann, 7: Bid more than 7"),
        ("8 pass", "8", "Deal 1, trumps: S is out of place: the auction is not finished"),
        ('call = "AD"', "", "Deal 1, trick 1: AS is out of place: a card is called next"),
        ("J43", "A43", "Deal 1: The ace of spades .AS. is dealt twice"),
        ("dealer = 3", "", "Deal 1: Say who dealt"),
        ("dealer = 3", "dealer = 4", "Deal 1: The dealer must be"),
        ("trumps =", "trump =", "Deal 1: .*unknown field `trump`"),
        ("format = 1", "format = 3\nnew = 1", "format 3, from a later version"),
        ("format = 1", "", "not a record of Lead"),
        ('"team"', "team", "not valid TOML.*line 3"),
        ("target = 30", "target = 3000", "The target must be"),
        ("target = 30", 'bots = ["easy"]', "an entry for each player"),
        ("# each", "\n[[deals]]\nhands = []\n#", "Deal 2: Deal 1 is not finished"),
    ],
)
def test_a_wrong_record_names_the_place_and_the_cause(right, wrong, words):
    with pytest.raises(lead.RecordError, match=words):
        records.loads(RECORD.replace(right, wrong))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (RECORD.encode("cp1252"), "save it again as UTF-8"),
        (b"#" * 5_000_001, "at most 5 MB"),
        (b"format = 1\n" + b"[[deals]]\n" * 5001, "at most 5,000 deals"),
        (b"a = " + b"[" * 100_000, "not valid TOML"),
        (b"a." * 100_000 + b"a = 1", "not valid TOML"),
    ],
    ids=["ansi", "large", "long", "nested", "dotted"],
)
def test_a_record_past_the_limits_is_refused(data, words):
    with pytest.raises(lead.RecordError, match=words):
        records.loads(data)


def test_a_damaged_record_is_read_or_refused_plainly():
    chance = random.Random(0)
    pieces = [*RECORD.split(), *'\0\x1b\n"[]{}=.', "-1", "1e99", "9" * 5000, "true", "1979-05-27"]
    refusals = []
    for _ in range(2000):
        at = chance.randrange(len(RECORD))
        try:
            records.loads(RECORD[:at] + chance.choice(pieces) + RECORD[at + chance.randrange(6) :])
        except lead.RecordError as error:
            refusals.append(str(error))
    assert len(refusals) > 1500
    assert all(words.isprintable() and len(words) < 500 for words in refusals)


def test_names_and_bots_survive_saving(tmp_path):
    match = lead.Match(names=['"A" \\', "<b>[red]", "שרה", "👩‍👩‍👧 ]]"])
    match.bots = (None, "easy", None, "expert")
    lead.save(match, tmp_path / "match.toml")
    again = lead.load(tmp_path / "match.toml")
    assert (again.names, again.bots, again.deals) == (match.names, match.bots, ())


def test_a_save_follows_undo_and_can_leave_the_live_deal_out():
    match = lead.Match(seed=1)
    play_randomly(match.next_deal(), 1)
    deal = play_randomly(match.next_deal(), 1, 12)
    records.dumps(match)
    deal.undo()
    assert records.loads(records.dumps(match)).deal.history == deal.history
    assert len(records.loads(records.dumps(match, finished_only=True)).deals) == 1


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "match.toml"
    path.write_text(RECORD, "utf-8")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*match\.toml"):
        lead.save(lead.Match(), path)
    assert (path.read_text("utf-8"), list(tmp_path.iterdir())) == (RECORD, [path])


def test_a_record_of_format_1_opens_whole():
    match = lead.load(FIXTURE)
    assert (match.rules, match.names) == (
        lead.Rules(5, "original", 100),
        ("Ann", "Bø", "שרה", 'Di "🦊"', "Ed"),
    )
    assert match.bots == (None, "easy", "medium", "expert", None)
    assert [len(deal.history) for deal in match.deals] == [61, 62, 62, 24]
    assert match.scores == (-17, -30, 7, -8, 4)


def test_a_record_of_format_2_opens_whole():
    match = lead.load(FIXTURE.with_name("record-format-2.toml"))
    assert (match.rules, match.bots) == (lead.Rules(3, "team", 50), (None, None, "easy"))
    assert [match.stand_ins(index) for index in range(3)] == [(), (0, 1), (1,)]
    assert [deal.is_over for deal in match.deals] == [True, True, False]


def test_format_2_is_written_only_for_a_stand_in():
    match = lead.Match(seed=1)
    play_randomly(match.next_deal(), 1)
    match.next_deal()
    unmarked = match.copy()
    records.dumps(match)
    match.note_stand_in(-1, 2)
    assert records.dumps(unmarked).startswith("format = 1\n")
    assert records.dumps(match, finished_only=True).startswith("format = 1\n")
    assert records.dumps(match).startswith("format = 2\n")
    assert records.loads(records.dumps(match)).stand_ins(1) == (2,)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Bo", "ann"], ("Ann (1)", "Bo", "ann (2)")),
        (["Ann", "Ann (1)", "Ann"], ("Ann (2)", "Ann (1)", "Ann (3)")),
        (["W" * 40, "W" * 40, "Cy"], ("W" * 36 + " (1)", "W" * 36 + " (2)", "Cy")),
    ],
)
def test_a_repeated_name_is_kept_and_told_apart(names, shown):
    match = records.loads(records.dumps(lead.Match(lead.Rules(3), names)))
    assert (match.names, match.distinct_names) == (tuple(names), shown)
