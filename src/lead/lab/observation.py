"""What a seat knows, as numbers for a learner. Every environment uses this one layout."""

from collections.abc import MutableSequence, Sequence
from ctypes import c_int8, sizeof
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from lead.jit.bits import spread
from lead.jit.decorators import direct, helper
from lead.jit.records import Record, record
from lead.rules.deal import Deal
from lead.rules.kernel import first_move, legal_moves, suit_cards
from lead.rules.move_sets import PACK
from lead.rules.moves import FIRST_TRUMPS, MAX_BID, MOVE_COUNT, SUITS
from lead.rules.options import MAX_PLAYERS, PACK_SIZE, PHASES, VARIANTS
from lead.rules.state import NONE, State
from lead.rules.view import View, checked_view

_SUIT_COUNT = len(SUITS)
_BYTE = np.iinfo(np.int8)

_Numbers = MutableSequence[int]
_Cards = Annotated[_Numbers, c_int8 * PACK_SIZE]
_Suits = Annotated[_Numbers, c_int8 * _SUIT_COUNT]
_Places = Annotated[_Numbers, c_int8 * MAX_PLAYERS]


@record
class Observation(Record):
    """A *place* is a seat counted clockwise from the observer, whose own place is 0."""

    hand: _Cards
    unseen: _Cards
    played: Annotated[Sequence[_Numbers], c_int8 * PACK_SIZE * MAX_PLAYERS]
    trick: _Cards
    called: _Cards
    voids: Annotated[Sequence[_Numbers], c_int8 * _SUIT_COUNT * MAX_PLAYERS]
    trumps: _Suits
    suit_led: _Suits
    phase: Annotated[_Numbers, c_int8 * len(PHASES)]
    variant: Annotated[_Numbers, c_int8 * len(VARIANTS)]
    seated: _Places
    dealer: _Places
    turn: _Places
    passed: _Places
    bidder: _Places
    partner: _Places
    leader: _Places
    winning: _Places
    bids: _Places
    tricks: _Places
    needed: _Places


@record
class Mask(Record):
    cards: _Cards
    others: Annotated[_Numbers, c_int8 * (MOVE_COUNT - FIRST_TRUMPS)]


SIZE = sizeof(Observation)
LAYOUT = Observation.dtype()


def observe(view: View) -> NDArray[np.int8]:
    """A view as the environments show it, so that what was learned there can play anywhere.

    A watcher's has no hand, and counts places from seat 0.
    """
    return observe_seat(checked_view(view), view.seat or 0)[0]


def fields(observations: NDArray[np.int8]) -> NDArray[Any]:
    """One observation or many, with its parts by name: `fields(observation)["hand"]`."""
    if observations.dtype != np.int8 or observations.shape[-1:] != (SIZE,):
        raise ValueError(f"An observation is {SIZE} numbers of type int8")
    return np.ascontiguousarray(observations).view(LAYOUT)[..., 0]


def bounds() -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The least and the most that each number can be."""
    low, high = np.zeros(SIZE, np.int8), np.ones(SIZE, np.int8)
    fields(high)["bids"] = fields(high)["tricks"] = MAX_BID
    fields(low)["needed"], fields(high)["needed"] = _BYTE.min, _BYTE.max
    return low, high


def observe_seat(deal: Deal | View, seat: int) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """A seat's observation and its mask of legal moves."""
    rules, scores = deal.rules, deal.scores
    seen: Any = Observation()  # NumPy's stubs do not know that a record is a buffer.
    mask: Any = Mask()
    _write_both.native(deal.state(), rules.seat(seat), seen, mask)
    if scores is not None:
        for place, score in enumerate((*scores[seat:], *scores[:seat])):
            seen.needed[place] = max(_BYTE.min, min(rules.target - score, _BYTE.max))
    return np.frombuffer(seen, np.int8), np.frombuffer(mask, np.int8)


@direct
def _write_both(state: State, seat: int, seen: Observation, mask: Mask) -> None:
    write_observation(state, seat, seen)
    if seat == state.turn:
        write_mask(state, mask)


@helper
def write_observation(state: State, seat: int, seen: Observation) -> None:
    """Fill in a blank observation. Of the state's secrets, this reads only the seat's own hand."""
    hand = state.hands[seat]
    called = 0 if state.called == NONE else 1 << state.called
    spread(hand, seen.hand, 0)
    spread(PACK & ~hand & ~state.gone, seen.unseen, 0)
    seen.phase[state.phase] = 1
    seen.variant[state.variant] = 1
    if state.trumps != NONE:
        seen.trumps[state.trumps] = 1
    if called:
        seen.called[state.called] = 1
    for place in range(state.players):
        other = seat + place - (state.players if seat + place >= state.players else 0)
        _write_place(state, other, place, seen)
        seen.partner[place] = state.played[other] & called != 0
    seen.partner[0] |= hand & called != 0
    if state.trick_size:
        first = state.length - state.trick_size
        for index in range(first, state.length):
            seen.trick[state.moves[index]] = 1
        seen.suit_led[state.suit_led] = 1
        seen.leader[_place_of(state, state.movers[first], seat)] = 1
        seen.winning[_place_of(state, state.best_seat, seat)] = 1


@helper
def _write_place(state: State, seat: int, place: int, seen: Observation) -> None:
    spread(state.played[seat], seen.played, place)
    for suit in range(_SUIT_COUNT):
        seen.voids[place][suit] = state.voids[seat] & suit_cards(suit) != 0
    seen.seated[place] = 1
    seen.dealer[place] = seat == state.dealer
    seen.turn[place] = seat == state.turn
    seen.passed[place] = state.passed >> seat & 1
    seen.bidder[place] = seat == state.bidder
    seen.bids[place] = state.bids[seat]
    seen.tricks[place] = state.tricks[seat]


@helper
def _place_of(state: State, seat: int, observer: int) -> int:
    return seat - observer + (state.players if seat < observer else 0)


@helper
def write_mask(state: State, mask: Mask) -> None:
    """Fill in a blank mask for the seat on turn."""
    legal = legal_moves(state)
    if first_move(legal) == FIRST_TRUMPS:
        spread(legal, mask.others, 0)
    else:
        spread(legal, mask.cards, 0)
