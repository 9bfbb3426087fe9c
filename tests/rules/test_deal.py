import pickle
from collections import Counter

import numpy as np
import pytest

import lead
from tests.games import HANDS, example_deal, play_randomly, random_deal

WON = "6 pass pass pass"


@pytest.mark.parametrize(
    ("variant", "moves", "move", "words"),
    [
        ("team", "", "pass", "You open the auction, so you must bid at least 1"),
        ("team", "6", "6", "Bid more than 6, or pass"),
        ("team", "6", "14", "There are only 13 tricks, so you cannot bid 14"),
        ("team", "6", "AS", "It is time to bid or pass, and that is a card, the ace of spades"),
        ("team", "6", 7, "the nine of clubs .9C. .move number 7 is 9C"),
        ("team", WON, "7", "It is time to name trumps, and that is a bid of 7"),
        ("team", f"{WON} S", "AS", "You hold the ace of spades"),
        ("team", f"{WON} S AD", "AH", "You do not hold the ace of hearts"),
        ("team", f"{WON} S AD JH", "3S", "You must follow hearts"),
        ("original", f"{WON} S", "AD", "You must call a trump, one of the spades"),
        ("original", f"{WON} S JS", "JH", "You must lead a trump"),
        ("original", f"{WON} S JS AS", "3S", "You must play the called card, the jack of spades"),
    ],
)
def test_an_illegal_move_says_why(variant, moves, move, words):
    with pytest.raises(lead.IllegalMove, match=words):
        example_deal(moves, variant).play(move)


def test_original_trumps_must_be_held():
    suit = "AKQJT98765432"
    hands = [f"{suit}...", f".{suit}..", f"..{suit}.", f"...{suit}"]
    with pytest.raises(lead.IllegalMove, match="you have no hearts"):
        example_deal("13 H", "original", hands)


def test_no_move_follows_the_last():
    with pytest.raises(lead.IllegalMove, match="The deal is over"):
        play_randomly(example_deal(), 0).play("AS")


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: lead.Rules(7), ValueError, "from 3 to 6, not 7"),
        (lambda: lead.Rules(4.0), TypeError, "whole number"),
        (lambda: lead.Rules(target=0), ValueError, "from 1 to 1,000"),
        (lambda: lead.Rules(target=True), TypeError, "whole number"),
        (lambda: lead.Rules(variant="bridge"), ValueError, "separate, team or original"),
        (lambda: lead.Deal(4), TypeError, "Expected Rules"),
        (lambda: lead.Deal(dealer=4), ValueError, "The dealer"),
        (lambda: lead.Deal(seed="x"), TypeError, "A seed"),
        (lambda: lead.Deal(hands=HANDS[:3]), ValueError, "need 4 hands, not 3"),
        (lambda: lead.Deal(hands=[HANDS[1], *HANDS[1:]]), ValueError, "dealt twice"),
        (lambda: lead.Deal(hands=["A...", *HANDS[1:]]), ValueError, "gets 13"),
        (lambda: lead.Deal().play(74), ValueError, "from 0 to 73"),
        (lambda: lead.Deal().play(-1), ValueError, "from 0 to 73"),
        (lambda: lead.Deal().play(2**70), ValueError, "from 0 to 73"),
        (lambda: lead.Deal().play(None), TypeError, "A move is"),
        (lambda: lead.Deal().play(57.0), TypeError, "A move is"),
        (lambda: lead.Deal().view(-1), ValueError, "A seat"),
        (lambda: lead.Deal().undo(), lead.IllegalMove, "no move to take back"),
        (lambda: lead.Match(names=["A", "B"]), ValueError, "need 4 names"),
        (lambda: lead.Match(names=["A", "B", "C", "\x1b[2J"]), ValueError, "control"),
        (lambda: lead.Match(names=["A", "B", "C", "\u200b \u3164"]), ValueError, "empty"),
        (lambda: lead.simulate(lead.Rules(), -1), ValueError, "number of deals"),
    ],
)
def test_bad_arguments_are_refused(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_a_move_is_taken_as_itself_its_text_or_its_number():
    deal = example_deal()
    for move in (lead.Move.bid(1), "2", 59, np.int8(60)):
        deal.play(move)
    assert [str(move) for move in deal.history] == ["1", "2", "3", "4"]


def test_a_view_is_ready_to_use_and_cannot_change():
    view = example_deal(f"{WON} S AD AS 3S 5S 6S KS 4S 9S 8S QS JS TS 2D 8D 7D").view(2)
    assert (view.phase, view.turn, view.bidder, view.bid) == (lead.Phase.PLAY, 2, 0, 6)
    assert (str(view.trumps), str(view.called), view.partner) == ("S", "AD", 2)
    assert (list(map(str, view.trick)), view.trick.seats, view.trick.winner) == (
        ["8D", "7D"],
        (0, 1),
        0,
    )
    assert list(map(str, view.legal_moves)) == ["3D", "KD", "AD"]
    assert view.voids == (set(), set(), set(), {lead.Suit.SPADES})
    assert (view.tricks, view.scores) == ((3, 0, 0, 0), None)
    assert pickle.loads(pickle.dumps(view)) == view
    assert pickle.loads(pickle.dumps(view.trick)).seats == (0, 1)
    with pytest.raises(AttributeError):
        view.seat = 0


def test_reprs_read_well():
    deal = example_deal(f"{WON} S")
    assert repr(deal) == "<Deal of team for 4: call, seat 0 to move, bid 6 by seat 0, trumps S>"
    assert repr(deal.view(1)).startswith("<View of seat 1 with J43.AK92.Q7.KJ98: call")
    assert repr(deal.rules) == "Rules(players=4, variant='team', target=30)"


def test_every_card_and_the_deal_fall_to_every_seat_evenly():
    deals = [lead.Deal(lead.Rules(5), seed=seed) for seed in range(3000)]
    held = Counter((seat, card) for d in deals for seat in range(5) for card in d.dealt[seat])
    expected = 3000 * 10 / 52
    assert len(held) == 5 * 52
    assert all(abs(times - expected) < 5 * expected**0.5 for times in held.values())
    assert all(500 < times < 700 for times in Counter(deal.dealer for deal in deals).values())


def test_a_seed_repeats_and_no_seed_does_not():
    assert lead.Deal(seed=7).dealt == lead.Deal(seed=np.int64(7)).dealt != lead.Deal(seed=8).dealt
    assert lead.Deal().dealt != lead.Deal().dealt


def test_a_match_rotates_the_deal_carries_scores_and_ends():
    match = lead.Match(lead.Rules(3, target=20), seed=1)
    assert (match.deals, match.scores) == ((), (0, 0, 0))
    while not match.is_over:
        before = match.scores
        deal = match.next_deal()
        with pytest.raises(lead.IllegalMove, match="not finished"):
            match.next_deal()
        assert deal.view(None).scores == before
        play_randomly(deal, len(match.deals))
    first = match.deals[0].dealer
    assert [d.dealer for d in match.deals] == [(first + n) % 3 for n in range(len(match.deals))]
    assert match.scores == tuple(np.sum([deal.points for deal in match.deals], axis=0))
    assert match.scores[match.winner] == max(match.scores) >= 20
    with pytest.raises(lead.IllegalMove, match="has won"):
        match.next_deal()
    with pytest.raises(lead.IllegalMove, match="next deal has begun"):
        match.deals[0].undo()
    match.deals[-1].undo()
    assert (match.winner, match.scores) == (None, before)


def test_a_seats_undo_point_is_before_its_last_move():
    deal = example_deal("6 pass 7 pass 8")
    assert [deal.undo_point(seat) for seat in range(4)] == [4, 1, 2, 3]
    assert example_deal("6").undo_point(1) is None


def test_the_scores_after_a_deal_add_its_points():
    deal = random_deal(lead.Rules(), 1)
    assert deal.scores_after == deal.points
    deal.scores = (10, 10, 10, 10)
    assert deal.scores_after == tuple(10 + points for points in deal.points)
