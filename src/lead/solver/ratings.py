"""Rules of thumb for which card to try first. They change a search's length, never its answer.

A card is good if it is likely to settle the question, and soon. The weights were found by trial,
as those that searched the fewest positions over deals of all sizes. `ours` is every card of the
side on turn, and *they* are the other side.
"""

from collections.abc import MutableSequence

from lead.jit.bits import count, highest, lowest
from lead.jit.decorators import helper
from lead.rules.kernel import cards_beating, left_of, suit_cards, suit_of
from lead.rules.state import State

# A suit to lead. One that leaves the others few choices is quick to search.
EACH_OF_THEIRS = -70
EACH_OF_OURS = -17
EACH_VOID = -350
FINESSE = 400
INTO_STRENGTH = -70
TRUMPS = -180
TRUMPS_THEY_LACK = -450
WE_RUFF = 220
THEY_RUFF = -370
OWN_SINGLETON = 250
THEIR_SINGLETON = -220
PARTNER_IS_SHORT = 90
KEEPS = -170
# A card to lead.
LEAD_WINS = 470
LEAD_FORCES = 190
LEAD_LOWEST = -130
# Following suit.
FOLLOW_WINS = 430
FOLLOW_FORCES = 160
FOLLOW_OVERTAKES = -140
FOLLOW_EACH_BEATER = -55
FOLLOW_EACH_LOWER = -9
# With none of the suit led.
VOID_WINS = 590
VOID_EACH_LOWER = -10
VOID_LOWEST = 160
RUFF = 290
RUFF_NEEDLESS = -280
UNDERRUFF = -250
DISCARD_EACH_HELD = 49
DISCARD_GUARD = -70
DISCARD_SINGLETON = 80


@helper
def _top(cards: int) -> int:
    return cards & 1 << (highest(cards) & 63)


@helper
def _replies(state: State, led: int) -> tuple[int, int]:
    """What the later seats could play to win this trick, and the strongest of it."""
    trumps, seat, replies = suit_cards(state.trumps), state.turn, 0
    for _ in range(state.players - 1 - state.trick_size):
        seat = left_of(state, seat)
        replies |= state.hands[seat] & (led if state.hands[seat] & led else trumps)
    return replies, _top(replies & trumps if replies & trumps else replies)


@helper
def _rate_honours(state: State, ours: int, suit: int) -> int:
    """By who holds the three best cards of a suit, and who plays after whom."""
    seat, passed, early = state.turn, 0, 0
    for _ in range(state.players - 1):
        seat = left_of(state, seat)
        early = passed if state.hands[seat] & ours else early
        passed |= state.hands[seat]
    partners, late = passed & ours, passed & ~ours & ~early
    first = _top(suit & ~state.gone)
    second = _top(suit & ~state.gone & ~first)
    third = _top(suit & ~state.gone & ~first & ~second)
    is_finesse = (first & partners != 0) & (second & early & ~ours != 0) & (third & ours != 0)
    is_into_strength = (first & late != 0) & (second & ours != 0) & (third & ours == 0)
    keeps = (first & ours != 0) & (passed & ~ours & suit_cards(state.trumps) == 0)
    return FINESSE * is_finesse + INTO_STRENGTH * is_into_strength + KEEPS * keeps


@helper
def _rate_lengths(state: State, ours: int, suit: int) -> int:
    """By who is short of a suit, and could trump it now or soon."""
    hand, trumps, held = state.hands[state.turn], suit_cards(state.trumps), suit & ~state.gone
    voids, their_ruff, our_ruff = 0, state.hand_size, state.hand_size
    for seat in range(state.players):
        other = state.hands[seat] & ~hand
        voids += state.hands[seat] & suit == 0
        their_ruff = min(their_ruff, count(other & suit)) if other & trumps & ~ours else their_ruff
        our_ruff = min(our_ruff, count(other & suit)) if other & trumps & ours else our_ruff
    rating = EACH_OF_THEIRS * count(held & ~ours) + EACH_OF_OURS * count(held & ours)
    rating += EACH_VOID * voids
    if suit == trumps:
        return rating + TRUMPS + TRUMPS_THEY_LACK * (held & ~ours == 0)
    return (
        rating
        + WE_RUFF * (our_ruff == 0)
        + THEY_RUFF * (their_ruff == 0)
        + THEIR_SINGLETON * (their_ruff == 1)
        + PARTNER_IS_SHORT * (our_ruff < min(count(hand & suit), their_ruff))
        + OWN_SINGLETON * ((count(hand & suit) == 1) & (hand & trumps != 0))
    )


@helper
def rate_leads(state: State, ours: int, cards: int, ratings: MutableSequence[int]) -> None:
    hand = state.hands[state.turn]
    while cards:
        suit = suit_cards(suit_of(lowest(cards)))
        rating = _rate_honours(state, ours, suit) + _rate_lengths(state, ours, suit)
        replies, strongest = _replies(state, suit)
        while cards & suit:
            card = lowest(cards)
            cards &= cards - 1
            beaters = replies & cards_beating(state, card)
            is_top_of_run = (cards & suit == 0) & (hand & suit & -2 << card != 0)
            ratings[card] = (
                rating
                + LEAD_WINS * ((beaters == 0) | (strongest & ours != 0))
                + LEAD_FORCES * (is_top_of_run & (count(beaters & ~ours) == 1))
                + LEAD_LOWEST * (card == lowest(hand & suit))
            )


@helper
def _rate_discard(state: State, ours: int, suit: int) -> int:
    hand = state.hands[state.turn]
    length = count(hand & suit)
    higher = count(suit & ~state.gone & ~ours & -2 << highest(hand & suit))
    return (
        DISCARD_EACH_HELD * length
        + DISCARD_GUARD * (higher >= length - 1)
        + DISCARD_SINGLETON * ((length == 1) & (hand & suit_cards(state.trumps) != 0))
    )


@helper
def rate_replies(state: State, ours: int, cards: int, ratings: MutableSequence[int]) -> None:
    hand, led = state.hands[state.turn], suit_cards(state.suit_led)
    beating, is_ours = cards_beating(state, state.best_card), ours >> state.best_card & 1 != 0
    replies, strongest = _replies(state, led)
    is_safe = strongest & ours != 0 if replies & beating else is_ours
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit, beats = suit_cards(suit_of(card)), beating >> card & 1 != 0
        beaters = replies & (cards_beating(state, card) if beats else beating)
        wins = (beaters == 0) | (strongest & ours != 0) if beats else is_safe
        lower = suit & ~state.gone & (1 << card) - 1
        if suit == led:
            rating = FOLLOW_WINS * wins + FOLLOW_EACH_LOWER * count(lower)
            rating += FOLLOW_EACH_BEATER * count(beaters & led & ~ours)
            rating += FOLLOW_FORCES * (beats & (not is_ours) & (beaters != 0))
            rating += FOLLOW_OVERTAKES * (beats & is_ours & is_safe)
        else:
            rating = VOID_WINS * wins + VOID_EACH_LOWER * count(lower)
            rating += VOID_LOWEST * (hand & lower == 0)
            if suit_of(card) == state.trumps:
                rating += (RUFF if beats else UNDERRUFF) + RUFF_NEEDLESS * is_safe
            else:
                rating += _rate_discard(state, ours, suit)
        ratings[card] = rating
