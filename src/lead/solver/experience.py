"""Which cards have settled questions earlier in a search. They are likely to do so again."""

from collections.abc import MutableSequence, Sequence
from ctypes import c_int8, c_int16
from typing import Annotated

from lead.jit.bits import lowest
from lead.jit.decorators import helper
from lead.jit.records import Record, record
from lead.rules.kernel import suit_cards
from lead.rules.moves import SUITS
from lead.rules.options import PACK_SIZE
from lead.rules.state import State
from lead.solver.findings import hashed

# On the scale of `ratings`, and found in the same way.
SAME_LEAD = 430
MOST_CREDIT = 610
_CREDIT_STEPS = 4  # Credit moves a sixteenth of the way to its bound each time.

# An occasion is the card to beat for a seat that can follow suit, or else one of these.
_VOID = PACK_SIZE
_LEADING = _VOID + len(SUITS)
_HAND_BITS = 12


@record
class Experience(Record):
    credit: Annotated[Sequence[MutableSequence[int]], c_int16 * PACK_SIZE * (_LEADING + 1)]
    lead_by_hand: Annotated[MutableSequence[int], c_int8 * (1 << _HAND_BITS)]


@helper
def _occasion(state: State) -> int:
    if state.trick_size == 0:
        return _LEADING
    can_follow = state.hands[state.turn] & suit_cards(state.suit_led)
    return state.best_card if can_follow else _VOID + state.suit_led


@helper
def _hand_hash(state: State) -> int:
    return hashed(state.hands[state.turn], _HAND_BITS)


@helper
def add_experience(
    experience: Experience, state: State, cards: int, ratings: MutableSequence[int]
) -> None:
    occasion = _occasion(state)
    if occasion == _LEADING:
        ratings[experience.lead_by_hand[_hand_hash(state)]] += SAME_LEAD
    while cards:
        ratings[lowest(cards)] += experience.credit[occasion][lowest(cards)]
        cards &= cards - 1


@helper
def learn(experience: Experience, state: State, card: int, failed: int) -> None:
    """Note that a card has settled a position, after some others had failed to."""
    occasion = _occasion(state)
    credit = experience.credit[occasion]
    if occasion == _LEADING:
        experience.lead_by_hand[_hand_hash(state)] = card
    if failed:
        credit[card] += MOST_CREDIT - credit[card] >> _CREDIT_STEPS
    while failed:
        credit[lowest(failed)] -= MOST_CREDIT + credit[lowest(failed)] >> _CREDIT_STEPS
        failed &= failed - 1
