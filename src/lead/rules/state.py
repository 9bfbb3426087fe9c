"""The record that the kernel works on."""

from collections.abc import MutableSequence
from ctypes import c_int8, c_int64
from functools import lru_cache
from typing import Annotated

from lead.jit.records import Record, on_stack, record
from lead.rules.options import MAX_PLAYERS, VARIANTS, Rules

AUCTION, TRUMPS, CALL, PLAY, OVER = range(5)
SEPARATE, TEAM, ORIGINAL = range(3)
NONE = -1

MAX_MOVES = 72  # Three players: 17 bids, 2 passes, trumps, the call and 51 cards.

Small = Annotated[int, c_int8]
Cards = Annotated[int, c_int64]
SmallPerSeat = Annotated[MutableSequence[int], c_int8 * MAX_PLAYERS]
CardsPerSeat = Annotated[MutableSequence[int], c_int64 * MAX_PLAYERS]
SmallPerMove = Annotated[MutableSequence[int], c_int8 * MAX_MOVES]


@record
class State(Record):
    """A deal in progress. Made from a view, it has empty hands for the other seats.

    Only `hands` and `partner` are secret. A seat, suit or card that is not yet known is `NONE`.
    """

    hands: CardsPerSeat
    played: CardsPerSeat
    voids: CardsPerSeat  # Every card of each suit that the seat has failed to follow.
    gone: Cards  # All that have been played, the current trick included.

    players: Small
    variant: Small
    hand_size: Small
    dealer: Small
    phase: Small
    turn: Small

    bids: SmallPerSeat  # Each seat's highest, or 0.
    passed: Small  # A bit for each seat.
    bid: Small
    bidder: Small
    trumps: Small
    called: Small
    partner: Small

    trick_size: Small
    suit_led: Small
    best_card: Small
    best_seat: Small
    tricks: SmallPerSeat
    tricks_done: Small

    length: Small
    moves: SmallPerMove
    movers: SmallPerMove

    def copy(self) -> "State":
        return State.from_buffer_copy(self)


state_on_stack = on_stack(State)


@lru_cache
def _blank(rules: Rules) -> State:
    unknown = ("bidder", "trumps", "called", "partner", "suit_led", "best_card", "best_seat")
    return State(
        players=rules.players,
        variant=VARIANTS.index(rules.variant),
        hand_size=rules.hand_size,
        **dict.fromkeys(unknown, NONE),
    )


def blank_state(rules: Rules) -> State:
    """A state with no dealer and no cards yet."""
    return _blank(rules).copy()
