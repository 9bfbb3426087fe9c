"""What the search has found out about positions between tricks.

A finding holds for every position with the same *shape* (the leader, the tricks needed, and each
hand's length in each suit) in which the same seats hold the cards that it rests on. Ranks count
only among the cards still held, so the king is as the ace once the ace has gone.
"""

from collections.abc import MutableSequence
from ctypes import c_int32, c_int64
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lead.jit.bits import count, gather, scatter
from lead.jit.decorators import helper
from lead.jit.records import Record, overwrite, record
from lead.rules.kernel import suit_cards
from lead.rules.move_sets import PACK
from lead.rules.ranks import with_all_above
from lead.rules.state import State

# The verdicts on whether the bid's side can reach a number of tricks.
MISSED, REACHED, OPEN = range(3)

MAX_LISTS = 1 << 18  # With their findings, 88 MB.
FINDINGS_A_LIST = 8

_LISTS, _FINDINGS = range(2)

_Number = Annotated[int, c_int64]


@record
class Finding(Record):
    ranks: _Number  # The cards that it rests on, among those still held.
    owners: Annotated[MutableSequence[int], c_int64 * 3]
    verdict: _Number


@record
class FindingList(Record):
    """Where the findings of one shape lie, side by side. Its room is a power of two."""

    shape: _Number  # 0 while the list is free.
    start: Annotated[int, c_int32]
    size: Annotated[int, c_int32]


class FindingTable(NamedTuple):
    """Its size is fixed. When it is full, it forgets everything."""

    lists: NDArray[Any]
    findings: NDArray[Any]
    used: NDArray[np.int64]  # How many of each.


def lists_for(cards: int) -> int:
    """Enough for a position with so many cards in the hands: a small one is quick to set up."""
    return min(MAX_LISTS, 4 << cards // 3)


def new_table(lists: int) -> FindingTable:
    findings = np.empty(FINDINGS_A_LIST * lists, Finding.dtype())
    return FindingTable(np.zeros(lists, FindingList.dtype()), findings, np.zeros(2, np.int64))


@helper
def _shape(state: State, needed: int) -> int:
    """A number of its own for each shape. After the first trick, it fits in 63 bits."""
    base = state.hand_size - state.tricks_done + 1
    shape = state.turn
    for seat in range(state.players):
        lengths = 0
        for suit in range(3):  # The hands are equally long, so the last suit follows.
            lengths = lengths * base + count(state.hands[seat] & suit_cards(suit))
        shape = shape * (base * base * base) + lengths
    return (shape * state.hand_size + needed) * state.hand_size + state.tricks_done


@helper
def _place(table: FindingTable, shape: int) -> int:
    """The index of a shape's list, or of the free one that it would take."""
    last = len(table.lists) - 1
    place = shape * 0x2545F4914F6CDD1D >> 46 & last
    while table.lists[place].shape != shape and table.lists[place].shape:
        place = place + 1 & last
    return place


@helper
def _owners(state: State) -> tuple[int, int, int]:
    """For each card still held, the three binary digits of its holder's seat."""
    hands, held = state.hands, PACK & ~state.gone
    return (
        gather(hands[1] | hands[3] | hands[5], held),
        gather(hands[2] | hands[3], held),
        gather(hands[4] | hands[5], held),
    )


@helper
def recall(table: FindingTable, state: State, needed: int) -> tuple[int, int]:
    """The verdict on taking so many more tricks, and the ranks that it rests on."""
    found = table.lists[_place(table, _shape(state, needed))]
    ones, twos, fours = _owners(state)
    for index in range(found.start + found.size - 1, found.start - 1, -1):
        finding = table.findings[index]
        owners = finding.owners
        if not (ones ^ owners[0] | twos ^ owners[1] | fours ^ owners[2]) & finding.ranks:
            return finding.verdict, scatter(finding.ranks, PACK & ~state.gone)
    return OPEN, 0


@helper
def _forget(table: FindingTable) -> None:
    table.used[_LISTS] = table.used[_FINDINGS] = 0
    for place in range(len(table.lists)):
        table.lists[place].shape = table.lists[place].size = 0


@helper
def _make_room(table: FindingTable, found: FindingList) -> None:
    """Move a full list to the end of the findings, with twice the room."""
    start = table.used[_FINDINGS]
    for index in range(found.size):
        overwrite(table.findings[start + index], table.findings[found.start + index])
    table.used[_LISTS] += found.size == 0
    table.used[_FINDINGS] += max(1, 2 * found.size)
    found.start = start


@helper
def remember(table: FindingTable, state: State, needed: int, verdict: int, ranks: int) -> None:
    shape = _shape(state, needed)
    found = table.lists[_place(table, shape)]
    if found.size & found.size - 1 == 0:
        is_crowded = table.used[_LISTS] >= len(table.lists) * 3 // 4
        if is_crowded or table.used[_FINDINGS] + 2 * found.size >= len(table.findings):
            _forget(table)
            return
        _make_room(table, found)
    finding = table.findings[found.start + found.size]
    finding.ranks = gather(with_all_above(ranks), PACK & ~state.gone)
    finding.owners[0], finding.owners[1], finding.owners[2] = _owners(state)
    finding.verdict = verdict
    found.shape = shape
    found.size += 1
