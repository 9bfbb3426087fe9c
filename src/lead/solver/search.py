"""Can the bid's side reach a number of tricks? A depth-first search that answers yes or no.

With each answer goes the set of cards whose ranks it rests on: in each suit, those down to the
lowest that took a trick by its rank. The cards below are *small*, and the answer holds however
they are swapped within their suit. So one small card stands for all of its suit in a hand, and one
finding stands for many positions. A *run* of cards with none in play between them is tried once.

The search keeps its own stack, so that it can stop at any card and carry on later.
"""

from collections.abc import MutableSequence, Sequence
from ctypes import c_int16, c_int64
from typing import Annotated

from lead.jit.bits import count, highest, lowest
from lead.jit.decorators import compiled, helper
from lead.jit.records import Record, overwrite, record
from lead.rules.kernel import (
    apply_card,
    cards_beating,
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
from lead.solver.experience import Experience, add_experience, learn
from lead.solver.findings import MISSED, OPEN, REACHED, FindingTable, recall, remember
from lead.solver.ratings import rate_leads, rate_replies
from lead.solver.sure_tricks import UNSURE, by_cashing, by_trumps

_Number = Annotated[int, c_int64]
_Cards = Annotated[int, c_int64]


@record
class Frame(Record):
    """One position of the line that is being searched. A run goes by its lowest card."""

    state: Annotated[State, State]  # Its `gone` has the leftovers too.
    trick: _Cards  # Those of the trick in progress or, between tricks, of the last one.
    higher: _Cards  # The legal cards that are not the lowest of their runs.
    untried: _Cards
    failed: _Cards
    run: _Number  # The one being tried.
    card: _Number  # The card of it that was played.
    ranks: _Cards  # What the answer so far rests on.
    ratings: Annotated[MutableSequence[int], c_int16 * PACK_SIZE]


@record
class SearchStack(Record):
    frames: Annotated[Sequence[Frame], Frame * (PACK_SIZE + 1)]
    depth: _Number
    target: _Number
    bid_cards: _Cards  # All that were dealt to the bid's side.
    positions: _Number  # How many have been searched.
    experience: Annotated[Experience, Experience]


def begin(stack: SearchStack, state: State, side: int, target: int) -> None:
    """Set a question. `side` has a bit for each seat that shares the bid."""
    root = stack.frames[0]
    root.state = state
    root.state.gone = PACK - sum(state.hands)
    root.trick = sum(
        1 << card for card in state.moves[state.length - state.trick_size : state.length]
    )
    seats = [seat for seat in range(state.players) if side >> seat & 1]
    stack.bid_cards = sum(state.hands[seat] | state.played[seat] for seat in seats)
    stack.depth, stack.target = 0, target


@helper
def _is_between_tricks(state: State) -> bool:
    """Not before the first, which is reached in only one way and may have a rule of its own."""
    return state.trick_size == 0 and state.tricks_done > 0


@helper
def _judge(stack: SearchStack, table: FindingTable, state: State) -> tuple[int, int]:
    """A verdict with no search, if there is one, and the ranks that it rests on."""
    needed = stack.target - counted_tricks(state)
    to_defeat = state.hand_size - state.tricks_done - needed + 1
    if needed <= 0 or to_defeat <= 0:
        return REACHED if needed <= 0 else MISSED, 0
    ranks = by_trumps(state, stack.bid_cards, needed)
    if ranks != UNSURE:
        return REACHED, ranks
    ranks = by_trumps(state, ~stack.bid_cards, to_defeat)
    if ranks != UNSURE:
        return MISSED, ranks
    verdict, ranks = recall(table, state, needed)
    if verdict != OPEN:
        return verdict, ranks
    for_bid = shares_bid(state, state.turn)
    ranks = by_cashing(state, _ours(stack, state), needed if for_bid else to_defeat)
    return OPEN if ranks == UNSURE else REACHED if for_bid else MISSED, ranks


@helper
def _ours(stack: SearchStack, state: State) -> int:
    return stack.bid_cards if shares_bid(state, state.turn) else ~stack.bid_cards


@helper
def _list_runs(stack: SearchStack, frame: Frame) -> None:
    state = frame.state
    legal = legal_cards(state, state.hands[state.turn])
    frame.higher = higher_in_runs(state, legal)
    frame.untried = legal & ~frame.higher
    frame.ranks = frame.failed = 0
    if count(frame.untried) > 1:
        if state.trick_size:
            rate_replies(state, _ours(stack, state), frame.untried, frame.ratings)
        else:
            rate_leads(state, _ours(stack, state), frame.untried, frame.ratings)
        add_experience(stack.experience, state, frame.untried, frame.ratings)


@helper
def _best_untried(frame: Frame) -> int:
    best, others = lowest(frame.untried), frame.untried & frame.untried - 1
    while others:
        best = lowest(others) if frame.ratings[lowest(others)] > frame.ratings[best] else best
        others &= others - 1
    return best


@helper
def _card_of(frame: Frame, run: int) -> int:
    """The top of a run if it may take the trick, since then fewer ranks matter; else the bottom."""
    state = frame.state
    later_runs = state.hands[state.turn] & ~frame.higher & -2 << run
    top = highest(1 << run | frame.higher & (later_runs & -later_runs) - 1)
    may_win = state.trick_size == 0 or cards_beating(state, state.best_card) >> run & 1
    return top if may_win else run


@helper
def _try_next(frame: Frame, child: Frame) -> None:
    frame.run = _best_untried(frame)
    frame.card = _card_of(frame, frame.run)
    frame.untried ^= 1 << frame.run
    child.trick = (frame.trick if frame.state.trick_size else 0) | 1 << frame.card
    overwrite(child.state, frame.state)
    apply_card(child.state, frame.state.turn, frame.card)


@helper
def _won_by_rank(frame: Frame) -> int:
    """The card that has just taken a trick, if it had to beat another of its suit."""
    if frame.state.trick_size:
        return 0
    best = frame.state.best_card
    return 1 << best if count(frame.trick & suit_cards(suit_of(best))) > 1 else 0


@helper
def _rule_out(frame: Frame, ranks: int) -> None:
    """Note that the card tried has failed, and with it every card that would do the same."""
    small = suit_cards(suit_of(frame.card)) & ~with_all_above(ranks)
    # Where a run reaches from small cards up to others, its being a run has mattered.
    if small >> frame.card & 1:
        frame.untried &= ~small
        hand = frame.state.hands[frame.state.turn]
        above = hand & ~small & -1 << frame.card
        ranks |= 1 << highest(hand & small) if above & -above & frame.higher else 0
    else:
        ranks |= small & 1 << frame.run
    frame.ranks |= ranks
    frame.failed |= 1 << frame.run


@helper
def _settles(stack: SearchStack, frame: Frame, verdict: int, ranks: int) -> bool:
    """Take in the verdict on the card tried. Returns whether it is also that on the position."""
    if (verdict == REACHED) == shares_bid(frame.state, frame.state.turn):
        frame.ranks = ranks
        learn(stack.experience, frame.state, frame.run, frame.failed)
        return True
    _rule_out(frame, ranks)
    return not frame.untried


@compiled
def advance(stack: SearchStack, table: FindingTable, positions: int) -> int:
    """Search on. The verdict is `OPEN` if it is not found within so many more positions."""
    depth = stack.depth
    for _ in range(positions):
        stack.positions += 1
        frame, verdict, ranks = stack.frames[depth], OPEN, 0
        if _is_between_tricks(frame.state):
            verdict, ranks = _judge(stack, table, frame.state)
        if verdict == OPEN:
            _list_runs(stack, frame)
        while verdict != OPEN:
            if depth == 0:
                return verdict
            ranks |= _won_by_rank(frame)
            depth -= 1
            frame = stack.frames[depth]
            if not _settles(stack, frame, verdict, ranks):
                break
            ranks = frame.ranks
            if _is_between_tricks(frame.state):
                needed = stack.target - counted_tricks(frame.state)
                remember(table, frame.state, needed, verdict, ranks)
        depth += 1
        _try_next(frame, stack.frames[depth])
    stack.depth = depth
    return OPEN
