import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lead
from lead.rules.moves import MOVES
from lead.rules.notation import read_bids, read_cards, read_hand, read_move, write_hand, write_moves


def test_every_move_has_its_fixed_number_and_text():
    texts = {0: "2C", 13: "2D", 34: "TH", 51: "AS", 52: "C", 55: "S", 56: "pass", 63: "7", 73: "17"}
    assert {number: str(lead.Move(number)) for number in texts} == texts
    for move in MOVES:
        assert lead.Move.parse(str(move)) is lead.Move.parse(move.words.upper()) is move


@pytest.mark.parametrize(
    "typed",
    ["th", "10H", "10h", "H10", "hT", " 10 h ,", "10♥", "♥10", "10♥\ufe0f", "10❤\ufe0f", "♡T",
     "ten of hearts", "10 Hearts", "heart 10", "１０Ｈ", "\u200e10\u00a0H", "10-H", "play 10h."],
)  # fmt: skip
def test_a_card_is_read_as_people_type_it(typed):
    assert str(read_move(typed)) == "TH"


@pytest.mark.parametrize(
    ("typed", "move"),
    [("PASS ", "pass"), ("p", "pass"), ("bid 12", "12"), ("♠\ufe0f", "S"), ("Clubs", "C")],
)
def test_bids_and_suits_are_read_as_people_type_them(typed, move):
    assert str(read_move(typed)) == move


@pytest.mark.parametrize(
    "typed", ["", "0", "18", "-3", "1H", "11S", "A", "AS KS", "7.5", "٣x", "x" * 2000]
)
def test_text_that_is_no_move_is_refused(typed):
    with pytest.raises(lead.UnreadableMove, match="Cannot read"):
        read_move(typed)


@pytest.mark.parametrize(
    "typed",
    ["AK102..j3.q", "a k 10 2 . - . J,3 . Q", "♠AKT2 ♥- ♦J3 ♣Q", "AS KS 10S 2S JD 3D QC",
     "spades: A K 10 2; diamonds: J 3; clubs: Q", "SA SK ST S2 DJ D3 CQ", "AKT2.—.J3.Q"],
)  # fmt: skip
def test_a_hand_is_read_as_people_type_it(typed):
    assert write_hand(read_hand(typed)) == "AKT2..J3.Q"


@pytest.mark.parametrize("typed", ["AKT2.J3.Q", "AK1.2.3.4", "AS K", "A.K.Q.J.T", "AKx.2.3.4"])
def test_text_that_is_no_hand_is_refused(typed):
    with pytest.raises(lead.UnreadableMove, match="a hand is"):
        read_hand(typed)


def test_rows_of_cards_and_bids_are_read_as_people_type_them():
    assert write_moves(read_cards("as,3♠  S10 , six of spades")) == "AS 3S TS 6S"
    assert write_moves(read_bids("6, Pass,12 p")) == "6 pass 12 pass"
    with pytest.raises(lead.UnreadableMove, match="a rank and a suit"):
        read_cards("AS 3 5S")


@settings(max_examples=300)
@given(st.text() | st.text("AKQJT0123456789SHDC♠♥ .,-pas"))
def test_any_text_is_read_or_refused_plainly(text):
    for read in (read_move, read_cards, read_bids, read_hand):
        try:
            moves = read(text)
        except lead.UnreadableMove as error:
            outcome = str(error).startswith("Cannot read") and str(error).isprintable()
        else:
            outcome = moves in MOVES or set(moves) <= set(MOVES)
        assert outcome
