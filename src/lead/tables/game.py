"""Everything about a table that outlives the server: the people, their choices and the match."""

import time
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from msgspec import Struct

from lead.bots import LEVELS
from lead.phrases import _
from lead.rules.deal import Deal, Hands
from lead.rules.match import Match
from lead.rules.names import free_bot_names, is_among
from lead.rules.options import Rules
from lead.rules.records import dumps
from lead.service import limits
from lead.service.work import paced
from lead.tables.chat import Notice, StoredLine, unnamed
from lead.tables.commands import USUAL_SPEED, Speed
from lead.tables.messages import Assistance, PracticeKind, RequestKind, Stage


class Seat(Struct, omit_defaults=True):
    """An `owner` may have given no `name` yet. With an owner, a `bot` is standing in.

    `named_after` is the player whose name it has, if that is not its owner.
    """

    name: str = ""
    owner: str | None = None
    bot: str | None = None
    playing_out: bool = False
    ready: bool = False
    assisted: list[Assistance] = []
    named_after: str | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.name or self.owner or self.bot or self.named_after)

    @property
    def is_bot(self) -> bool:
        return self.bot is not None and self.owner is None

    @property
    def is_played_by_owner(self) -> bool:
        return self.owner is not None and self.bot is None

    def mark(self, assistance: Assistance) -> None:
        if assistance not in self.assisted:
            self.assisted.append(assistance)


class ConsentRequest(Struct):
    """A wish that waits for consent. `asker` is a player; `agreed` are seats."""

    id: int
    kind: RequestKind
    asker: str
    name: str
    seat: int
    agreed: list[int] = []


class Practice(Struct, frozen=True):
    """`origin` is where its player came from: a review, or a sent deal.

    The first `given` moves were made for the player, and `scores` stood before the deal.
    `compared_with` is the code of the sent deal at which this is their first attempt.
    `earlier_points` is what the seat scored the first time, maybe in another person's hands.
    """

    kind: PracticeKind
    origin: str
    scores: tuple[int, ...]
    given: int = 0
    earlier_points: int | None = None
    compared_with: str | None = None
    earlier_was_own: bool = True


class Game(Struct, dict=True):
    """Stored as JSON, but for the match, so a field added later needs a default.

    `version` counts changes. `cards_version` is the last in which the cards moved, and
    `people_version` the last in which a person moved them. `seen` says which seat's hand each
    player has been shown in this deal, and `seen_at` since when. `admitted` are the returning
    devices that the table has let in. `deal_count` shows if a stored deal has gone missing.
    `claimed_from` is how many moves came before the claim that ended this deal.
    """

    rules: Rules
    level: str
    seats: list[Seat]
    founder: str
    hints_allowed: bool = False
    speed: Speed = USUAL_SPEED
    version: int = 0
    cards_version: int = 0
    people_version: int = 0
    seen: dict[str, int] = {}
    requests: list[ConsentRequest] = []
    chat: list[StoredLine] = []
    rematch: str | None = None
    guided: bool = False
    practice: Practice | None = None
    deal_count: int = 0
    seen_at: dict[str, float] = {}
    admitted: list[str] = []
    last_line_removed: int = 0
    claimed_from: int | None = None

    def __post_init__(self) -> None:
        if len(self.seats) != self.rules.players:
            raise ValueError(f"{self.rules} does not have {len(self.seats)} seats")
        if self.practice and len(self.practice.scores) != self.rules.players:
            raise ValueError(f"{self.rules} does not have the scores {self.practice.scores}")
        for request in self.requests:
            self.rules.seat(request.seat)

    @classmethod
    def open(cls, rules: Rules, level: str, founder: str, name: str) -> Self:
        """A table with its founder in the first seat, and nothing dealt."""
        seats = [Seat(name, founder), *(Seat() for _ in range(rules.players - 1))]
        return cls(rules, level, seats, founder)

    @cached_property
    def match(self) -> Match:
        return Match(self.rules)

    @cached_property
    def bot_seats(self) -> dict[int, bytes]:
        """By the index of a deal, the seats in which a bot moved. It is stored with the deal."""
        return {}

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
    def winner(self) -> int | None:
        """A deal that is played again wins no match, whatever the scores come to."""
        return None if self.practice else self.match.winner

    @property
    def harder_level(self) -> str | None:
        return dict(pairwise(LEVELS)).get(self.level)

    @property
    def next_level(self) -> str | None:
        """The level to offer somebody who has beaten the bots alone."""
        return self.harder_level if self.is_solo and self.winner in self.owners.values() else None

    @property
    def names(self) -> list[str]:
        """As they were given: empty for an empty seat, and for somebody who has given none."""
        return [seat.name for seat in self.seats]

    def names_for(self, reader: int | None) -> list[str]:
        """The names to show to a seat, or with `None` to anybody."""
        return [
            name or (_("You") if number == reader else unnamed(number))
            for number, name in enumerate(self.names)
        ]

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
        names = self.names_for(None)
        taken = (n for n, other in enumerate(self.seats) if n != seat and not other.is_empty)
        return is_among(name, (names[number] for number in taken))

    def stand_ins(self, index: int) -> tuple[int, ...]:
        """The people's seats in which a bot moved in `match.deals[index]`."""
        return tuple(n for n in self.bot_seats.get(index, b"") if not self.seats[n].is_bot)

    def record(self) -> str:
        """The match as a record. A live deal is left out, because its hands are secret."""
        match = self.match.copy()
        match.names = self.names_for(None)
        match.bots = tuple(seat.bot if seat.is_bot else None for seat in self.seats)
        for index in paced(self.bot_seats):
            for seat in self.stand_ins(index):
                match.note_stand_in(index, seat)
        return dumps(match, finished_only=True)

    def start(self, hands: Hands | None = None, dealer: int | None = None) -> Deal:
        """Gives the empty seats to bots, and deals."""
        free_names = iter(free_bot_names(self.names))
        for seat in self.seats:
            if seat.is_empty:
                seat.name, seat.bot = next(free_names), self.level
        return self.next_deal(hands, dealer)

    def next_deal(self, hands: Hands | None = None, dealer: int | None = None) -> Deal:
        deal = self.match.next_deal(hands, dealer)
        self.deal_count += 1
        self.claimed_from = None
        for seat in self.seats:
            seat.ready = False
        self.seen, self.admitted = self.owners, []
        self.seen_at = dict.fromkeys(self.seen, time.time())
        self.note_cards_moved(by_person=True)
        return deal

    def note_cards_moved(self, *, by_person: bool) -> None:
        """Makes commands stale that were meant for the cards as they lay before this change."""
        self.cards_version = self.version
        if by_person:
            self.people_version = self.version
        for request in self.requests:
            if request.kind == "undo":
                self.announce("undo overtaken", request.seat)
        self.requests = [request for request in self.requests if request.kind != "undo"]

    def say(self, seat: int, text: str) -> None:
        self._add_line(seat, text=text)

    def announce(
        self, notice: Notice, seat: int, other: str = "", other_player: str | None = None
    ) -> None:
        self._add_line(seat, notice=notice, other=other, other_player=other_player)

    def remove_lines(self, is_unwanted: Callable[[StoredLine], bool]) -> None:
        """Their ids are never used again, since open pages have had them."""
        removed = [line.id for line in self.chat if is_unwanted(line)]
        self.last_line_removed = max([self.last_line_removed, *removed])
        self.chat = [line for line in self.chat if line.id not in removed]

    def _add_line(self, seat: int, **contents: Any) -> None:
        number = max(self.last_line_removed, self.chat[-1].id if self.chat else 0) + 1
        sitter = self.seats[seat]
        player = sitter.owner or sitter.named_after
        line = StoredLine(number, seat, sitter.name, player=player, **contents)
        self.chat = [*self.chat, line][-limits.CHAT_LINES_KEPT :]
