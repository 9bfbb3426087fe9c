"""What the guide says now: its lessons, and a line on what to do."""

from lead.rules.deal import Deal
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.view import View
from lead.tables.game import Game
from lead.tables.guide.lessons import lessons_at_the_end, lessons_on_turn
from lead.tables.guide.script import LEARNER, suggested_move
from lead.tables.messages import Guide


def guide_for(game: Game, seat: int | None, *, may_move: bool) -> Guide | None:
    """Lessons come only while the table waits for the learner, so that there is time to read."""
    deal = game.deal
    if not game.is_guiding or seat != LEARNER or deal is None:
        return None
    view = deal.view(seat)
    names = ["you" if number == seat else name for number, name in enumerate(game.names)]
    if deal.is_over:
        return _at_the_end(deal, view, names)
    if game.seats[LEARNER].bot:
        return Guide([], "A bot is playing for you. The score comes next.", None)
    if not (may_move and view.legal_moves):
        return Guide([], _while_waiting(view, names), None)
    move = suggested_move(view)
    return Guide(list(lessons_on_turn(view, names)), _advice(view, move), str(move))


def _at_the_end(deal: Deal, view: View, names: list[str]) -> Guide:
    assert deal.outcome is not None
    lessons = list(lessons_at_the_end(view, deal.outcome, names))
    return Guide(lessons, "You have played a whole deal of Lead.", None)


def _while_waiting(view: View, names: list[str]) -> str:
    if view.phase is Phase.AUCTION and view.seat not in view.movers:
        return "These are your cards. The others bid first."
    if view.phase is Phase.AUCTION and view.bidder == view.seat:
        return "Will anyone bid higher?"
    if view.bidder is None or view.phase is not Phase.PLAY:
        return "You passed. To be the bidder after all, use Undo."
    if view.bidder == view.seat:
        return f"Your bid is {view.bid}. Each seat shows its tricks so far."
    return f"{names[view.bidder]} bid {view.bid}. Each seat shows its tricks so far."


def _advice(view: View, move: Move) -> str:
    if view.phase is Phase.AUCTION:
        return f"Bid {move} to become the bidder."
    if view.phase is Phase.TRUMPS:
        return f"Name {move.words}, your longest suit."
    if view.phase is Phase.CALL:
        return f"Call the {move.words}, the best trump that you lack."
    if len(view.legal_moves) == 1:
        return f"The {move.words} is the only card that you may play."
    if not view.trick:
        return f"Lead your highest {'card' if view.past_tricks else 'trump'}: the {move.words}."
    if _would_be_winning(view, move):
        verb = "Trump" if move.suit != view.trick[0].suit else "Try to take"
        return f"{verb} it with the {move.words}."
    return f"Let this one go, and play low: the {move.words}."


def _would_be_winning(view: View, card: Move) -> bool:
    history = bytes([*view.history, card])
    after = View(view.rules, None, view.dealer, 0, history, view.scores)
    return (after.trick or after.past_tricks[-1]).winner == view.seat
