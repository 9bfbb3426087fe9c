"""Can the bid's side reach a number of tricks? A depth-first search that answers yes or no.

With each answer goes the set of cards whose ranks it rests on: in each suit, those down to the
lowest that took a trick by its rank. The cards below are *small*, and the answer holds however
they are swapped within their suit. So one small card stands for all of its suit in a hand, and one
finding stands for many positions.

The search keeps its own stack, so that it can stop at any card and carry on later.
"""

from collections.abc import MutableSequence, Sequence
from ctypes import c_int16, c_int64
from typing import Annotated

from lead.jit.bits import count, highest, lowest
from lead.jit.decorators import compiled, helper
from lead.jit.records import Record, overwrite, record
from lead.rules.deal import Deal
from lead.rules.kernel import (
    apply_card,
    called_card_is_due,
    counted_tricks,
    legal_cards,
    shares_bid,
    suit_cards,
    suit_of,
)
from lead.rules.move_sets import PACK
from lead.rules.options import PACK_SIZE
from lead.rules.ranks import higher_in_runs, with_all_above
from lead.rules.state import State
from lead.solver.findings import MISSED, OPEN, REACHED, Findings, recall, remember
from lead.solver.ordering import rate_cards
from lead.solver.sure_tricks import sure_tricks

_Number = Annotated[int, c_int64]


@record
class Frame(Record):
    """One position of the line that is being searched."""

    state: Annotated[State, State]  # Its `gone` has the leftovers too.
    trick: _Number  # The cards of the trick in progress or, between tricks, of the last one.
    untried: _Number
    equals: _Number  # Legal cards that are left out, as a lower one does the same.
    card: _Number  # The one being tried.
    ranks: _Number  # What the answer so far rests on.
    ratings: Annotated[MutableSequence[int], c_int16 * PACK_SIZE]


@record
class SearchStack(Record):
    frames: Annotated[Sequence[Frame], Frame * (PACK_SIZE + 1)]
    depth: _Number
    target: _Number
    positions: _Number


def begin(stack: SearchStack, deal: Deal, target: int) -> None:
    root = stack.frames[0]
    root.state = deal.state()
    root.state.gone = PACK - sum(root.state.hands)
    root.trick = sum(1 << card for card in deal.trick)
    stack.depth, stack.target = 0, target


@helper
def _is_between_tricks(state: State) -> bool:
    """Whether nothing but the hands and the seat on turn decides what can happen."""
    return state.trick_size == 0 and not called_card_is_due(state)


@helper
def _judge(findings: Findings, state: State, target: int) -> tuple[int, int]:
    """A verdict with no search, if there is one, and the ranks that it rests on."""
    needed = target - counted_tricks(state)
    if needed <= 0:
        return REACHED, 0
    if needed > state.hand_size - state.tricks_done:
        return MISSED, 0
    if not _is_between_tricks(state):
        return OPEN, 0
    verdict, ranks = sure_tricks(state, needed)
    if verdict != OPEN:
        return verdict, ranks
    return recall(findings, state, needed)


@helper
def _list_cards(frame: Frame) -> None:
    state = frame.state
    legal = legal_cards(state, state.hands[state.turn])
    frame.equals = higher_in_runs(state, legal)
    frame.untried = legal & ~frame.equals
    frame.ranks = 0
    if count(frame.untried) > 1:
        rate_cards(state, frame.untried, frame.ratings)


@helper
def _try_next(frame: Frame, child: Frame) -> None:
    card = lowest(frame.untried)
    others = frame.untried & frame.untried - 1
    while others:
        card = lowest(others) if frame.ratings[lowest(others)] > frame.ratings[card] else card
        others &= others - 1
    frame.card = card
    frame.untried ^= 1 << card
    child.trick = (frame.trick if frame.state.trick_size else 0) | 1 << card
    overwrite(child.state, frame.state)
    apply_card(child.state, child.state.turn, card)


@helper
def _won_by_rank(frame: Frame) -> int:
    """The card that has just taken a trick, if it had to beat another of its suit."""
    best = frame.state.best_card
    is_contested = count(frame.trick & suit_cards(suit_of(best))) > 1
    return 1 << best if is_contested and not frame.state.trick_size else 0


@helper
def _settles(frame: Frame, verdict: int, ranks: int) -> bool:
    """Take in the verdict on the card tried. Returns whether it is also that on the position."""
    state = frame.state
    if (verdict == REACHED) == shares_bid(state, state.turn):
        frame.ranks = ranks
        return True
    small = suit_cards(suit_of(frame.card)) & ~with_all_above(ranks)
    if small >> frame.card & 1:
        frame.untried &= ~small
        # If a run reaches from small cards to others, its being a run has now mattered.
        own = state.hands[state.turn]
        above = own & ~small & -1 << frame.card
        ranks |= 1 << highest(own & small) if above & -above & frame.equals else 0
    frame.ranks |= ranks
    return not frame.untried


@compiled
def advance(stack: SearchStack, findings: Findings, positions: int) -> int:
    """Search on. The verdict is `OPEN` if it is not found within so many more positions."""
    depth, target = stack.depth, stack.target
    for _ in range(positions):
        stack.positions += 1
        frame = stack.frames[depth]
        verdict, ranks = _judge(findings, frame.state, target)
        if verdict == OPEN:
            _list_cards(frame)
        while verdict != OPEN:
            if depth == 0:
                return verdict
            ranks |= _won_by_rank(frame)
            depth -= 1
            frame = stack.frames[depth]
            verdict = verdict if _settles(frame, verdict, ranks) else OPEN
            ranks = frame.ranks
            if verdict != OPEN and _is_between_tricks(frame.state):
                needed = target - counted_tricks(frame.state)
                remember(findings, frame.state, needed, verdict, ranks)
        depth += 1
        _try_next(frame, stack.frames[depth])
    stack.depth = depth
    return OPEN
