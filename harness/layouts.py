"""Claims settled the slow way: by every layout of the unseen cards, and every way to play it."""

import itertools
import random
from collections import Counter

import lead
from lead.bots.simple import sensible_move
from lead.coach.claims import winning_order


def ending(rules, tricks, seed):
    """The deal at each turn of the trick with which the last `tricks` begin.

    Half of the cards are played at random, which shows voids early and leaves odd hands.
    """
    deal, chance = lead.Deal(rules, seed=seed), random.Random(seed)
    while sum(deal.tricks) <= rules.hand_size - tricks:
        if sum(deal.tricks) == rules.hand_size - tricks:
            yield deal.copy()
        is_wild = deal.phase is lead.Phase.PLAY and chance.random() < 0.5
        deal.play(
            chance.choice(deal.legal_moves) if is_wild else sensible_move(deal.view(deal.turn))
        )


def layouts(view):
    """Every deal that would have given this view. The rules alone say which those are.

    Unseen cards are alike if none of the seat's own, or of the trick's, ranks between them.
    Layouts that differ only by exchanging such cards are given once.
    """
    seats, size = range(view.rules.players), view.rules.hand_size
    plays = [play for trick in (*view.past_tricks, view.trick) for play in trick.plays]
    shown = [[card for mover, card in plays if mover == seat] for seat in seats]
    shown[view.seat] = list(view.dealt)

    def kind(card):
        return (
            card.suit,
            card == view.called,
            sum(card > other for other in (*view.hand, *view.trick)),
        )

    def filled(hands, unseen):
        if (seat := len(hands)) == len(seats):
            yield hands
            return
        voids = view.voids[seat]
        possible = [card for card in unseen if card.suit not in voids]
        choices = itertools.combinations(possible, size - len(shown[seat]))
        for held in {tuple(sorted(map(kinds.get, cards))): cards for cards in choices}.values():
            yield from filled([*hands, [*shown[seat], *held]], [c for c in unseen if c not in held])

    seen = set(itertools.chain(*shown))
    kinds = {card: kind(card) for card in map(lead.Move, range(52)) if card not in seen}
    for hands in filled([], list(kinds)):
        deal = lead.Deal(view.rules, view.dealer, hands=hands)
        try:
            for move in view.history:
                deal.play(move)
        except lead.IllegalMove:
            continue
        yield deal


def takes_all(deal, seat, cards=()):
    """Whether a seat takes every trick against any play: with these cards first, then its best."""
    if deal.is_over:
        return True
    is_own = deal.turn == seat

    def goes_well(card):
        after = deal.copy()
        after.play(card)
        is_lost = sum(after.tricks) - after.tricks[seat] > sum(deal.tricks) - deal.tricks[seat]
        return not is_lost and takes_all(after, seat, cards[1:] if is_own else cards)

    if is_own:
        return any(map(goes_well, cards[:1] or deal.legal_moves))
    return all(map(goes_well, deal.legal_moves))


def verdict(view, order, most_layouts):
    """On the `order` in which a seat claims, which is empty if it does not.

    A claim counts as missed if some card would take all even with the others' hands then shown.
    """
    plans = [order] if order else [(card,) for card in view.legal_moves]
    for count, layout in enumerate(layouts(view)):
        if count == most_layouts:
            return "too many layouts"
        plans = [cards for cards in plans if takes_all(layout, view.seat, cards)]
        if not plans:
            return "unsound" if order else "rightly not offered"
    return "missed" if not order else "rightly offered"


def verdicts(rules, tricks, deals, most_layouts):
    views = (deal.view(deal.turn) for seed in range(deals) for deal in ending(rules, tricks, seed))
    return Counter(verdict(view, winning_order(view), most_layouts) for view in views)
