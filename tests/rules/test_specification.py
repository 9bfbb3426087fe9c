import json
import random
from pathlib import Path

import pytest

import lead
from harness.needs import needed
from lead.rules.outcome import Outcome, match_winner
from tests.games import play_randomly

DEALS = [json.loads(line) for line in Path(__file__).with_name("deals.jsonl").open()]


@pytest.mark.parametrize("known", DEALS)
def test_known_deals_play_and_score_as_recorded(known):
    rules = lead.Rules(known["players"], known["variant"])
    deal = lead.Deal(rules, known["dealer"], hands=known["hands"])
    moves = zip(known["turns"], known["choices"], known["moves"].split(), strict=True)
    for turn, choices, move in moves:
        assert (deal.turn, len(deal.legal_moves)) == (turn, choices)
        assert deal.view(turn).legal_moves == deal.legal_moves
        assert not any(deal.points)
        deal.play(move)
    assert (deal.is_over, deal.turn, deal.legal_moves) == (True, None, ())
    assert (deal.bidder, deal.partner) == (known["bidder"], known["partner"])
    assert (list(deal.tricks), list(deal.points)) == (known["tricks"], known["points"])


@pytest.mark.parametrize(
    ("bid", "variant", "points"),
    [
        (4, "separate", (4, 3, 4, 1)),
        (4, "team", (4, 3, 4, 1)),
        (4, "original", (9, 3, 9, 1)),
        (8, "separate", (-8, 3, 4, 1)),
        (8, "team", (8, 3, 8, 1)),
        (8, "original", (9, 3, 9, 1)),
        (10, "separate", (-10, 3, 4, 1)),
        (10, "team", (-10, 3, -10, 1)),
        (10, "original", (-10, 3, -10, 1)),
    ],
)
def test_worked_scores(bid, variant, points):
    assert Outcome(lead.Rules(4, variant), 0, bid, 2, (5, 3, 4, 1)).points == points


@pytest.mark.parametrize(("variant", "scored"), [("separate", 3), ("team", 3), ("original", 4)])
def test_worked_score_with_the_called_card_left_over(variant, scored):
    outcome = Outcome(lead.Rules(5, variant), 0, 3, None, (4, 2, 2, 1, 1))
    assert outcome.points == (scored, 2, 2, 1, 1)


@pytest.mark.parametrize(
    ("scores", "winner"),
    [
        ((31, 33, 12, 9), 1),
        ((32, 32, 29, 9), None),
        ((25, 25, 29, 11), None),
        ((25, 25, 31, 11), 2),
        ((30, 30, 31, -4), 2),
        ((30, 29, 29, 29), 0),
    ],
)
def test_the_winner_is_alone_highest_at_the_target_in_any_seat_order(scores, winner):
    for shift in range(4):
        rotated = scores[-shift:] + scores[:-shift]
        expected = None if winner is None else (winner + shift) % 4
        assert match_winner(lead.Rules(), rotated) == expected


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ((0, 4, 2, (5, 3, 4, 2)), "add up to 14, but a deal has 13"),
        ((0, 14, 2, (5, 3, 4, 1)), "from 1 to 13, not 14"),
        ((0, 4, 0, (5, 3, 4, 1)), "their own partner"),
        ((0, 4, None, (5, 3, 4, 1)), "no card is left over"),
        ((4, 4, 2, (5, 3, 4, 1)), "bidder's seat"),
        ((0, 4, 2, (15, -2, 0, 0)), "from 0 to 13"),
    ],
)
def test_an_outcome_that_cannot_be_is_refused(deal, cause):
    with pytest.raises(ValueError, match=cause):
        Outcome(lead.Rules(), *deal)


def test_an_outcome_explains_each_score():
    assert Outcome(lead.Rules(4, "team"), 0, 10, 2, (5, 3, 4, 1)).explain("ABCD") == (
        "Bid 10, took 9 with C (5 + 4). Failed, so loses the bid: -10",
        "3 tricks, a point each: +3",
        "Partner in a bid of 10, took 9 with A (4 + 5). Failed, so loses the bid: -10",
        "1 trick, a point each: +1",
    )


@pytest.mark.parametrize("players", [3, 5, 6])
@pytest.mark.parametrize("variant", ["separate", "team"])
def test_legal_cards_and_trick_winners_agree_with_oh_hell(players, variant):
    # Oh Hell turns up a spare card for trumps, so only tables with leftovers match it whole.
    for seed in range(30):
        deal = lead.Deal(lead.Rules(players, variant), seed=seed)
        for move in ("1", *["pass"] * (players - 1), lead.Move.trumps(deal.leftovers[0].suit)):
            deal.play(move)
        deal.play(random.Random(seed).choice(deal.legal_moves))
        check_against_oh_hell(play_randomly(deal, seed), deal.rules.hand_size, deal.leftovers[0])


def test_four_players_agree_with_oh_hell_for_twelve_tricks():
    compared = 0
    for seed in range(60):
        deal = play_randomly(lead.Deal(seed=seed), seed)
        last = deal.past_tricks[-1]
        if spare := next((card for card in last if card.suit == deal.trumps.suit), None):
            check_against_oh_hell(deal, 12, spare, withheld=set(last))
            compared += 1
    assert compared > 20


def check_against_oh_hell(deal, tricks, spare, withheld=frozenset()):
    pyspiel, players = needed("pyspiel"), deal.rules.players
    game = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": tricks})
    theirs = game.new_initial_state()

    def action(card):
        return 4 * card.rank + OH_HELL_SUITS[card.suit]

    theirs.apply_action(tricks)
    theirs.apply_action((deal.bidder - 1) % players)
    hands = [[card for card in hand if card not in withheld] for hand in deal.dealt]
    for cards in zip(*hands, strict=True):
        for card in cards:
            theirs.apply_action(action(card))
    theirs.apply_action(action(spare))
    for _ in range(players):
        theirs.apply_action(theirs.legal_actions()[0])

    start = len(deal.auction) + 2
    for index in range(start, start + players * tricks):
        ours = deal.before(index)
        legal = set(ours.legal_moves) - withheld
        assert theirs.current_player() == ours.turn
        assert set(theirs.legal_actions()) == set(map(action, legal))
        theirs.apply_action(action(deal.history[index]))
    assert theirs.is_terminal()


OH_HELL_SUITS = {
    lead.Suit.CLUBS: 0,
    lead.Suit.DIAMONDS: 1,
    lead.Suit.SPADES: 2,
    lead.Suit.HEARTS: 3,
}
