"""The moves that are worth a thought. The policy scores no others."""

from lead.jit.bits import highest
from lead.jit.decorators import helper
from lead.rules.kernel import cards_beating, legal_cards, legal_moves, suit_cards
from lead.rules.ranks import higher_in_runs, lowest_of_each_suit
from lead.rules.state import CALL, State


@helper
def equal_to_lower(state: State, hand: int) -> int:
    """The cards of a hand with nothing that matters between them and a lower one of it."""
    return higher_in_runs(state, hand & ~(1 << state.called))


@helper
def card_candidates(state: State) -> int:
    """The legal cards, less any where a lower one of its suit does the same job."""
    hand = state.hands[state.turn]
    legal = legal_cards(state, hand)
    distinct = legal & ~equal_to_lower(state, legal)
    if state.trick_size == 0:
        return distinct
    winners = distinct & cards_beating(state, state.best_card)
    losers = lowest_of_each_suit(distinct & ~winners)
    is_last = state.trick_size == state.players - 1
    return losers | (lowest_of_each_suit(winners) if is_last else winners)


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
