"""A match as it appears in a player's own list."""

from datetime import UTC, datetime
from typing import ClassVar

from msgspec import Struct

from lead.rules.options import Rules
from lead.tables.commands import Speed
from lead.tables.game import Game
from lead.tables.messages import Assistance, PracticeKind, Stage
from lead.tables.permissions import Presence, TableSituation


class Listing(Struct):
    """`deals` counts the finished ones; `place` is 1 for the highest score.

    `compared` marks a first attempt at a sent deal. Every move changes `is_awaited` and
    `updated`, so those of an unfinished match are filled in from its game's row on reading.
    """

    is_damaged: ClassVar[bool] = False

    code: str
    stage: Stage
    names: list[str]
    seat: int
    scores: list[int]
    winner: int | None
    place: int
    rules: Rules
    level: str
    speed: Speed
    deals: int
    assisted: list[Assistance]
    updated: datetime
    practice: PracticeKind | None = None
    compared: bool = False
    next_level: str | None = None
    is_awaited: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.seat < len(self.names) == len(self.scores) == self.rules.players:
            raise ValueError("The seats do not fit the rules")


class DamagedListing(Struct):
    """In place of a listing that cannot be read, so that its match can still be removed."""

    is_damaged: ClassVar[bool] = True

    code: str


def listings(code: str, game: Game) -> dict[str, Listing]:
    """The listing of each player at a table."""
    scores = list(game.match.scores)
    return {
        player: Listing(
            code=code,
            stage=game.stage,
            names=game.names,
            seat=seat,
            scores=scores,
            winner=game.winner,
            place=1 + sum(score > scores[seat] for score in scores),
            rules=game.rules,
            level=game.level,
            speed=game.speed,
            deals=game.finished_deals,
            assisted=game.seats[seat].assisted,
            updated=datetime.now(UTC),
            practice=game.practice.kind if game.practice else None,
            compared=bool(game.practice and game.practice.compared_with),
            next_level=game.next_level,
        )
        for player, seat in game.owners.items()
    }


def awaited_players(game: Game) -> list[str]:
    """Those who would find the table waiting for them, if everybody came to it now."""
    owners = game.owners
    awaited = TableSituation(game, Presence(owners.keys())).awaited
    return [player for player, seat in owners.items() if seat in awaited]


def listed_facts(game: Game) -> object:
    """Changes whenever the listings do, and is far cheaper: most moves leave them alone."""
    seats = [(seat.name, seat.owner, len(seat.assisted)) for seat in game.seats]
    return seats, game.stage, game.speed, game.finished_deals
