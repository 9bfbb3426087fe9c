"""Deals that fit what a seat knows, each exactly as likely as any other.

The unseen cards are dealt one at a time into places: first one seat's, then the next's, and last
the leftovers. What a seat cannot hold is always whole *kinds* of card: a suit, or the called card.
So a table of how many ways there are to finish, by the number left of each kind, gives every draw
its right odds, and no draw leads to a dead end.
"""

from collections.abc import MutableSequence
from ctypes import c_double, c_int8, c_int64
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from lead.jit.bits import count
from lead.jit.decorators import compiled, helper, routine
from lead.jit.records import Record, on_stack, overwrite, record
from lead.rules.chance import Generator, random_fraction, random_member, seed_or_secret
from lead.rules.deal import Deal
from lead.rules.errors import whole_number
from lead.rules.kernel import called_card_is_due, holder, suit_cards, suit_of
from lead.rules.move_sets import PACK
from lead.rules.moves import SUIT_SIZE
from lead.rules.options import PACK_SIZE
from lead.rules.state import CALL, NONE, ORIGINAL, PLAY, State
from lead.rules.view import View, checked_view

MAX_SAMPLES = 1_000_000

KINDS = 5
CALLED_KIND = 4
_PerKind = Annotated[MutableSequence[int], c_int64 * KINDS]


@record
class Sampler(Record):
    known: Annotated[State, State]
    places: Annotated[int, c_int64]
    owner: Annotated[MutableSequence[int], c_int8 * PACK_SIZE]  # `NONE` for a leftover.
    barred: Annotated[MutableSequence[int], c_int64 * PACK_SIZE]
    kinds: _PerKind
    stride: _PerKind  # How far one card of a kind moves the index into `ways`.
    start: Annotated[int, c_int64]
    ways: Annotated[MutableSequence[float], c_double * (2 * (SUIT_SIZE + 1) ** 4)]


@record
class _Stock(Record):
    kinds: _PerKind


_stock_on_stack = on_stack(_Stock)


@helper
def _barred(state: State, owner: int) -> int:
    """The cards that the public moves show a seat, or the leftovers, not to have."""
    barred = 0 if owner == NONE else state.voids[owner]
    if state.called == NONE:
        return barred
    if owner == state.bidder:
        return barred | 1 << state.called
    if state.variant == ORIGINAL:
        if suit_of(state.called) != state.trumps:  # Only a bidder with all 13 may call that.
            barred |= suit_cards(state.trumps)
        if owner != NONE and state.played[owner]:
            barred |= 1 << state.called
    return barred


@compiled
def _prepare(sampler: Sampler) -> None:
    state = sampler.known
    unseen = PACK & ~state.gone
    for seat in range(state.players):
        unseen &= ~state.hands[seat]
    sampler.places = count(unseen)

    place = sampler.places
    for seat in range(state.players):
        for _ in range(state.hand_size - count(state.hands[seat] | state.played[seat])):
            place -= 1
            sampler.owner[place] = seat
    for leftover in range(place):
        sampler.owner[leftover] = NONE
    for place in range(sampler.places):
        sampler.barred[place] = _barred(state, sampler.owner[place])

    called = 0 if state.called == NONE else 1 << state.called
    size = 1
    for kind in range(KINDS):
        sampler.kinds[kind] = unseen & (
            called if kind == CALLED_KIND else suit_cards(kind) & ~called
        )
        sampler.stride[kind] = size
        size *= count(sampler.kinds[kind]) + 1
    sampler.start = size - 1

    # `left` counts up like an odometer, a wheel for each kind, in step with the index.
    left = _stock_on_stack().kinds
    for kind in range(KINDS):
        left[kind] = 0
    sampler.ways[0] = 1.0
    place = -1
    for index in range(1, size):
        for kind in range(KINDS):
            if left[kind] < count(sampler.kinds[kind]):
                left[kind] += 1
                place += 1
                break
            place -= left[kind]
            left[kind] = 0
        ways = 0.0
        for kind in range(KINDS):
            if left[kind] and not sampler.kinds[kind] & sampler.barred[place]:
                ways += left[kind] * sampler.ways[index - sampler.stride[kind]]
        sampler.ways[index] = ways


def sampler_for(view: View) -> Sampler:
    sampler = Sampler(known=checked_view(view).state())
    _prepare(sampler)
    if not sampler.ways[sampler.start]:
        raise ValueError("No deal fits this view")
    return sampler


@helper
def _draw(sampler: Sampler, generator: Generator, state: State) -> None:
    overwrite(state, sampler.known)
    stock = _stock_on_stack().kinds
    for kind in range(KINDS):
        stock[kind] = sampler.kinds[kind]
    index = sampler.start
    for place in range(sampler.places - 1, -1, -1):
        owner = sampler.owner[place]
        if owner == NONE:
            break
        mark = random_fraction(generator) * sampler.ways[index]
        chosen = 0
        for kind in range(KINDS):
            cards = count(stock[kind] & ~sampler.barred[place])
            ways = cards * sampler.ways[index - (sampler.stride[kind] if cards else 0)]
            chosen = kind if (mark >= 0) & (ways > 0) else chosen
            mark -= ways
        card = 1 << random_member(generator, stock[chosen])
        state.hands[owner] |= card
        stock[chosen] ^= card
        index -= sampler.stride[chosen]


@routine
def sample(sampler: Sampler, generator: Generator, state: State) -> None:
    """Overwrite `state` with a whole deal that fits."""
    while True:
        _draw(sampler, generator, state)
        owes_trump = called_card_is_due(state) and CALL <= state.phase <= PLAY and not state.gone
        if not owes_trump or state.hands[state.bidder] & suit_cards(state.trumps):
            break
    if state.called != NONE:
        state.partner = holder(state, state.called)


@compiled
def _fill(sampler: Sampler, generator: Generator, states: NDArray[np.void]) -> None:
    for index in range(len(states)):
        sample(sampler, generator, states[index])


def sample_states(sampler: Sampler, generator: Generator, samples: int) -> NDArray[np.void]:
    states = np.empty(samples, State.dtype())
    _fill(sampler, generator, states)
    return states


def sample_deals(view: View, count: int, seed: int | None = None) -> list[Deal]:
    """Whole deals that give this view, drawn evenly from all that do. They can be played on."""
    count = whole_number(count, "The number of samples", 0, MAX_SAMPLES)
    generator = Generator.seeded(seed_or_secret(seed), "samples")
    return [
        Deal.from_state(view.rules, State.from_buffer_copy(state), view.scores)
        for state in sample_states(sampler_for(view), generator, count)
    ]
