"""Tricks that a side takes whatever the other does, counted between tricks with no search."""

from lead.jit.bits import count, highest
from lead.jit.decorators import helper
from lead.rules.kernel import shares_bid, suit_cards
from lead.rules.move_sets import PACK
from lead.rules.state import State
from lead.solver.findings import MISSED, OPEN, REACHED


@helper
def _top_trumps(state: State, for_bid: bool, wanted: int) -> tuple[bool, int]:
    """Whether one hand's trumps are worth so many tricks: a rival's trump stops at most one."""
    trumps = suit_cards(state.trumps)
    rivals = 0
    for seat in range(state.players):
        rivals |= state.hands[seat] & trumps if shares_bid(state, seat) != for_bid else 0
    for seat in range(state.players):
        own = state.hands[seat] & trumps
        if count(own) < wanted or own & rivals:
            continue
        if count(own) - count(rivals) >= wanted:
            return True, 0
        kept = 0
        while own:
            card = highest(own)
            own ^= 1 << card
            kept += 1
            if kept - count(rivals >> card) >= wanted:
                return True, 1 << card
    return False, 0


@helper
def _cashed(state: State, seat: int, wanted: int) -> tuple[bool, int]:
    """Whether a seat on lead takes so many tricks from the top: trumps first, then the others."""
    hand, trumps = state.hands[seat], suit_cards(state.trumps)
    others = PACK & ~state.gone & ~hand
    side = shares_bid(state, seat)
    total = ranks = drawn = 0
    room = wanted
    for step in range(4):
        suit = suit_cards(state.trumps + step & 3)
        own = hand & suit
        rounds = count(own)
        longest = 0
        for other in range(state.players):
            theirs = state.hands[other]
            if other != seat:
                longest = max(longest, count(theirs & suit))
                if step and count(theirs & trumps) > drawn:
                    if shares_bid(state, other) != side:
                        rounds = min(rounds, count(theirs & suit))
                    else:
                        room = min(room, drawn + count(theirs & ~trumps))
        masters = own & -1 << highest(others & suit) + 1
        if count(masters) < longest:
            rounds = min(rounds, count(masters))
        rounds = min(rounds, wanted - total)
        for _ in range(min(rounds, longest)):
            ranks |= 1 << highest(masters)
            masters ^= 1 << highest(masters)
        total += rounds
        drawn = drawn if step else rounds
        if min(total, room) >= wanted:
            return True, ranks
    return False, 0


@helper
def sure_tricks(state: State, needed: int) -> tuple[int, int]:
    """The verdict on the bid's side taking so many more, and the ranks that it rests on."""
    to_defeat = state.hand_size - state.tricks_done - needed + 1
    for for_bid in (True, False):
        is_sure, ranks = _top_trumps(state, for_bid, needed if for_bid else to_defeat)
        if is_sure:
            return REACHED if for_bid else MISSED, ranks
    for_bid = shares_bid(state, state.turn)
    is_sure, ranks = _cashed(state, state.turn, needed if for_bid else to_defeat)
    if is_sure:
        return REACHED if for_bid else MISSED, ranks
    return OPEN, 0
