"""A trick."""

from collections.abc import Iterable
from typing import Any, NoReturn

from lead.rules.moves import Move
from lead.rules.notation import write_moves


class Trick(tuple[Move, ...]):
    """The cards of a trick in the order played, and who played them."""

    seats: tuple[int, ...]
    winner: int | None
    """The seat that took the trick or, while it is unfinished, is taking it."""

    def __new__(
        cls, cards: Iterable[Move] = (), seats: Iterable[int] = (), winner: int | None = None
    ) -> "Trick":
        trick = super().__new__(cls, cards)
        vars(trick).update(seats=tuple(seats), winner=winner)
        return trick

    @property
    def leader(self) -> int | None:
        return self.seats[0] if self.seats else None

    @property
    def plays(self) -> tuple[tuple[int, Move], ...]:
        """Pairs of a seat and its card."""
        return tuple(zip(self.seats, self, strict=True))

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("A trick cannot be changed")

    def __repr__(self) -> str:
        return f"<Trick '{write_moves(self)}', seats {self.seats}, winner {self.winner}>"
