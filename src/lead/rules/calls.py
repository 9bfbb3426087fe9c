"""The ways into the kernel from Python. Callers check their arguments first."""

from collections.abc import MutableSequence
from ctypes import c_int64
from typing import Annotated

from lead.rules import kernel
from lead.rules.chance import Noise, shuffle_and_deal
from lead.rules.compiling import Record, direct, record
from lead.rules.options import MAX_PLAYERS
from lead.rules.state import State

REFUSED = -1


@record
class Scores(Record):
    by_seat: Annotated[MutableSequence[int], c_int64 * MAX_PLAYERS]


@direct
def shuffle(state: State, noise: Noise) -> None:
    shuffle_and_deal(state, noise)


@direct
def replay(state: State, dealer: int, moves: bytes) -> int:
    """Open the auction and make moves known to be legal. Returns the legal moves after them."""
    kernel.open_auction(state, dealer)
    for index in range(len(moves)):
        kernel.apply_move(state, moves[index] + 0)
    return kernel.legal_moves(state)


@direct
def try_move(state: State, move: int) -> int:
    """Make a move and return the legal moves after it, or change nothing and return `REFUSED`."""
    if not kernel.is_legal(state, move):
        return REFUSED
    kernel.apply_move(state, move)
    return kernel.legal_moves(state)


@direct
def score(state: State, points: Scores) -> tuple[int, int, bool]:
    """Fill in the points. Returns the seats that share the bid, their tricks and if it is made."""
    sharers = 0
    for seat in range(state.players):
        points.by_seat[seat] = kernel.points(state, seat)
        sharers |= kernel.shares_bid(state, seat) << seat
    return sharers, kernel.counted_tricks(state), kernel.bid_is_made(state)


@direct
def winner(scores: Scores, players: int, target: int) -> int:
    return kernel.winner(scores.by_seat, players, target)
