"""What the bots play for: the margin in a deal and, near the target, the match."""

import math
from collections.abc import Sequence

from lead.jit.decorators import helper
from lead.rules.kernel import bid_is_made, points, winner
from lead.rules.options import MIN_PLAYERS
from lead.rules.state import AUCTION, NONE, SEPARATE, State

# A failed bid sinks the partner too, so by the margin alone players outbid each other until over
# half of all bids fail, and matches do not end. The bidder therefore counts this much more loss for
# each trick of a shared bid that fails, by table size from 3 up.
BLAME = (1.0, 0.25, 0.1, 0.1)


@helper
def margin(state: State, seat: int) -> float:
    """A seat's points for a finished deal, less the mean of the others'."""
    own = points(state, seat)
    total = 0
    for each in range(state.players):
        total += points(state, each)
    return own - (total - own) / (state.players - 1)


@helper
def worth(end: State, start: State) -> float:
    """What the end of a deal is worth to the seat that was on turn at `start`."""
    seat = start.turn
    is_blamed = start.phase == AUCTION and end.variant != SEPARATE and end.bidder == seat
    blame = BLAME[end.players - MIN_PLAYERS] * end.bid if is_blamed else 0.0
    return margin(end, seat) - (0.0 if bid_is_made(end) else blame)


@helper
def match_chance(
    scores: Sequence[int], players: int, target: int, seat: int, slope: float, horizon: float
) -> float:
    """A seat's chance of the match: a lead counts for more, the nearer the leader is to the end.

    Training fits `slope` and `horizon` to the policy's own matches.
    """
    won_by = winner(scores, players, target)
    if won_by != NONE:
        return 1.0 if won_by == seat else 0.0
    best = scores[0]
    for each in range(players):
        best = max(best, scores[each])
    steepness = slope / math.sqrt(horizon + max(target - best, 0))
    total = 0.0
    for each in range(players):
        total += math.exp(steepness * (scores[each] - best))
    return math.exp(steepness * (scores[seat] - best)) / total
