"""Which card to try first. This changes how long a search takes, and never its answer."""

from collections.abc import MutableSequence

from lead.jit.bits import count, highest, lowest
from lead.jit.decorators import helper
from lead.rules.kernel import cards_beating, left_of, shares_bid, suit_cards, suit_of
from lead.rules.moves import SUIT_SIZE
from lead.rules.state import State


@helper
def _outcome(state: State, led: int, best: int, is_ours: bool) -> bool:
    """Whether the mover's side takes the trick if each later seat plays its strongest card."""
    seat, side = state.turn, shares_bid(state, state.turn)
    for _ in range(state.players - 1 - state.trick_size):
        seat = left_of(state, seat)
        hand = state.hands[seat]
        beating = (hand & led if hand & led else hand) & cards_beating(state, best)
        if beating:
            best, is_ours = highest(beating), shares_bid(state, seat) == side
    return is_ours


@helper
def rate_cards(state: State, cards: int, ratings: MutableSequence[int]) -> None:
    hand = state.hands[state.turn]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit, rank = suit_cards(suit_of(card)), card % SUIT_SIZE
        if state.trick_size == 0:
            ratings[card] = (
                100 * _outcome(state, suit, card, True)
                - rank
                - 4 * count(suit & ~state.gone & ~hand)
            )
            continue
        led = suit_cards(state.suit_led)
        if cards_beating(state, state.best_card) >> card & 1:
            wins = _outcome(state, led, card, True)
        else:
            is_ours = shares_bid(state, state.best_seat) == shares_bid(state, state.turn)
            wins = _outcome(state, led, state.best_card, is_ours)
        ratings[card] = (
            100 * wins - rank - 40 * (suit_of(card) == state.trumps) + 2 * count(hand & suit)
        )
