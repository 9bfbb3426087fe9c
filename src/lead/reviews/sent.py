"""A deal sent to friends: a copy of its cards and moves, and nothing else of its match."""

from datetime import UTC, datetime
from typing import NamedTuple, Self

from msgspec import Struct

from lead.reviews.finished import FinishedDeals
from lead.rules.names import free_bot_names, told_apart
from lead.rules.options import Rules
from lead.tables.messages import Assistance
from lead.tables.store import StoredDeal


class Attempt(NamedTuple):
    """Somebody's first go at a sent deal, at `table`. `moves` is None until it is finished."""

    number: int
    player: str
    name: str
    table: str
    moves: bytes | None


class SentDeal(Struct):
    """`name` sat in `seat`. `insiders` have seen the cards, so no attempt of theirs is a first.

    `bot_names` are by seat. `by_bot` says that a bot made some or all of the sender's moves.
    """

    sender: str
    name: str
    seat: int
    rules: Rules
    level: str
    dealer: int
    hands: str
    moves: bytes
    assisted: list[Assistance]
    insiders: list[str]
    sent_at: datetime
    bot_names: dict[int, str] = {}
    by_bot: bool = False

    def __post_init__(self) -> None:
        self.rules.seat(self.seat)

    @classmethod
    def of(cls, played: FinishedDeals, index: int, seat: int, sender: str, name: str) -> Self:
        stored, bot_names = StoredDeal.of(played.deals[index]), free_bot_names([])
        return cls(
            sender=sender,
            name=name,
            seat=seat,
            rules=Rules(played.rules.players, played.rules.variant),
            level=played.level,
            dealer=stored.dealer,
            hands=stored.hands,
            moves=stored.moves,
            assisted=played.assisted.get(seat, []),
            insiders=sorted({sender, *played.owners}),
            sent_at=datetime.now(UTC),
            bot_names={at: each for at, each in enumerate(played.names) if each in bot_names},
            by_bot=played.is_by_bot(index, seat),
        )

    def shows(self, attempt: Attempt, player: str) -> bool:
        """A friend's finished play is open to them and to the sender."""
        return attempt.moves is not None and player in (attempt.player, self.sender)

    def names(self, name: str) -> tuple[str, ...]:
        """With `name` in the sender's seat. Bots keep their names, and people get spare ones."""
        spare = iter(free_bot_names(self.bot_names.values()))
        seats = range(self.rules.players)
        return told_apart(
            [name if at == self.seat else self.bot_names.get(at) or next(spare) for at in seats]
        )

    def played(self, attempt: Attempt | None = None) -> FinishedDeals:
        """As the sender played it, or a friend."""
        name, moves = (attempt.name, attempt.moves) if attempt else (self.name, self.moves)
        rules, seat = self.rules, self.seat
        deal = StoredDeal(self.dealer, self.hands, moves or b"").restore(
            rules, (0,) * rules.players
        )
        if not deal.is_over:
            raise ValueError("The deal lacks its last moves")
        return FinishedDeals(
            rules=rules,
            names=self.names(name),
            deals=[deal],
            level=self.level,
            bot_seats=[[seat] if self.by_bot and not attempt else []],
            owners={attempt.player if attempt else self.sender: seat},
            is_match=False,
        )
