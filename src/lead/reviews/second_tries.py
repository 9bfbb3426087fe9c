"""New tables for deals that have been played before. The old deal is only ever read."""

from lead.reviews.finished import FinishedDeals
from lead.rules.deal import Deal
from lead.rules.names import is_same_name
from lead.tables.game import Game, Practice, Seat


def second_try(
    played: FinishedDeals, deal: Deal, given: int, seat: int, own: Seat, origin: str
) -> Game:
    """`own` takes over a seat after the first `given` moves, at the match's scores of then."""
    assert deal.scores is not None
    practice = Practice("retry", origin, deal.scores, given, deal.points[seat])
    seats = [
        Seat() if is_same_name(name, own.name) else Seat(name, bot=played.level)
        for name in played.names
    ]
    seats[seat] = own
    return practice_game(deal, seats, played.level, practice)


def practice_game(deal: Deal, seats: list[Seat], level: str, practice: Practice) -> Game:
    """The same cards and dealer. Bots take the empty seats."""
    (player,) = (seat.owner for seat in seats if seat.owner)
    game = Game.open(deal.rules, level, player, "")
    game.seats, game.practice = seats, practice
    again = game.start(deal.dealt, deal.dealer)
    again.scores = practice.scores
    for move in deal.history[: practice.given]:
        again.play(move)
    return game
