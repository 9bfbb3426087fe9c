"""A match as it appears in a player's own list."""

from datetime import UTC, datetime

from msgspec import Struct

from lead.tables.commands import Speed
from lead.tables.game import Game
from lead.tables.messages import Assistance, PracticeKind, Stage


class Listing(Struct):
    """`deals` counts the finished ones; `place` is 1 for the highest score."""

    code: str
    stage: Stage
    names: list[str]
    seat: int
    scores: list[int]
    winner: int | None
    place: int
    variant: str
    target: int
    level: str
    speed: Speed
    deals: int
    assisted: list[Assistance]
    updated: datetime
    practice: PracticeKind | None = None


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
            winner=game.match.winner,
            place=1 + sum(score > scores[seat] for score in scores),
            variant=game.variant,
            target=game.target,
            level=game.level,
            speed=game.speed,
            deals=game.finished_deals,
            assisted=game.seats[seat].assisted,
            updated=datetime.now(UTC),
            practice=game.practice.kind if game.practice else None,
        )
        for player, seat in game.owners.items()
    }


def listed_facts(game: Game) -> object:
    """Changes whenever the listings do, and is far cheaper: most moves leave them alone."""
    seats = [(seat.name, seat.owner, len(seat.assisted)) for seat in game.seats]
    return seats, game.stage, game.speed, game.finished_deals
