"""A deal sent to friends: a copy of its cards and moves, and nothing else of its match."""

from datetime import UTC, datetime
from typing import NamedTuple, Self

from msgspec import Struct

from lead.reviews.finished import FinishedDeals
from lead.rules.deal import Deal
from lead.rules.names import free_bot_names
from lead.rules.options import Rules, Variant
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
    """`name` played `seat`. `insiders` have seen the cards, so no attempt of theirs is a first."""

    sender: str
    name: str
    seat: int
    variant: Variant
    level: str
    dealer: int
    hands: str
    moves: bytes
    assisted: list[Assistance]
    insiders: list[str]
    sent_at: datetime

    @classmethod
    def of(cls, played: FinishedDeals, deal: Deal, seat: int, sender: str, name: str) -> Self:
        stored = StoredDeal.of(deal)
        return cls(
            sender=sender,
            name=name,
            seat=seat,
            variant=deal.rules.variant,
            level=played.level,
            dealer=stored.dealer,
            hands=stored.hands,
            moves=stored.moves,
            assisted=played.assisted.get(seat, []),
            insiders=sorted({sender, *played.owners}),
            sent_at=datetime.now(UTC),
        )

    @property
    def rules(self) -> Rules:
        return Rules(len(self.hands.split()), self.variant)

    def played(self, attempt: Attempt | None = None) -> FinishedDeals:
        """As the sender played it, or a friend. The other seats go by the bots' names."""
        name, moves = (attempt.name, attempt.moves) if attempt else (self.name, self.moves)
        assert moves is not None
        rules = self.rules
        deal = StoredDeal(self.dealer, self.hands, moves).restore(rules, (0,) * rules.players)
        names = free_bot_names([name])
        names.insert(self.seat, name)
        owners = {attempt.player if attempt else self.sender: self.seat}
        return FinishedDeals(
            rules, names[: rules.players], [deal], self.level, owners, is_match=False
        )
