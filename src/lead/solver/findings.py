"""What the search has found out about positions between tricks.

A finding holds for every position with the same *shape* (the leader, and each hand's length in
each suit) in which the same seats hold the cards that it rests on. Ranks count only among the cards
still held, so the king is as the ace once the ace has gone.
"""

import mmap
from collections.abc import MutableSequence, Sequence
from ctypes import c_int8, c_int32, c_int64, sizeof
from typing import Annotated

from lead.jit.bits import count, gather, scatter
from lead.jit.decorators import helper
from lead.jit.records import Record, record
from lead.rules.deal import Deal
from lead.rules.kernel import suit_cards
from lead.rules.move_sets import PACK
from lead.rules.ranks import with_all_above
from lead.rules.state import State

# The verdicts on whether the bid's side can reach a number of tricks.
MISSED, REACHED, OPEN = range(3)

CAPACITY = 1 << 20
_LIST_BITS = 16
_END = 0  # No finding has this index.

_Number = Annotated[int, c_int64]


@record
class Finding(Record):
    shape: _Number
    ranks: _Number
    owners: Annotated[MutableSequence[int], c_int64 * 3]
    older: Annotated[int, c_int32]
    least: Annotated[int, c_int8]  # The tricks that the bid's side takes from here.
    most: Annotated[int, c_int8]


@record
class Findings(Record):
    """Lists of findings by the hash of their shape. When it is full, it starts afresh."""

    all: Annotated[Sequence[Finding], Finding * CAPACITY]
    newest: Annotated[MutableSequence[int], c_int32 * (1 << _LIST_BITS)]
    size: _Number
    capacity: _Number
    scans: _Number
    looks: _Number
    hits: _Number


def new_findings(deal: Deal) -> Findings:
    # A mapping takes memory only as it is filled.
    findings = Findings.from_buffer(mmap.mmap(-1, sizeof(Findings)))
    findings.capacity = CAPACITY
    return findings


@helper
def _shape(state: State) -> int:
    """A number of its own for each shape. The hands are equally long, so clubs need no digit."""
    base = state.hand_size - state.tricks_done + 1
    shape = 0
    for seat in range(state.players):
        for suit in range(1, 4):
            shape = shape * base + count(state.hands[seat] & suit_cards(suit))
    return (shape * state.players + state.turn) * state.hand_size + state.tricks_done


@helper
def _list_of(shape: int) -> int:
    return shape * 0x2545F4914F6CDD1D >> 64 - _LIST_BITS & (1 << _LIST_BITS) - 1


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
def recall(findings: Findings, state: State, needed: int) -> tuple[int, int]:
    """The verdict on taking so many more tricks, and the ranks that it rests on."""
    shape = _shape(state)
    ones, twos, fours = _owners(state)
    index = findings.newest[_list_of(shape)]
    findings.looks += 1
    while index != _END:
        found = findings.all[index]
        findings.scans += 1
        moved = ones ^ found.owners[0] | twos ^ found.owners[1] | fours ^ found.owners[2]
        if (
            not moved & found.ranks
            and found.shape == shape
            and not found.least < needed <= found.most
        ):
            findings.hits += 1
            return REACHED if needed <= found.least else MISSED, scatter(
                found.ranks, PACK & ~state.gone
            )
        index = found.older
    return OPEN, 0


@helper
def remember(findings: Findings, state: State, needed: int, verdict: int, ranks: int) -> None:
    if findings.size + 1 == findings.capacity:
        findings.size = 0
        for index in range(len(findings.newest)):
            findings.newest[index] = _END
    findings.size += 1
    found = findings.all[findings.size]
    found.shape = _shape(state)
    found.ranks = gather(with_all_above(ranks), PACK & ~state.gone)
    found.owners[0], found.owners[1], found.owners[2] = _owners(state)
    found.least = needed if verdict == REACHED else 0
    found.most = state.hand_size if verdict == REACHED else needed - 1
    found.older = findings.newest[_list_of(found.shape)]
    findings.newest[_list_of(found.shape)] = findings.size
