"""The moves that are worth a thought. The policy scores no others."""

from lead.jit.bits import highest
from lead.jit.decorators import helper
from lead.rules.kernel import cards_beating, legal_cards, legal_moves, suit_cards
from lead.rules.moves import SUIT_SIZE
from lead.rules.state import CALL, State

TWOS = sum(1 << SUIT_SIZE * suit for suit in range(4))
ACES = TWOS << SUIT_SIZE - 1


@helper
def _lowest_of_each_suit(cards: int) -> int:
    # The aces stop a borrow from running into the next suit.
    return cards & ~((cards | ACES) - TWOS)


@helper
def equal_to_lower(state: State, hand: int) -> int:
    """The cards of a hand with nothing that matters between them and a lower one of it."""
    spent = state.gone & ~ACES & ~(1 << state.best_card if state.trick_size else 0)
    plain = hand & ~(1 << state.called)
    # Each card's carry runs up through the spent cards to the next that is not.
    return ((plain & ~ACES) << 1) + spent & plain


@helper
def card_candidates(state: State) -> int:
    """The legal cards, less any where a lower one of its suit does the same job."""
    hand = state.hands[state.turn]
    legal = legal_cards(state, hand)
    distinct = legal & ~equal_to_lower(state, legal)
    if state.trick_size == 0:
        return distinct
    winners = distinct & cards_beating(state, state.best_card)
    losers = _lowest_of_each_suit(distinct & ~winners)
    is_last = state.trick_size == state.players - 1
    return losers | (_lowest_of_each_suit(winners) if is_last else winners)


@helper
def contract_candidates(state: State) -> int:
    """Any bid or suit. To call: the best card missing from each suit, and the next trump."""
    legal = legal_moves(state)
    if state.phase != CALL:
        return legal
    candidates = 0
    for suit in range(5):
        cards = legal & ~candidates & suit_cards(suit if suit < 4 else state.trumps)
        candidates |= 1 << highest(cards) if cards else 0
    return candidates
