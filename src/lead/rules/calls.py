"""The ways into the kernel from Python. Callers check their arguments first."""

from collections.abc import MutableSequence
from ctypes import c_int64
from typing import Annotated

from lead.jit.decorators import direct, helper
from lead.jit.records import Record, at_address, record
from lead.jit.tuples import tuple_picker
from lead.rules import kernel
from lead.rules.chance import RandomWords, shuffle_and_deal
from lead.rules.move_sets import NOT_CARDS
from lead.rules.moves import FIRST_TRUMPS, MOVES, PASS_NUMBER, Move
from lead.rules.options import MAX_PLAYERS
from lead.rules.state import AUCTION, CALL, OVER, TRUMPS, State

_state_at = at_address(State)
_as_tuple = tuple_picker("lead_moves", MOVES, NOT_CARDS, FIRST_TRUMPS)


@record
class Scores(Record):
    by_seat: Annotated[MutableSequence[int], c_int64 * MAX_PLAYERS]


@direct
def moves_in(bits: int) -> tuple[Move, ...]:
    return _as_tuple(bits)


@direct
def shuffle(state: State, luck: RandomWords) -> None:
    shuffle_and_deal(state, luck)


@helper
def _may_be_legal(state: State, move: int, known: int) -> bool:
    """Whether a move is legal or, from a hidden hand, is of the right kind and not out of place."""
    if state.phase in (AUCTION, OVER) or state.hands[state.turn]:
        return kernel.is_legal(state, move)
    if state.phase == TRUMPS:
        return FIRST_TRUMPS <= move < PASS_NUMBER
    return move < FIRST_TRUMPS and (state.phase == CALL or not (known | state.gone) >> move & 1)


@direct
def replay(state: State, dealer: int, moves: bytes) -> tuple[Move, ...] | None:
    """Open the auction and make moves. Returns the legal moves after them; `None` if one is not."""
    kernel.open_auction(state, dealer)
    known = 0
    for seat in range(state.players):
        known |= state.hands[seat]
    for index in range(len(moves)):
        if not _may_be_legal(state, moves[index], known):
            return None
        kernel.apply_move(state, moves[index])
    return _as_tuple(kernel.legal_moves(state))


@direct
def try_move(address: int, move: int) -> tuple[Move, ...] | None:
    """Make a move and return the legal moves after it, or change nothing and return `None`."""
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
