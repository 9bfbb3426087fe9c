"""The guided deal's cards, and the rules of thumb by which it is played.

Nothing here uses the trained bots, so that new weights cannot change the lesson.
"""

from lead.bots.simple import sensible_move
from lead.coach.counting import CardCount
from lead.rules.moves import Move
from lead.rules.options import Phase, Rules, Variant
from lead.rules.view import View
from lead.tables.game import Game

LEARNER = 0
DEALER = 1
# The learner's spades lack only the ace, which falls at once because its holder has no other.
# That partner then leads diamonds twice: the learner must follow the first, and can trump the next.
HANDS = ("KQJ97.AK4.5.A863", "853.Q86.863.QT74", "A.T7532.AJ974.52", "T642.J9.KQT2.KJ9")
# Two bots bid before the learner, whose lowest bid is then this. The hand makes two more.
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
    if view.phase is not Phase.PLAY:
        return sensible_move(view)
    count = CardCount(view)
    return _following(count) if count.trick else _leading(count)


def _leading(count: CardCount) -> Move:
    """The bidder draws trumps. Then masters are cashed, and then a long suit is led low."""
    view, trumps = count.view, count.held(count.trumps)
    if trumps and view.seat == view.bidder:
        top = trumps[-1]
        if not view.past_tricks or (count.out(count.trumps) and count.is_master(top)):
            return top
    cards = [card for card in view.hand if card.suit != count.trumps] or trumps
    if masters := [card for card in cards if count.is_master(card)]:
        return max(masters, key=lambda card: card.rank)
    return min(cards, key=lambda card: (-len(count.held(card.suit)), card.rank))


def _following(count: CardCount) -> Move:
    """A trick that is worth trying for is worth a master, if others are still to play."""
    cheapest = sensible_move(count.view)
    if not (count.still_to_play and count.is_winning(cheapest)):
        return cheapest
    following = (card for card in count.view.legal_moves if card.suit == count.trick[0].suit)
    masters = (card for card in following if count.is_master(card) and count.is_winning(card))
    return next(masters, cheapest)
