import itertools
import random

import pytest

import lead
from harness.needs import needed
from lead.rules.notation import write_hand
from lead.solver import findings
from tests.games import ALL_RULES, play_randomly, play_with, random_deal, rules_id

# The most cards that a plain search can be asked about, by the number of players.
ENDING = {3: 15, 4: 16, 5: 15, 6: 18}


def side_of(deal):
    return {deal.bidder} if deal.rules.variant == "separate" else {deal.bidder, deal.partner}


def minimax(deal, known):
    """Tries every legal card, and knows nothing of ranks, suits or bounds."""
    if deal.is_over:
        return deal.outcome.counted
    state = deal.state()
    key = state.gone, state.turn, bytes(state.tricks)
    key += (state.suit_led, state.best_card) if state.trick_size else ()
    if key not in known:
        choose = max if deal.turn in side_of(deal) else min
        known[key] = choose(minimax(after(deal, card), known) for card in deal.legal_moves)
    return known[key]


def after(deal, card):
    deal = deal.copy()
    deal.play(card)
    return deal


def called_deal(rules, seed):
    deal, bot = lead.Deal(rules, seed=seed), lead.bot("medium")
    while deal.phase != "play":
        deal.play(bot.move(deal.view(deal.turn)))
    return deal


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_endings_agree_with_a_plain_minimax(rules):
    for seed in range(24):
        whole = random_deal(rules, seed)
        if seed % 2:
            whole = play_with(lead.bot("easy", seed), lead.Deal(rules, seed=seed))
        deal = whole.before(len(whole.history) - ENDING[rules.players] + seed // 4)
        known = {}
        assert lead.solve(deal) == minimax(deal, known)
        each = {card: minimax(after(deal, card), known) for card in deal.legal_moves}
        assert lead.solve_moves(deal) == each


def by_dds(deal):
    """The tricks that count for the bid after each legal card."""
    bridge = needed("endplay.types")
    between = deal.before(len(deal.history) - len(deal.trick))
    board = bridge.Deal("N:" + " ".join(map(write_hand, between.hands)))
    board.first, board.trump = bridge.Player(between.turn), bridge.Denom.find(str(deal.trumps))
    for card in deal.trick:
        board.play(str(card)[::-1])
    taken = sum(deal.tricks[seat] for seat in side_of(deal))
    left = 13 - len(deal.past_tricks)
    return {
        lead.Move.parse(card.suit.name[0] + card.rank.abbr): (
            taken + (tricks if deal.turn in side_of(deal) else left - tricks)
        )
        for card, tricks in needed("endplay.dds").solve_board(board)
    }


def test_whole_deals_agree_with_dds():
    needed("endplay")
    rules = lead.Rules(4, "team")
    deals = (
        called_deal(rules, seed) if seed % 2 else random_deal(rules, seed) for seed in range(1000)
    )
    opposite = (deal for deal in deals if deal.partner == (deal.bidder + 2) % 4)
    for seed, deal in enumerate(itertools.islice(opposite, 40)):
        deal = deal.before(len(deal.auction) + 2)
        assert lead.solve(deal) == max(by_dds(deal).values())
        play_randomly(deal, seed, len(deal.history) + seed % 20)
        assert lead.solve_moves(deal) == by_dds(deal)


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_whole_deal_is_worth_what_its_best_card_is_at_every_turn(rules):
    """Each position is solved afresh, so a false finding would show as a disagreement."""
    deal, chance = called_deal(rules, seed=1), random.Random(1)
    play_randomly(deal, 1, len(deal.history) + (6 if rules.players == 3 else 0))
    worth = lead.solve(deal)
    while not deal.is_over:
        each = lead.solve_moves(deal)
        assert worth == (max if deal.turn in side_of(deal) else min)(each.values())
        deal.play(card := chance.choice(deal.legal_moves))
        assert (worth := lead.solve(deal)) == each[card]
    assert worth == deal.outcome.counted


def test_the_called_card_is_forced_on_the_first_trick_of_original():
    """The ace draws the called king, which would otherwise take a trick for the side."""
    hands = ["A.5432.5432.5432", "QJT98765.6.76.76", "K2.T987.T98.JT98", "43.AKQJ.AKQJ.AKQ"]
    worth = {}
    for variant in "team", "original":
        deal = lead.Deal(lead.Rules(4, variant), dealer=3, hands=hands)
        for move in ["1", "pass", "pass", "pass", "S", "KS"]:
            deal.play(move)
        worth[variant] = lead.solve_moves(deal)[lead.Move.parse("AS")]
    assert worth == {"team": 2, "original": 1}


def test_a_full_memory_changes_no_answer(monkeypatch):
    deals = [called_deal(rules, seed=2) for rules in ALL_RULES]
    deals = [play_randomly(deal, 2, len(deal.history) + 15) for deal in deals]
    roomy = list(map(lead.solve_moves, deals))
    monkeypatch.setattr(findings, "MOST_LISTS", 256)
    assert list(map(lead.solve_moves, deals)) == roomy
