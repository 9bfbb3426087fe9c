"""The finished deals of a table, of a record or of a sent deal, and tables to play one again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from lead.bots import DEFAULT_LEVEL, LEVELS
from lead.phrases import _
from lead.rules.deal import Deal
from lead.rules.match import Match
from lead.rules.options import Rules
from lead.tables.chat import unnamed
from lead.tables.game import Game, Practice, Seat
from lead.tables.messages import Assistance


@dataclass(frozen=True)
class FinishedDeals:
    """It never holds a live deal, so nothing that is made from it can give one away.

    A name is empty for somebody who gave none. `bot_seats` has, for each deal, the seats in which
    a bot moved, and `bots` are the seats that were a bot's own. `owners` are the seats of the
    people who played. `is_match` is false for a deal that was played on its own.
    """

    rules: Rules
    names: Sequence[str]
    deals: Sequence[Deal]
    level: str
    bot_seats: Sequence[Sequence[int]]
    bots: Sequence[int] = ()
    owners: dict[str, int] = field(default_factory=dict)
    named_after: dict[int, str | None] = field(default_factory=dict)
    assisted: dict[int, list[Assistance]] = field(default_factory=dict)
    is_match: bool = True
    has_unfinished_deal: bool = False
    awaited: str | None = None
    """The move that a record lacks next, in words."""

    @classmethod
    def of_game(cls, game: Game, deals: Sequence[Deal], bot_seats: Sequence[Sequence[int]]) -> Self:
        """The game need not have its cards."""
        return cls(
            rules=game.rules,
            names=game.names,
            deals=deals,
            level=game.level,
            bot_seats=bot_seats,
            bots=[number for number, seat in enumerate(game.seats) if seat.is_bot],
            owners=game.owners,
            named_after={n: seat.named_after or seat.owner for n, seat in enumerate(game.seats)},
            assisted={number: seat.assisted for number, seat in enumerate(game.seats)},
            is_match=game.practice is None,
            has_unfinished_deal=len(deals) < game.deal_count,
        )

    @classmethod
    def of_record(cls, match: Match) -> Self:
        deals = [deal for deal in match.deals if deal.is_over]
        return cls(
            rules=match.rules,
            names=match.distinct_names,
            deals=deals,
            level=next((bot for bot in match.bots if bot in LEVELS), None) or DEFAULT_LEVEL,
            bot_seats=list(map(match.stand_ins, range(len(deals)))),
            bots=[seat for seat, bot in enumerate(match.bots) if bot],
            has_unfinished_deal=len(deals) < len(match.deals),
            awaited=match.awaited,
        )

    def names_for(self, player: str) -> list[str]:
        own = self.owners.get(player)
        return [
            name or (_("You") if seat == own else unnamed(seat))
            for seat, name in enumerate(self.names)
        ]

    def stand_ins(self, index: int) -> list[int]:
        """The people's seats in which a bot moved."""
        return [seat for seat in self.bot_seats[index] if seat not in self.bots]

    def is_by_bot(self, index: int, seat: int) -> bool:
        return seat in self.bots or seat in self.bot_seats[index]

    def second_try(self, deal: Deal, given: int, seat: int, player: str, origin: str) -> Game:
        """`player` takes over a seat after the first `given` moves, at the scores of then."""
        assert deal.scores is not None
        was_own = self.owners.get(player) == seat
        practice = Practice(
            "retry", origin, deal.scores, given, deal.points[seat], earlier_was_own=was_own
        )
        return self.practice_game(deal, seat, player, practice)

    def practice_game(self, deal: Deal, seat: int, player: str, practice: Practice) -> Game:
        """The same cards and dealer, with bots in the other seats. A name stays with its cards."""
        seats = [
            Seat(name, bot=self.level, named_after=self.named_after.get(number))
            for number, name in enumerate(self.names)
        ]
        seats[seat].owner, seats[seat].bot = player, None
        game = Game.open(self.rules, self.level, player, "")
        game.seats, game.practice = seats, practice
        again = game.start(deal.dealt, deal.dealer)
        again.scores = practice.scores
        for move in deal.history[: practice.given]:
            again.play(move)
        return game
