"""What the guide says now: its lessons, and a line on what to do."""

from collections.abc import Sequence

from lead.coach.counting import CardCount
from lead.phrases import Phrase, _
from lead.rules.moves import Move
from lead.rules.options import Phase, Variant
from lead.rules.view import View
from lead.tables.game import Game
from lead.tables.guide.lessons import lessons_at_the_end, lessons_on_turn
from lead.tables.guide.messages import Guide
from lead.tables.guide.script import LEARNER, suggested_move


def guide_for(game: Game, seat: int | None, *, may_move: bool) -> Guide | None:
    """Lessons come only while the table waits for the learner, so that there is time to read."""
    deal = game.deal
    if not game.is_guiding or seat != LEARNER or deal is None:
        return None
    view, names = deal.view(seat), game.names
    if deal.outcome:
        lessons = list(lessons_at_the_end(view, deal.outcome, names))
        return Guide(lessons, _("You have played a whole deal of Lead."), None)
    if game.seats[LEARNER].bot:
        return Guide([], _("A bot is playing for you. The score comes next."), None)
    if not (may_move and view.legal_moves):
        return Guide([], _while_waiting(view, names), None)
    move = suggested_move(view)
    return Guide(list(lessons_on_turn(view, names)), _advice(view, move), str(move))


def _while_waiting(view: View, names: Sequence[str]) -> Phrase:
    if view.phase is Phase.AUCTION and view.seat not in view.movers:
        return _("These are your cards. The others bid first.")
    if view.phase is Phase.AUCTION and view.bidder == view.seat:
        return _("Will anyone bid higher?")
    if view.bidder is None or view.phase is not Phase.PLAY:
        return _("You passed. To be the bidder after all, use Undo.")
    if view.bidder == view.seat:
        return _("Your bid is {bid}. Each seat shows its tricks so far.", bid=view.bid)
    name = names[view.bidder]
    return _("{name} bid {bid}. Each seat shows its tricks so far.", name=name, bid=view.bid)


def _advice(view: View, move: Move) -> Phrase:
    if view.phase is Phase.AUCTION:
        return _("Bid {bid} to become the bidder.", bid=move.tricks)
    if view.phase is Phase.TRUMPS:
        return _("Name {suit}, your longest suit.", suit=move.words)
    if view.phase is Phase.CALL and view.rules.variant is Variant.SEPARATE:
        return _("Call {card}. No score depends on it.", card=move.as_object)
    if view.phase is Phase.CALL:
        return _("Call {card}, the best trump that you lack.", card=move.as_object)
    if len(view.legal_moves) == 1:
        return _("Play {card}, the only card that you may.", card=move.as_object)
    count = CardCount(view)
    words = _following(count, move) if count.trick else _leading(count, move)
    return words.format(card=move.as_object)


def _leading(count: CardCount, card: Move) -> Phrase:
    if count.held(count.trumps)[-1:] == [card]:
        return _("Lead {card}, your highest trump.")
    if count.is_master(card):
        return _("Lead {card}: nobody has a higher one.")
    return _("Give up a low card: lead {card}.")


def _following(count: CardCount, card: Move) -> Phrase:
    if count.trick.winner == count.ally and not count.is_winning(card):
        return _("Your partner is winning this one, so play {card}.")
    if not count.is_winning(card):
        return _("You cannot win this one, so play {card}.")
    if card.suit != count.trick[0].suit:
        return _("Play {card} to trump it.")
    return _("Play {card} to try to take it.")
