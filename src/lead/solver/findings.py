"""What the search has found out about positions between tricks.

A finding holds for every position with the same *shape* (the leader, the tricks needed, and each
hand's length in each suit) in which the same seats hold the cards that it rests on. Ranks count
only among the cards still held, so the king is as the ace once the ace has gone.
"""

import mmap
from collections.abc import MutableSequence, Sequence
from ctypes import c_int32, c_int64, sizeof
from typing import Annotated

from lead.jit.bits import count, gather, scatter
from lead.jit.decorators import helper
from lead.jit.records import Record, overwrite, record
from lead.rules.kernel import suit_cards
from lead.rules.move_sets import PACK
from lead.rules.ranks import with_all_above
from lead.rules.state import State

# The verdicts on whether the bid's side can reach a number of tricks.
MISSED, REACHED, OPEN = range(3)

FIRST_LISTS = 1 << 7
_LIST_BITS = 18
MOST_LISTS = 1 << _LIST_BITS
FINDINGS_A_LIST = 8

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


@record
class FindingTable(Record):
    """A hash table of lists. It doubles up to 92 MB, and then forgets everything when full."""

    size: _Number  # The lists in use are `lists[size : 2 * size]`, so each size has its own place.
    most_lists: _Number
    lists_used: _Number
    findings_used: _Number
    lists: Annotated[Sequence[FindingList], FindingList * (2 * MOST_LISTS)]
    findings: Annotated[Sequence[Finding], Finding * (FINDINGS_A_LIST * MOST_LISTS)]


def new_table() -> FindingTable:
    # A mapping takes memory only as it is filled.
    table = FindingTable.from_buffer(mmap.mmap(-1, sizeof(FindingTable), access=mmap.ACCESS_COPY))
    table.size, table.most_lists = FIRST_LISTS, MOST_LISTS
    return table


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
def hashed(number: int, bits: int) -> int:
    """The top bits of a product with a large odd number, which all of `number` has a part in."""
    return number * 0x2545F4914F6CDD1D >> 64 - bits & (1 << bits) - 1


@helper
def _place(table: FindingTable, shape: int) -> int:
    """The index of a shape's list, or of the free one that it would take."""
    place = hashed(shape, _LIST_BITS)
    while True:
        place = table.size + (place & table.size - 1)
        if table.lists[place].shape == shape or not table.lists[place].shape:
            return place
        place += 1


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
def _double(table: FindingTable) -> None:
    table.size *= 2
    for place in range(table.size // 2, table.size):
        found = table.lists[place]
        if found.shape:
            overwrite(table.lists[_place(table, found.shape)], found)


@helper
def _forget(table: FindingTable) -> None:
    table.lists_used = table.findings_used = 0
    for place in range(table.size, 2 * table.size):
        table.lists[place].shape = table.lists[place].size = 0


@helper
def _extend(table: FindingTable, found: FindingList) -> bool:
    """Move a full list to the end of the findings, with twice the room, if there is that much."""
    start, room = table.findings_used, max(1, 2 * found.size)
    if start + room > FINDINGS_A_LIST * table.most_lists or table.lists_used > table.size * 3 // 4:
        return False
    for index in range(found.size):
        overwrite(table.findings[start + index], table.findings[found.start + index])
    table.lists_used += found.size == 0
    table.findings_used += room
    found.start = start
    return True


@helper
def remember(table: FindingTable, state: State, needed: int, verdict: int, ranks: int) -> None:
    if table.lists_used > table.size // 2 and table.size < table.most_lists:
        _double(table)
    shape = _shape(state, needed)
    found = table.lists[_place(table, shape)]
    is_full = found.size & found.size - 1 == 0
    if is_full and not _extend(table, found):
        _forget(table)
        return
    finding = table.findings[found.start + found.size]
    finding.ranks = gather(with_all_above(ranks), PACK & ~state.gone)
    finding.owners[0], finding.owners[1], finding.owners[2] = _owners(state)
    finding.verdict = verdict
    found.shape = shape
    found.size += 1
