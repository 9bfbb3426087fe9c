"""The guided deal's cards, and the rules of thumb by which it is played.

Nothing here uses the trained bots, so that new weights cannot change the lesson.
"""

from lead.bots.simple import sensible_move
from lead.rules.moves import Move
from lead.rules.options import Phase, Rules, Variant
from lead.rules.view import View
from lead.tables.game import Game

LEARNER = 0
DEALER = 1
# The learner's spades lack only the ace, which falls at once because its holder has no other.
# That partner then leads diamonds twice: the learner must follow the first, and can trump the next.
HANDS = ("KQJ97.AK4.5.A863", "853.Q86.863.QT74", "A.T7532.AJ974.52", "T642.J9.KQT2.KJ9")
# Two bots bid before the learner, whose lowest bid is then this: one that the hand can make.
WINNING_BID = {Variant.SEPARATE: 5, Variant.TEAM: 7, Variant.ORIGINAL: 7}
BOTS_AFTERWARDS = "easy"


def guided_game(variant: Variant, player: str, name: str) -> Game:
    game = Game.open(Rules(len(HANDS), variant), BOTS_AFTERWARDS, player, name)
    game.guided = True
    game.seats[LEARNER].mark("hints")
    game.start(HANDS, DEALER)
    return game


def opponents_move(view: View) -> Move:
    """Any bid of the learner's wins the auction."""
    if view.phase is Phase.AUCTION and len(view.auction) < 2:
        return Move.bid(WINNING_BID[view.rules.variant] - 2 + len(view.auction))
    return sensible_move(view)


def suggested_move(view: View) -> Move:
    if view.phase is Phase.AUCTION:
        return next(move for move in view.legal_moves if move.is_bid)
    if view.phase is Phase.PLAY and view.seat == view.bidder and not view.past_tricks:
        assert view.trumps is not None
        trumps = [card for card in view.legal_moves if card.suit == view.trumps.suit]
        return max(trumps or view.legal_moves, key=lambda card: card.rank)
    return sensible_move(view)
