"""Ranks in a bit set of cards, worked out for all four suits at once."""

from lead.jit.decorators import helper
from lead.rules.moves import SUIT_SIZE
from lead.rules.state import State

TWOS = sum(1 << SUIT_SIZE * suit for suit in range(4))
ACES = TWOS << SUIT_SIZE - 1


@helper
def lowest_of_each_suit(cards: int) -> int:
    # The aces stop a borrow from running into the next suit.
    return cards & ~((cards | ACES) - TWOS)


@helper
def with_all_above(cards: int) -> int:
    """Some cards, and every card that is higher than one of them in its suit."""
    plain = cards & ~ACES
    # In each suit, the ace less the lowest card is every bit from that card up to the king.
    up_to_kings = (ACES - lowest_of_each_suit(plain)) & ~ACES
    return cards | up_to_kings | up_to_kings << 1


@helper
def higher_in_runs(state: State, cards: int) -> int:
    """Those of some cards that have nothing still in play between them and a lower one."""
    spent = state.gone & ~ACES & ~(1 << state.best_card if state.trick_size else 0)
    # Each card's carry runs up through the spent cards to the next that is not.
    return ((cards & ~ACES) << 1) + spent & cards
