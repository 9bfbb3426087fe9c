from pathlib import Path

import pytest

import lead
from lead.bots.simple import sensible_move
from lead.coach.open_cards import OpenCards, back_to_the_turn, solve_backwards
from lead.coach.open_cards_words import open_cards_words
from lead.rules.options import Variant

LOST_AT_TRICK_11 = Path(__file__).parent / "cases" / "lost-at-trick-11.toml"
NAMES = ["Ann", "Silver", "Copper", "Tin"]


@pytest.fixture
def lost():
    return lead.load(LOST_AT_TRICK_11).deals[0]


def solved(deal, limit, line=None):
    line = line or OpenCards.at_the_end(deal)
    return [line, *solve_backwards(deal, line, limit)][-1]


def played(rules, seed):
    deal = lead.Deal(rules, seed=seed)
    deal.play(str(rules.hand_size // 2))
    while not deal.is_over:
        deal.play(sensible_move(deal.view(deal.turn)))
    return deal


def test_the_last_of_several_turns_is_the_one_that_is_named(lost):
    line = solved(lost, 10**7)
    assert line.tricks == (9,) * 5 + (8,) * 8 + (9,) * 28 + (8,) * 12
    assert line.turn == back_to_the_turn(lost).turn
    assert open_cards_words(line, NAMES, reader=0) == (
        "The bid was lost at trick 11, when you played the ten of spades. "
        "Only A♦ could still have made it."
    )


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_value_is_the_solvers_own(players, variant):
    deal = played(lead.Rules(players, variant), 0)
    line, end = solved(deal, 100_000), len(deal.history) + 1
    assert len(line.tricks) + line.unknown == players * deal.rules.hand_size + 1
    assert len(line.tricks) > 20
    assert list(line.tricks) == [
        lead.solve(deal.before(index)) for index in range(end - len(line.tricks), end)
    ]


def test_only_the_bids_side_loses_it_and_only_the_others_hand_it_over():
    seen = set()
    for seed in range(60):
        deal = played(lead.Rules(6, "team"), seed)
        line = back_to_the_turn(deal)
        made, turn = deal.outcome.made, line.turn
        words = open_cards_words(line, "ABCDEF")
        seen.add((made, bool(turn)))
        if turn is None:
            assert {tricks >= deal.bid for tricks in line.tricks} == {made}
            assert ("beaten at any point" if made else "made at any point") in words
            continue
        assert (turn.seat in deal.outcome.side) != made
        assert ("handed over" if made else "lost") in words
        by_card = lead.solve_moves(deal.before(turn.index))
        assert {card for card in by_card if (by_card[card] >= deal.bid) != made} == {*turn.saving}
        assert turn.card in {*by_card} - {*turn.saving}
        assert turn.card in deal.past_tricks[turn.trick - 1]
    assert len(seen) == 4


def test_work_that_runs_out_claims_only_what_it_found_and_can_go_on(lost):
    short = solved(lost, 10)
    assert (short.turn, 40 < short.unknown < 52) == (None, True)
    trick = -(-short.unknown // 4) + 1
    assert open_cards_words(short, NAMES) == (
        f"From trick {trick} on, the bid could not be made. "
        "The play before that takes too long to solve."
    )
    assert solved(lost, 10**7, short) == solved(lost, 10**7)


def test_a_live_deal_is_refused(lost):
    with pytest.raises(ValueError, match="finished"):
        back_to_the_turn(lost.before(len(lost.history) - 1))
