"""What our bots share: a seed, and the check that it is their turn."""

from lead.rules.chance import Generator, seed_or_secret
from lead.rules.moves import Move
from lead.rules.view import View, checked_view


def choices_of(view: View) -> tuple[Move, ...]:
    """The legal moves of a view, which must be that of the seat on turn."""
    moves = checked_view(view).legal_moves
    if not moves:
        raise ValueError("The deal is over" if view.is_over else "This view's seat is not on turn")
    return moves


class SeededBot:
    """Its luck is drawn afresh from the seed and the view, so it remembers nothing."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed_or_secret(seed)

    def move(self, view: View) -> Move:
        moves = choices_of(view)
        if len(moves) == 1:
            return moves[0]
        return self._choose(view, Generator.seeded(self._seed, view.key))

    def _choose(self, view: View, generator: Generator) -> Move:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<bot '{type(self).__name__.lower()}'>"
