"""What the expert computed, laid out for hints and reviews."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lead.bots import DEFAULT_ROLLOUTS, checked_rollouts
from lead.bots.base import choices_of
from lead.bots.candidates import equal_to_lower
from lead.bots.search import Gain, Search
from lead.jit.decorators import direct
from lead.rules.chance import Generator, seed_or_secret
from lead.rules.errors import IllegalMove
from lead.rules.moves import Move
from lead.rules.options import PACK_SIZE, Phase
from lead.rules.state import SEPARATE, State
from lead.rules.view import View

Measure = Literal["margin", "worth", "match_chance", "made", "tricks", "counted"]
"""A field of `rollouts.Ending`. Outside the auction, the worth is the margin."""


@dataclass(frozen=True, slots=True, eq=False)
class WeighedMove:
    """One move, played out on each of the sampled deals."""

    move: Move
    endings: NDArray[np.void] = field(repr=False)
    shares: NDArray[np.float64] = field(repr=False)
    """Each deal's part in an average."""

    def mean(self, measure: Measure) -> float:
        return float(self.shares @ self.endings[measure])

    def gain_over(self, other: "WeighedMove", measure: Measure) -> Gain:
        return Gain.of(self.endings[measure] - other.endings[measure], self.shares)

    @property
    def wins_auction(self) -> float:
        """For a bid, the chance that nobody bids higher."""
        return float(self.shares @ (self.endings["bid"] == self.move.tricks))

    @property
    def made(self) -> float | None:
        """The chance that the bid is made; for a bid, if it stands. `None` if it never did."""
        if not self.move.is_bid:
            return None if self.move.is_pass else self.mean("made")
        return self.as_bidder("made") if self.wins_auction else None

    def as_bidder(self, measure: Measure) -> float:
        """For a bid, the mean over the deals in which it stands."""
        stands = self.shares * (self.endings["bid"] == self.move.tricks)
        return float(stands @ self.endings[measure] / stands.sum())


@dataclass(frozen=True, slots=True)
class Analysis:
    move: Move
    """What the expert plays with the same seed and rollouts."""
    choices: tuple[WeighedMove, ...]
    """That move, the rest of the shortlist as the policy likes them, and then the others."""
    partner_chances: tuple[float, ...] | None
    """For each seat, after the call. What they lack of 1 is the chance of no partner."""
    near_target: bool
    """Whether this deal can end the match."""
    samples: float
    """How many equally likely deals the weighted ones are worth."""


def analyse(
    view: View,
    seed: int | None = None,
    rollouts: int = DEFAULT_ROLLOUTS,
    include: Iterable[Move] = (),
    only: Iterable[Move] = (),
) -> Analysis:
    """Weigh the expert's shortlist, and the moves in `include`, for the seat on turn.

    With `only`, weigh just those moves instead, in that order.
    """
    choices_of(view)
    include, only = list(map(Move, include)), list(map(Move, only))
    for move in (*include, *only):
        if reason := view.refusal(move):
            raise IllegalMove(reason)
    generator = Generator.seeded(seed_or_secret(seed), view.key)
    search = Search(view, generator, checked_rollouts(rollouts))
    moves = dict.fromkeys(only or [search.best_move(), *search.shortlist, *include])
    shares = search.shares()
    choices = tuple(WeighedMove(move, search.endings(move), shares) for move in moves)
    partners = np.concatenate([worlds.states["partner"] for worlds in search.worlds()])
    chances = tuple(float(shares @ (partners == seat)) for seat in range(view.rules.players))
    samples = 1 / float(shares @ shares)
    return Analysis(
        choices[0].move, choices, chances if view.called else None, search.for_match, samples
    )


@direct
def _equal_to_lower(state: State, cards: int) -> int:
    if state.variant == SEPARATE:
        state.called = PACK_SIZE  # It is a card like any other.
    return equal_to_lower(state, cards)


def distinct_moves(view: View) -> list[tuple[Move, ...]]:
    """The legal moves in ascending groups. Cards with no live card between them are one group."""
    moves = choices_of(view)
    if view.phase is not Phase.PLAY:
        return [(move,) for move in moves]
    equals = _equal_to_lower(view.state(), sum(1 << card for card in moves))
    groups: list[tuple[Move, ...]] = []
    for card in moves:
        groups.append((*groups.pop(), card) if equals >> card & 1 else (card,))
    return groups
