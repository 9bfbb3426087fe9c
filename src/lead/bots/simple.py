"""Bots that need no search and no weights."""

from lead.bots.base import SeededBot, choices_of
from lead.rules.chance import Generator
from lead.rules.moves import PASS, SUITS, Move
from lead.rules.options import Phase, Variant
from lead.rules.view import View


class Random(SeededBot):
    """Any legal move."""

    def _choose(self, view: View, generator: Generator) -> Move:
        moves = view.legal_moves
        return moves[int(generator.counter) % len(moves)]


class Timid(Random):
    """Bids only when it must, bids 1, and plays at random."""

    def _choose(self, view: View, generator: Generator) -> Move:
        if view.phase is Phase.AUCTION:
            return view.legal_moves[0]
        return super()._choose(view, generator)


def sensible_move(view: View) -> Move:
    """A move by rules of thumb, for when a bot has failed: it bids no more than it must."""
    moves = choices_of(view)
    if view.phase is Phase.AUCTION:
        return PASS if PASS in moves else moves[0]
    if view.trumps is None:
        longest = max(SUITS, key=lambda suit: sum(8 + c.rank for c in view.hand if c.suit == suit))
        return Move.trumps(longest)
    trumps = view.trumps.suit
    if view.phase is Phase.CALL:
        return max(moves, key=lambda card: (card.suit == trumps, card.rank))
    trick = view.trick
    if not trick:
        return max(moves, key=lambda card: card.rank)
    best = dict(trick.plays)[trick.winner or 0]
    cheapest_first = sorted(moves, key=lambda card: (card.suit == trumps, card.rank))
    side = {view.bidder, view.partner}
    if view.rules.variant is not Variant.SEPARATE and {view.seat, trick.winner} == side:
        return cheapest_first[0]
    higher = (card for card in cheapest_first if card.suit == best.suit and card > best)
    ruffs = (card for card in cheapest_first if card.suit == trumps != best.suit)
    return next(higher, None) or next(ruffs, cheapest_first[0])
