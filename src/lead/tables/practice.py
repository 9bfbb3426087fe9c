"""What sets apart a table at which one finished deal is played again, against bots."""

from msgspec import Struct

from lead.tables.messages import PracticeKind, PracticeState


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
