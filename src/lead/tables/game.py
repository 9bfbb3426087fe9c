"""Everything about a table that outlives the server: the people, their choices and the match."""

from functools import cached_property
from typing import Literal, Self

from msgspec import Struct

from lead.rules.deal import Deal, Hands
from lead.rules.match import Match
from lead.rules.options import Rules, Variant
from lead.rules.records import dumps
from lead.service import limits
from lead.tables.commands import USUAL_SPEED, Speed
from lead.tables.messages import Assistance, ChatLine, PracticeKind, PracticeState, Stage
from lead.tables.names import free_bot_names, is_among


class Seat(Struct, omit_defaults=True):
    """Empty while it has no name. With both an `owner` and a `bot`, the bot is standing in."""

    name: str = ""
    owner: str | None = None
    bot: str | None = None
    playing_out: bool = False
    ready: bool = False
    assisted: list[Assistance] = []

    @property
    def is_played_by_owner(self) -> bool:
        return self.owner is not None and self.bot is None

    def mark(self, assistance: Assistance) -> None:
        if assistance not in self.assisted:
            self.assisted.append(assistance)


class Request(Struct):
    """A wish that waits for consent. `asker` is a player; `agreed` are seats."""

    id: int
    kind: Literal["undo", "claim"]
    asker: str
    name: str
    seat: int
    agreed: list[int] = []


class Practice(Struct, frozen=True):
    """`origin` is where its player came from: a review, or a sent deal.

    The first `given` moves were made for the player, and `scores` stood before the deal.
    `compared_with` is the code of the sent deal at which this is their first attempt.
    """

    kind: PracticeKind
    origin: str
    scores: tuple[int, ...]
    given: int = 0
    earlier_points: int | None = None
    compared_with: str | None = None

    def shown(self, seat: int | None) -> PracticeState:
        """The origin is a key to more than this table, so a watcher is not given it."""
        origin = None if seat is None else self.origin
        return PracticeState(self.kind, self.compared_with is not None, self.earlier_points, origin)


class Game(Struct, dict=True):
    """Stored as JSON, but for the match, so a field added later needs a default.

    `version` counts changes. `cards_version` is the last in which the cards moved, and
    `people_version` the last in which a person moved them. `seen` says which seat's hand each
    player has been shown in this deal.
    """

    variant: Variant
    target: int
    level: str
    seats: list[Seat]
    founder: str
    hints_allowed: bool = False
    speed: Speed = USUAL_SPEED
    version: int = 0
    cards_version: int = 0
    people_version: int = 0
    seen: dict[str, int] = {}
    requests: list[Request] = []
    chat: list[ChatLine] = []
    rematch: str | None = None
    guided: bool = False
    practice: Practice | None = None

    @classmethod
    def open(cls, rules: Rules, level: str, founder: str, name: str) -> Self:
        """A table with its founder in the first seat, and nothing dealt."""
        seats = [Seat(name, founder), *(Seat() for _ in range(rules.players - 1))]
        return cls(rules.variant, rules.target, level, seats, founder)

    @cached_property
    def match(self) -> Match:
        return Match(Rules(len(self.seats), self.variant, self.target))

    @property
    def deal(self) -> Deal | None:
        return self.match.deal

    @property
    def live_deal(self) -> Deal | None:
        deal = self.deal
        return None if deal is None or deal.is_over else deal

    @property
    def finished_deals(self) -> int:
        return len(self.match.deals) - (self.live_deal is not None)

    @property
    def stage(self) -> Stage:
        if self.deal is None:
            return "lobby"
        is_over = self.deal.is_over and (self.practice is not None or self.match.is_over)
        return "finished" if is_over else "playing"

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def owners(self) -> dict[str, int]:
        return {seat.owner: number for number, seat in enumerate(self.seats) if seat.owner}

    @property
    def is_solo(self) -> bool:
        return self.deal is not None and len(self.owners) == 1

    @property
    def is_guiding(self) -> bool:
        """A guided match has its guide for the first deal only."""
        return self.guided and len(self.match.deals) == 1

    def has_name_elsewhere(self, name: str, seat: int) -> bool:
        return is_among(name, (other for number, other in enumerate(self.names) if number != seat))

    def record(self) -> str:
        """The match as a record. A live deal is left out, because its hands are secret."""
        match = self.match.copy()
        match.names = [name or "Empty seat" for name in self.names]
        match.bots = tuple(None if seat.owner else seat.bot for seat in self.seats)
        return dumps(match, finished_only=True)

    def start(self, hands: Hands | None = None, dealer: int | None = None) -> Deal:
        """Gives the empty seats to bots, and deals."""
        free_names = iter(free_bot_names(self.names))
        for seat in self.seats:
            if not seat.name:
                seat.name, seat.bot = next(free_names), self.level
        return self.next_deal(hands, dealer)

    def next_deal(self, hands: Hands | None = None, dealer: int | None = None) -> Deal:
        deal = self.match.next_deal(hands, dealer)
        for seat in self.seats:
            seat.ready = False
        self.seen = self.owners
        self.note_cards_moved(by_person=True)
        return deal

    def note_cards_moved(self, *, by_person: bool) -> None:
        """Makes commands stale that were meant for the cards as they lay before this change."""
        self.cards_version = self.version
        if by_person:
            self.people_version = self.version
        self.requests = [request for request in self.requests if request.kind != "undo"]

    def say(self, text: str, seat: int | None = None) -> None:
        """Adds a line to the chat: a seat's, or else the table's own notice."""
        number = self.chat[-1].id + 1 if self.chat else 1
        line = ChatLine(number, seat, None if seat is None else self.seats[seat].name, text)
        self.chat = [*self.chat, line][-limits.CHAT_LINES_KEPT :]
