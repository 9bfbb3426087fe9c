"""Computer players. A bot is any object with `move(view)`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from lead.rules.errors import quoted

if TYPE_CHECKING:
    from lead.rules.moves import Move
    from lead.rules.view import View

LEVELS = ("easy", "medium", "expert")
NAMES = (*LEVELS, "random", "timid", "ismcts")
DEFAULT_LEVEL = "expert"
DEFAULT_ROLLOUTS = 3000


class Bot(Protocol):
    def move(self, view: View) -> Move | str | int:
        """One of `view.legal_moves`, as itself, its text or its number."""


class OurBot(Protocol):
    def move(self, view: View) -> Move: ...


def bot(name: str, seed: int | None = None, rollouts: int | None = None) -> OurBot:
    """One of our bots. Its move follows from the seed and the view alone."""
    from lead.bots import simple

    if name not in NAMES:
        raise ValueError(f"There is no bot {quoted(name)}: choose from {', '.join(NAMES)}")
    return {"random": simple.Random, "timid": simple.Timid}.get(name, simple.Sensible)(seed)


def warm_up() -> None:
    """Compile or load all that a game needs, so that no move waits for it."""
    from lead.rules.match import Match

    match = Match(seed=0)
    deal = match.next_deal()
    player = bot(DEFAULT_LEVEL, seed=0, rollouts=16)
    deal.view(deal.turn).refusal("pass")
    while not deal.is_over:
        deal.play(player.move(deal.view(deal.turn)))
    assert not match.is_over
