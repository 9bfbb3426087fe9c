"""The end of a deal without the tedium: claimed tricks, and cards that play themselves."""

from lead.coach.claims import is_last_trick
from lead.rules.deal import Deal
from lead.tables.game import Game
from lead.tables.messages import ClaimedTricks


def claimed_tricks(game: Game) -> ClaimedTricks | None:
    """A claim ends its deal, so these cards are no secret."""
    deal, index = game.deal, game.claimed_from
    if deal is None or index is None:
        return None
    seat = deal.movers[index]
    plays = zip(deal.movers[index:], deal.history[index:], strict=True)
    hand = sorted((card for mover, card in plays if mover == seat), reverse=True)
    return ClaimedTricks(seat, list(map(str, hand)))


def before_the_last_trick(deal: Deal) -> Deal:
    """What an undo counts back from: a last card that was taken back would only fall again."""
    return deal.before(len(deal.history) - len(deal.trick)) if is_last_trick(deal) else deal


def seats_forced_to_play(game: Game, card: str) -> set[int]:
    """Who has played a card for want of another, in this deal or to end the one before it."""
    seats = set()
    for deal in game.match.deals[-2:]:
        first = 0 if deal is game.deal else len(deal.history) - game.rules.players
        for index, move in list(enumerate(deal.history))[first:]:
            if move.is_card and str(move) == card and len(deal.before(index).legal_moves) == 1:
                seats.add(deal.movers[index])
    return seats
