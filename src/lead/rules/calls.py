"""The ways into the kernel from Python. Callers check their arguments first."""

from collections.abc import MutableSequence
from ctypes import c_int64
from typing import Annotated

from lead.jit.decorators import direct
from lead.jit.records import Record, at_address, record
from lead.jit.tuples import tuple_picker
from lead.rules import kernel
from lead.rules.chance import Noise, shuffle_and_deal
from lead.rules.move_sets import NOT_CARDS
from lead.rules.moves import FIRST_TRUMPS, MOVES, Move
from lead.rules.options import MAX_PLAYERS
from lead.rules.state import State

_state_at = at_address(State)
_as_tuple = tuple_picker("lead_moves", MOVES, NOT_CARDS, FIRST_TRUMPS)


@record
class Scores(Record):
    by_seat: Annotated[MutableSequence[int], c_int64 * MAX_PLAYERS]


@direct
def moves_in(bits: int) -> tuple[Move, ...]:
    return _as_tuple(bits)


@direct
def shuffle(state: State, noise: Noise) -> None:
    shuffle_and_deal(state, noise)


@direct
def replay(state: State, dealer: int, moves: bytes) -> tuple[Move, ...]:
    """Open the auction and make moves known to be legal. Returns the legal moves after them."""
    kernel.open_auction(state, dealer)
    for index in range(len(moves)):
        kernel.apply_move(state, moves[index])
    return _as_tuple(kernel.legal_moves(state))


@direct
def try_move(address: int, move: int) -> tuple[Move, ...] | None:
    """Make a move and return the legal moves after it, or change nothing and return `None`.

    The state comes by its address, which takes a third of the time.
    """
    state = _state_at(address)
    if not kernel.is_legal(state, move):
        return None
    kernel.apply_move(state, move)
    return _as_tuple(kernel.legal_moves(state))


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
