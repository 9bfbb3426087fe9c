import random
import re
from pathlib import Path

import msgspec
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
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_record_saved_by_any_editor_reads_the_same(tmp_path, encoding, newline):
    path = tmp_path / "match.toml"
    typed = RECORD.replace("AS 3S 5S 6S", "a♠, 3s, S5, six of spades").replace('"S"', '"Spades"')
    path.write_text(typed.replace('"team"', '"Team"'), encoding, newline=newline)
    assert records.dumps(lead.load(path)) == records.dumps(records.loads(RECORD))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("dealer = 3", 'dealer = "Di"'),
        ("dealer = 3", "Dealer\u00a0= ‘di ’"),
        ("dealer = 3", 'dealer = "3"'),
        ('"6 pass 7 pass 8 pass"', '[6, "pass", "7", "P", 8, "pass"]'),
        ('"AS 3S 5S 6S"', '\n["AS", "3S", "5S", "6S"]'),
        ('"Ann", "Bø", "Cy"', "“Ann”, „Bø“, «Cy»"),
        ('"S"', '"S”'),
        ('"AD"', '"""\nAD"""'),
        ("target = 30", "target = 30.0" + "\n# [[deals]] “" * 50_000),
        (RECORD, f"```toml\n{RECORD}```"),
        ('"team"', '"Ｔｅａｍ."'),
        ("[[deals]]", '[[ "deals" ]] # One.'),
    ],
    ids=range(12),
)
def test_a_record_as_people_type_it_reads_the_same(clean, typed):
    assert clean in RECORD
    match = records.loads(RECORD.replace(clean, typed))
    assert records.dumps(match) == records.dumps(records.loads(RECORD))


def test_curly_quotes_inside_a_name_are_kept():
    match = records.loads('format = 1\nplayers = ["“Al”", ‘O’Brien’, “Di’s”]')
    assert match.names == ("“Al”", "O’Brien", "Di’s")


def test_deals_may_be_written_as_inline_tables():
    record = FIXTURE.read_text("utf-8")
    heading, *deals = record.split("[[deals]]\n")
    tables = ",\n".join("{" + re.sub(r"\n(?=\w)", ", ", deal.strip()) + "}" for deal in deals)
    assert records.dumps(records.loads(f"deals = [{tables}]\n{heading}")) == record


def test_a_deal_that_lacks_its_last_card_says_whose_it_is():
    match = lead.Match(names=["Ann", "Bo", "Cy", "Di"], seed=1)
    last = play_randomly(match.next_deal(), 1)
    card, name = last.history[-1], match.names[last.movers[-1]]
    match.next_deal()
    with pytest.raises(lead.RecordError, match=f"Deal 1 .* {name} has yet to play to trick 13"):
        records.loads(records.dumps(match).replace(f' {card}",', '",'))


def test_stored_rules_are_checked_like_any_others():
    assert msgspec.convert({"players": 5}, lead.Rules) == lead.Rules(5)
    with pytest.raises(msgspec.ValidationError, match="from 3 to 6"):
        msgspec.convert({"players": 9}, lead.Rules)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("8D 7D", "8D 2H", "Deal 1, trick 2: Bø, 2H: You must follow diamonds"),
        ("8D 7D", "8D 7X", "Deal 1, trick 2: Cannot read"),
        ("AS 3S 5S 6S", "AS 3S 5S", "Deal 1, trick 1: A trick has 4 cards, not 3"),
        ("7 pass 8", "7 pass 7", "Deal 1, the auction: Ann, 7: Bid more than 7"),
        ("8 pass", "8", "Deal 1, trumps: S is out of place: the auction is not finished"),
        ('call = "AD"', "", "Deal 1, trick 1: AS is out of place: a card is called next"),
        ("J43", "A43", "Deal 1, Bø’s hand: A♠ is dealt twice"),
        ("QT3", "QT", "Deal 1, Di’s hand: It has 12 cards, but each player gets 13"),
        ("dealer = 3", "", "Deal 1: Say who dealt"),
        ("dealer = 3", "dealer = 4", "Deal 1: 4 is no player: .* a seat from 0 to 3"),
        ("trumps =", "trump =", "Deal 1: 'trump' is not one of the keys"),
        ("format = 1", "format = 3\nnew = 1", "format 3, from a later version"),
        ("format = 1", "", "not a record of Lead"),
        ('"team"', "team", "Line 3 cannot be read: 'variant = team'"),
        ("target = 30", "target = 3000", "The target must be"),
        ("target = 30", 'bots = ["easy"]', "an entry for each player"),
        (
            "# each",
            "\n[[deals]]\nhands = []\n#",
            "Deal 1 is not finished: Cy has yet to play to trick 3",
        ),
        ('"AD"', '"AD', "Line 11 cannot be read"),
        ('"AD"', '"AD"\ncall = "AH"', "Line 12 cannot be read"),
        ('"AD"', '"AD"\nCall = "AH"', "Deal 1: A key is given twice"),
        ('"S"', "7", 'Deal 1: Write trumps like this: trumps = "S"'),
        ("hands =", "# hands =", "Deal 1: It needs a line like this: hands ="),
        ("target = 30", "deals = [{]]", "Line 4 cannot be read"),
        ("[[deals]]", "[deal]", "Line 6 is not a heading"),
        ("dealer = 3", 'dealer = "Ed"', "'Ed' is no player: give a name .Ann, Bø, Cy, Di."),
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
        (b"\x89PNG\r\n\x1a\n", "not a picture"),
        (b"format = 1\na = " + b"[" * 100_000, "Line 2 has more than 4 levels"),
        (b"format = 1\n" + b"a." * 100_000 + b"a = 1", "Line 2 cannot be read"),
        (b'format = 1\na = """\\\\"""\nb.b = 1\nc = """ """', "Line 3 cannot be read"),
        (b"format = 1\ntarget = " + b"9" * 100_000, "Line 2 cannot be read"),
        (b"format = 1\n" + b"a = 1\n" * 100_000, "more than a deal, or a record's heading"),
        (b'format = 1\na = "' + b"\\n" * 100_000 + b'"', "more than a deal"),
    ],
    ids=[
        "ansi",
        "large",
        "long",
        "picture",
        "nested",
        "dotted",
        "hidden",
        "number",
        "keys",
        "text",
    ],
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
