"""What the expert computed, laid out for hints and reviews."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lead.bots import DEFAULT_ROLLOUTS, checked_rollouts
from lead.bots.base import choices_of
from lead.bots.search import Search
from lead.rules.chance import Generator, seed_or_secret
from lead.rules.errors import IllegalMove
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.view import View


@dataclass(frozen=True, slots=True)
class Choice:
    """One move's averages over the sampled deals."""

    move: Move
    points: float
    margin: float
    value: float
    """What the expert maximises, on the scale of points."""
    loss: float
    """The value of the expert's move less this one's. Within the noise it can be negative."""
    loss_error: float
    made: float | None
    """The chance that the bid is made; for a bid, if it stands. `None` if it never did."""
    wins_auction: float | None
    """For a bid, the chance that nobody bids higher."""
    match_chance: float | None


@dataclass(frozen=True, slots=True)
class Analysis:
    move: Move
    """What the expert plays with the same seed and rollouts."""
    choices: tuple[Choice, ...]
    """That move first, then the others from the best down."""
    partner_chances: tuple[float, ...] | None
    """For each seat, after the call. What they lack of 1 is the chance of no partner."""
    for_match: bool
    """Whether the target is so near that values are mostly the chance of winning the match."""
    samples: int


def analyse(
    view: View,
    seed: int | None = None,
    rollouts: int = DEFAULT_ROLLOUTS,
    include: Iterable[Move] = (),
    only: Iterable[Move] = (),
) -> Analysis:
    """Weigh the expert's shortlist, and the moves in `include`, for the seat on turn.

    With `only`, weigh just those moves instead, each against the first of them.
    """
    choices_of(view)
    include, only = list(map(Move, include)), list(map(Move, only))
    for move in (*include, *only):
        if reason := view.refusal(move):
            raise IllegalMove(reason)
    generator = Generator.seeded(seed_or_secret(seed), view.key)
    search = Search(view, generator, checked_rollouts(rollouts))
    best = only[0] if only else search.best_move()
    moves = set(only) or {*search.shortlist, *include}
    choices = [_choice(view, search, move, best) for move in moves]
    choices.sort(key=lambda choice: (choice.move != best, choice.loss, choice.move))
    shares = search.shares()
    partners = np.concatenate([worlds.states["partner"] for worlds in search.worlds()])
    chances = tuple(float(shares @ (partners == seat)) for seat in range(view.rules.players))
    return Analysis(
        best, tuple(choices), chances if view.called else None, search.for_match, len(shares)
    )


def _choice(view: View, search: Search, move: Move, best: Move) -> Choice:
    endings, shares = search.endings(move), search.shares()
    made = wins_auction = None
    if move.is_bid:
        stands = shares * (endings["bid"] == move.tricks)
        wins_auction = float(stands.sum())
        made = float(stands @ endings["made"]) / wins_auction if wins_auction else None
    elif view.phase is not Phase.AUCTION:
        made = float(shares @ endings["made"])
    return Choice(
        move,
        float(shares @ endings["points"]),
        float(shares @ endings["margin"]),
        float(shares @ search.values(move)),
        *search.gain(best, move),
        made,
        wins_auction,
        None if view.scores is None else float(shares @ endings["match_chance"]),
    )
