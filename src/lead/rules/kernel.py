"""The rules of Lead. Everything else asks these functions.

The seat left of the dealer opens an auction in tricks. The bidder names trumps and calls a card,
whose holder is the partner, and then leads. Players follow suit; the highest trump takes the trick,
or else the highest card of the suit led. The bidder scores by the bid, and the others by tricks.

Each phase has a `legal_` function, which gives a bit set (see `move_sets`), and an `apply_`
function, which checks nothing.

The rules of a released variant are frozen. Records and stored matches hold only cards and moves,
and are replayed by this code, so a change would rescore them or make them illegal. A new rule
needs a new variant.
"""

from collections.abc import Sequence

from lead.jit.bits import count
from lead.jit.decorators import helper
from lead.rules.move_sets import CLUBS, NOT_CARDS, PACK
from lead.rules.moves import FIRST_TRUMPS, PASS_NUMBER, SUIT_SIZE
from lead.rules.state import AUCTION, CALL, NONE, ORIGINAL, OVER, PLAY, SEPARATE, TRUMPS, State

PASS_BIT = PASS_NUMBER - FIRST_TRUMPS


@helper
def suit_of(card: int) -> int:
    return card * 79 >> 10  # card // 13, without the cost of a signed division.


@helper
def suit_cards(suit: int) -> int:
    return CLUBS << SUIT_SIZE * suit


@helper
def left_of(state: State, seat: int) -> int:
    return seat + 1 if seat + 1 < state.players else 0


@helper
def open_auction(state: State, dealer: int) -> None:
    state.dealer = dealer
    state.turn = left_of(state, dealer)


@helper
def legal_bids(state: State) -> int:
    higher = (2 << state.hand_size) - (2 << state.bid)
    may_pass = state.bid > 0
    return NOT_CARDS | (higher | may_pass) << PASS_BIT


@helper
def apply_bid(state: State, seat: int, move: int) -> None:
    if move == PASS_NUMBER:
        state.passed |= 1 << seat
    else:
        state.bid = state.bids[seat] = move - PASS_NUMBER
        state.bidder = seat
    if count(state.passed) == state.players - 1 or state.bid == state.hand_size:
        state.phase = TRUMPS
        state.turn = state.bidder
        return
    seat = left_of(state, seat)
    while state.passed >> seat & 1:
        seat = left_of(state, seat)
    state.turn = seat


@helper
def legal_trumps(state: State, hand: int) -> int:
    suits = 0
    for suit in range(4):
        if state.variant != ORIGINAL or hand & suit_cards(suit):
            suits |= 1 << suit
    return NOT_CARDS | suits


@helper
def apply_trumps(state: State, move: int) -> None:
    state.trumps = move - FIRST_TRUMPS
    state.phase = CALL


@helper
def legal_calls(state: State, hand: int) -> int:
    missing_trumps = suit_cards(state.trumps) & ~hand
    if state.variant == ORIGINAL and missing_trumps:
        return missing_trumps
    return PACK & ~hand


@helper
def apply_call(state: State, card: int) -> None:
    state.called = card
    state.partner = holder(state, card)
    state.phase = PLAY


@helper
def holder(state: State, card: int) -> int:
    """The seat that holds a card or has played it, or `NONE`."""
    for seat in range(state.players):
        if (state.hands[seat] | state.played[seat]) >> card & 1:
            return seat
    return NONE


@helper
def called_card_is_due(state: State) -> bool:
    """Whether whoever holds the called card must play it to this trick."""
    return state.variant == ORIGINAL and state.tricks_done == 0


@helper
def legal_cards(state: State, hand: int) -> int:
    if called_card_is_due(state):
        if state.trick_size == 0:
            return hand & suit_cards(state.trumps)
        if hand >> state.called & 1:
            return 1 << state.called
    following = hand & suit_cards(state.suit_led) if state.trick_size else 0
    return following if following else hand


@helper
def cards_beating(state: State, card: int) -> int:
    """The cards that would take a trick from `card`, the best in it so far."""
    suit = suit_of(card)
    higher = suit_cards(suit) & (-2 << card)
    return higher if suit == state.trumps else higher | suit_cards(state.trumps)


@helper
def apply_card(state: State, seat: int, card: int) -> None:
    state.hands[seat] &= ~(1 << card)
    state.played[seat] |= 1 << card
    state.gone |= 1 << card
    if card == state.called:
        state.partner = seat

    leads = state.trick_size == 0
    state.suit_led = suit_of(card) if leads else state.suit_led
    state.voids[seat] |= 0 if suit_of(card) == state.suit_led else suit_cards(state.suit_led)
    is_best = leads or cards_beating(state, state.best_card) >> card & 1 != 0
    state.best_card = card if is_best else state.best_card
    state.best_seat = seat if is_best else state.best_seat

    state.trick_size += 1
    state.turn = left_of(state, seat)
    if state.trick_size == state.players:
        state.trick_size = 0
        state.tricks[state.best_seat] += 1
        state.tricks_done += 1
        state.turn = state.best_seat
        if state.tricks_done == state.hand_size:
            state.phase = OVER
            state.turn = NONE


@helper
def legal_moves(state: State) -> int:
    """What the seat on turn may do."""
    if state.phase == OVER:
        return 0
    hand = state.hands[state.turn]
    if state.phase == PLAY:
        return legal_cards(state, hand)
    if state.phase == AUCTION:
        return legal_bids(state)
    if state.phase == TRUMPS:
        return legal_trumps(state, hand)
    return legal_calls(state, hand)


@helper
def first_move(moves: int) -> int:
    """The move that bit 0 of a set of moves stands for."""
    return FIRST_TRUMPS if moves & NOT_CARDS else 0


@helper
def is_legal(state: State, move: int) -> bool:
    legal = legal_moves(state)
    bit = move - first_move(legal)
    return 0 <= bit < FIRST_TRUMPS and legal >> bit & 1 != 0


@helper
def apply_move(state: State, move: int) -> None:
    seat = state.turn
    state.moves[state.length] = move
    state.movers[state.length] = seat
    state.length += 1
    if state.phase == PLAY:
        apply_card(state, seat, move)
    elif state.phase == AUCTION:
        apply_bid(state, seat, move)
    elif state.phase == TRUMPS:
        apply_trumps(state, move)
    else:
        apply_call(state, move)


@helper
def shares_bid(state: State, seat: int) -> bool:
    """Whether a seat's tricks count for the bid, and its score depends on it."""
    return seat == state.bidder or (seat == state.partner and state.variant != SEPARATE)


@helper
def counted_tricks(state: State) -> int:
    partner_counts = state.partner != NONE and shares_bid(state, state.partner)
    return state.tricks[state.bidder] + (state.tricks[state.partner] if partner_counts else 0)


@helper
def bid_is_made(state: State) -> bool:
    return counted_tricks(state) >= state.bid


@helper
def points(state: State, seat: int) -> int:
    """What a seat scores for a deal that is over."""
    if not shares_bid(state, seat):
        return state.tricks[seat]
    if not bid_is_made(state):
        return -state.bid
    return counted_tricks(state) if state.variant == ORIGINAL else state.bid


@helper
def winner(scores: Sequence[int], players: int, target: int) -> int:
    """The seat that alone is highest and has reached the target, or `NONE`."""
    found, to_beat = NONE, target - 1
    for seat in range(players):
        if scores[seat] > to_beat:
            found, to_beat = seat, scores[seat]
        elif scores[seat] == to_beat:
            found = NONE
    return found
