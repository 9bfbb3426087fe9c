"""Play deals on to their end, compiled: the other half of a Monte Carlo bot."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lead.bots.decision import decision_on_stack
from lead.bots.network import Policy
from lead.bots.policy import consider
from lead.bots.weights import shipped_policy
from lead.jit.bits import lowest
from lead.jit.decorators import compiled
from lead.rules.chance import Generator, random_move, seed_or_secret
from lead.rules.deal import Deal
from lead.rules.errors import IllegalMove, quoted
from lead.rules.kernel import apply_move, first_move, is_legal, legal_moves, points
from lead.rules.moves import Move
from lead.rules.notation import as_move
from lead.rules.state import AUCTION, NONE, OVER, State

PLAYERS = ("random", "timid", "medium")


def play_on(
    deals: Iterable[Deal],
    move: Move | str | int | None = None,
    *,
    by: str = "timid",
    seed: int | None = None,
) -> NDArray[np.int32]:
    """Finish a copy of each deal, starting with `move` if given. Returns points, deals × seats.

    Every seat then plays like the bot `by`. `timid` ends the auction where it stands, which says
    far more about a bid than the wild bidding of `random`. `medium` is slower, and plays well.
    """
    deals = list(deals)
    players = _table_size(deals)
    if by not in PLAYERS:
        raise ValueError(f"Deals are played on by one of {', '.join(PLAYERS)}, not {quoted(by)}")
    generator = Generator.seeded(seed_or_secret(seed), "play on")
    states = np.frombuffer(bytearray().join([deal.state() for deal in deals]), State.dtype())
    if move is not None and (index := _start_all(states, int(as_move(move)))) != NONE:
        deal = deals[index]
        raise IllegalMove(f"Deal {index}: {deal.view(deal.turn).refusal(move)}")
    if by == "medium":
        _follow_policy(states, shipped_policy())
    results = np.empty((len(deals), players), np.int32)
    _finish_all(states, by == "timid", generator, results)
    return results


def _table_size(deals: list[Deal]) -> int:
    for deal in deals:
        if not isinstance(deal, Deal):
            raise TypeError(f"Expected deals, such as sample_deals gives, not {quoted(deal)}")
    sizes = {deal.rules.players for deal in deals}
    if len(sizes) != 1:
        raise ValueError("Give at least one deal, all of them for the same number of players")
    return sizes.pop()


@compiled
def _start_all(states: NDArray[Any], move: int) -> int:
    """Returns the index of a deal in which the move is illegal, or `NONE`."""
    for index in range(len(states)):
        if not is_legal(states[index], move):
            return index
        apply_move(states[index], move)
    return NONE


@compiled
def _follow_policy(states: NDArray[Any], policy: Policy) -> None:
    decision = decision_on_stack()
    for index in range(len(states)):
        state = states[index]
        while state.phase != OVER:
            apply_move(state, consider(policy, state, decision))


@compiled
def _finish_all(
    states: NDArray[Any], timid: bool, generator: Generator, results: NDArray[np.int32]
) -> None:
    for index in range(len(states)):
        state = states[index]
        while timid and state.phase == AUCTION:
            legal = legal_moves(state)
            apply_move(state, first_move(legal) + lowest(legal))
        while state.phase != OVER:
            apply_move(state, random_move(generator, state))
        for seat in range(state.players):
            results[index, seat] = points(state, seat)
