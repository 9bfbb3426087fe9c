"""Tricks that a side takes whatever the other does, counted between tricks with no search.

`ours` is every card of that side. A count gives the ranks that it rests on, or `UNSURE`.
"""

from lead.jit.bits import count, highest, scatter
from lead.jit.decorators import helper
from lead.rules.kernel import suit_cards
from lead.rules.state import State

UNSURE = -1


@helper
def by_trumps(state: State, ours: int, wanted: int) -> int:
    """From one hand's trumps, whoever leads: each of the other side's stops at most one."""
    trumps = suit_cards(state.trumps) & ~state.gone
    theirs = trumps & ~ours
    if count(trumps & ours) < wanted:
        return UNSURE
    for seat in range(state.players):
        own = state.hands[seat] & trumps & ours
        if count(own) - count(theirs) >= wanted:
            return 0
        for counted in range(wanted, count(own) + 1):
            last = scatter(1 << count(own) - counted, own)
            if counted - count(theirs & -last) >= wanted:
                return last
    return UNSURE


@helper
def _rounds(
    state: State, ours: int, hand: int, suit: int, drawn: int, wanted: int
) -> tuple[int, int]:
    """How often a hand can lead a suit and win, after `drawn` rounds of trumps; and the ranks."""
    cards, trumps = suit_cards(suit), suit_cards(state.trumps)
    masters = hand & cards & -1 << highest(cards & ~state.gone & ~hand) + 1
    if not masters:
        return 0, 0
    rounds, longest = min(count(hand & cards), wanted), 0
    for seat in range(state.players):
        other = state.hands[seat] & ~hand
        longest = max(longest, count(other & cards))
        can_ruff = (cards != trumps) & (count(other & trumps & ~ours) > drawn)
        rounds = min(rounds, count(other & cards)) if can_ruff else rounds
    # Low cards win too, once the masters have drawn all the others.
    rounds = min(rounds, count(masters)) if count(masters) < longest else rounds
    return rounds, scatter(1 << count(masters) - min(rounds, longest), masters)


@helper
def _winners(state: State, ours: int, hand: int, drawn: int, wanted: int) -> tuple[int, int, int]:
    """What a hand on lead takes in trumps, then in the side suits; and the ranks."""
    in_trumps, ranks = _rounds(state, ours, hand, state.trumps, 0, wanted)
    in_sides = 0
    for step in range(1, 4):
        still_wanted, suit = wanted - in_trumps - in_sides, state.trumps + step & 3
        rounds, used = _rounds(state, ours, hand, suit, drawn + in_trumps, still_wanted)
        in_sides += rounds
        ranks |= used
    return in_trumps, in_sides, ranks


@helper
def _side_rounds(state: State, ours: int, drawn: int) -> int:
    """How many rounds of side suits go by before one of ours has only trumps, and must ruff."""
    trumps, rounds = suit_cards(state.trumps), state.hand_size
    for seat in range(state.players):
        hand = state.hands[seat] & ours
        rounds = min(rounds, count(hand & ~trumps)) if count(hand & trumps) > drawn else rounds
    return rounds


@helper
def _entry(state: State, ours: int, hand: int, drawn: int) -> int:
    """The rank with which a hand can take the leader's card."""
    for suit in range(4):
        if state.hands[state.turn] & suit_cards(suit):
            rounds, ranks = _rounds(state, ours, hand, suit, drawn, 1)
            if rounds:
                return ranks
    return UNSURE


@helper
def by_cashing(state: State, ours: int, wanted: int) -> int:
    """For the side on lead: the leader takes its winners, and crosses to another hand's."""
    drawn, in_sides, ranks = _winners(state, ours, state.hands[state.turn], 0, wanted)
    spare_rounds = _side_rounds(state, ours, drawn) - in_sides
    wanted -= drawn + in_sides
    if wanted == 0:
        return ranks if spare_rounds >= 0 else UNSURE
    for seat in range(state.players):
        hand = state.hands[seat] & ours
        if hand and seat != state.turn:
            in_trumps, in_sides, used = _winners(state, ours, hand, drawn, wanted)
            if in_trumps + in_sides == wanted and max(in_sides, 1) <= spare_rounds:
                entry = _entry(state, ours, hand, drawn)
                if entry != UNSURE:
                    return ranks | used | entry
    return UNSURE
