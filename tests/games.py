"""Deals and matches for tests to work on."""

import random

from hypothesis import strategies as st

import lead
from lead.rules.options import VARIANTS

ALL_RULES = [lead.Rules(players, variant) for variant in VARIANTS for players in (3, 4, 5, 6)]
HANDS = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
SURE_HANDS = ["AKQJT98.AKQ.AK.2", "76.JT9.QJT9.AKQJ", "54.876.8765.T987", "32.5432.432.6543"]
# With those, seat 0 has given up its one loser, and is last to play to the second trick.
BEFORE_A_CLAIM = "8 pass pass pass S AC 2C AC 7C 3C QD 5D 2D"

seeds = st.integers(0, 2**32)
lengths = st.integers(0, 72)


def rules_id(rules):
    return f"{rules.variant}-{rules.players}"


def example_deal(moves="", variant="team", hands=HANDS):
    """The deal of the docs' record, in which seat 0 opens."""
    deal = lead.Deal(lead.Rules(len(hands), variant), dealer=len(hands) - 1, hands=hands)
    for move in moves.split():
        deal.play(move)
    return deal


def play_randomly(deal, seed, length=72):
    """Up to so many moves. Bids stay low, so that auctions go round and some bids are made."""
    chance = random.Random(seed)
    while not deal.is_over and len(deal.history) < length:
        moves = deal.legal_moves
        deal.play(chance.choice(moves[:3] if deal.phase == "auction" else moves))
    return deal


def random_deal(rules, seed, length=72):
    return play_randomly(lead.Deal(rules, seed=seed), seed, length)


def play_with(bot, deal, length=72):
    while not deal.is_over and len(deal.history) < length:
        deal.play(bot.move(deal.view(deal.turn)))
    return deal


def replayed(deal, hands):
    """The same moves with other hands, or `None` if they are not legal with those."""
    twin = lead.Deal(deal.rules, deal.dealer, hands=hands)
    try:
        for move in deal.history:
            twin.play(move)
    except lead.IllegalMove:
        return None
    return twin


def with_hidden_cards_swapped(deal, seat, seed):
    """A deal that differs only in cards that a seat cannot see, found without the sampler."""
    chance = random.Random(seed)
    piles = [list(hand) for hand in (*deal.dealt, deal.leftovers)]
    played = {card for trick in (*deal.past_tricks, deal.trick) for card in trick}
    places = [
        (pile, index)
        for owner, pile in enumerate(piles)
        for index, card in enumerate(pile)
        if owner != seat and card not in played
    ]
    twin = deal.copy()
    for _ in range(20 if len(places) > 1 else 0):
        (a, i), (b, j) = chance.sample(places, 2)
        a[i], b[j] = b[j], a[i]
        if swapped := replayed(deal, piles[:-1]):
            twin = swapped
        else:
            a[i], b[j] = b[j], a[i]
    return twin
