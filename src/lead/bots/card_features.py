"""How the policy sees the choice of a card.

Everything is relative to trumps and to the cards still out, and reads only the mover's own hand
and the public moves, so a rollout on a whole deal stays honest.
"""

from typing import NamedTuple

from lead.bots.candidates import equal_to_lower
from lead.bots.decision import Decision, store
from lead.jit.bits import count, highest
from lead.jit.decorators import helper
from lead.jit.features import cross
from lead.rules.kernel import cards_beating, left_of, suit_cards, suit_of
from lead.rules.move_sets import PACK
from lead.rules.moves import SUIT_SIZE
from lead.rules.options import MIN_PLAYERS
from lead.rules.state import NONE, ORIGINAL, SEPARATE, State

BIDDER, PARTNER, DEFENDER = range(3)
NO_PARTNER, PARTNER_HIDDEN, PARTNER_SHOWN = range(3)
LEADING, FOLLOWING, VOID = range(3)
NOBODY, THE_BIDDER, THE_PARTNER, ANOTHER = range(4)
NOWHERE, PLAYED, NEXT, LATER, LAST = range(5)


class Situation(NamedTuple):
    """What many of the features are made from. Sets of cards come first."""

    hand: int
    unseen: int
    trumps: int
    led: int
    beating: int  # What would take the trick as it stands.
    partner: int
    stance: int
    role: int  # The stance, with how the partnership stands.
    way: int
    taker: int
    to_come: int  # How many seats play after the mover.


@helper
def _partnership(state: State) -> tuple[int, int]:
    """How a partner who matters stands, and their seat if the mover knows it."""
    if state.variant == SEPARATE:
        return NO_PARTNER, NONE
    if state.gone >> state.called & 1:
        return PARTNER_SHOWN, state.partner
    if state.variant == ORIGINAL and state.tricks_done:
        return NO_PARTNER, NONE
    return PARTNER_HIDDEN, state.turn if state.partner == state.turn else NONE


@helper
def _place(state: State, seat: int) -> int:
    """When a seat plays to this trick, as the mover sees it."""
    if seat == NONE or seat == state.turn:
        return NOWHERE
    steps = seat - state.turn + (state.players if seat < state.turn else 0)
    to_come = state.players - 1 - state.trick_size
    if steps >= to_come:
        return LAST if steps == to_come else PLAYED
    return NEXT if steps == 1 else LATER


@helper
def _top_holding(own: int, unseen: int) -> int:
    """Which of the five best cards left in a suit are the mover's, a bit each."""
    live, holding = own | unseen, 0
    for _ in range(5):
        top = 1 << (highest(live) & 63)
        holding = 2 * holding + (own & top != 0)
        live &= ~top
    return holding


@helper
def _voids_to_come(state: State, partner: int) -> tuple[int, int, int, int]:
    """Of the seats yet to play: suits that bidder, partner, others may trump; that all lack."""
    by_bidder = by_partner = by_others = 0
    all_lack = PACK
    trumps = suit_cards(state.trumps)
    trumps_out = trumps & ~state.gone & ~state.hands[state.turn]
    seat = state.turn
    for _ in range(state.players - 1 - state.trick_size):
        seat = left_of(state, seat)
        voids = state.voids[seat]
        all_lack &= voids
        ruffs = voids if trumps_out & ~voids else 0
        by_bidder |= ruffs if seat == state.bidder else 0
        by_partner |= ruffs if seat == partner else 0
        by_others |= ruffs if seat != state.bidder and seat != partner else 0
    return by_bidder, by_partner, by_others, all_lack


@helper
def situation_of(state: State) -> Situation:
    seat, hand, leads = state.turn, state.hands[state.turn], state.trick_size == 0
    partnership, partner = _partnership(state)
    stance = BIDDER if seat == state.bidder else PARTNER if seat == partner else DEFENDER
    led = 0 if leads else suit_cards(state.suit_led)
    taker = THE_PARTNER if state.best_seat == partner else ANOTHER
    return Situation(
        hand,
        PACK & ~state.gone & ~hand,
        suit_cards(state.trumps),
        led,
        0 if leads else cards_beating(state, state.best_card),
        partner,
        stance,
        cross((stance, 3), (partnership, 3)),
        LEADING if leads else FOLLOWING if hand & led else VOID,
        NOBODY if leads else THE_BIDDER if state.best_seat == state.bidder else taker,
        state.players - 1 - state.trick_size,
    )


@helper
def _side_suits(cards: int, unseen: int) -> int:
    """Sure winners, suits with the second best card guarded, and the shortest suit held."""
    winners = guarded = 0
    shortest = SUIT_SIZE
    for suit in range(4):
        own, out = cards & suit_cards(suit), unseen & suit_cards(suit)
        top = 1 << (highest(out) & 63)
        winners += count(own >> highest(out) + 1)
        guarded += count(own) > 1 and (own & top - 1) >> highest(out & ~top) + 1 != 0
        shortest = count(own) if 0 < count(own) < shortest else shortest
    return cross((winners, 7), (guarded, 4), (shortest - 1, 4))


@helper
def _who_may_trump(state: State, trumps_out: int, partner: int) -> int:
    """How many other seats may still hold a trump, and whether the bidder and partner may."""
    others = 0
    for seat in range(state.players):
        others += seat != state.turn and trumps_out & ~state.voids[seat] != 0
    bidder_may = trumps_out & ~state.voids[state.bidder] != 0
    partner_may = partner != NONE and trumps_out & ~state.voids[partner] != 0
    return cross((others, 6), (bidder_may, 2), (partner_may, 2))


@helper
def describe_context(state: State, situation: Situation, decision: Decision) -> None:
    hand, unseen, trumps, led, beating, partner, stance, role, way, taker, to_come = situation
    size, cards_left, trumps_out = state.players - MIN_PLAYERS, count(hand), unseen & trumps
    side_tricks = state.tricks[state.bidder] + (state.tricks[partner] if partner != NONE else 0)
    other_tricks = state.tricks_done - side_tricks - (stance == DEFENDER) * state.tricks[state.turn]
    needed = state.bid - side_tricks
    best_suit = suit_cards(suit_of(state.best_card)) if led else 0
    is_trumped = best_suit != led
    bidders_trumps = count(state.played[state.bidder] & trumps)
    context = (
        cross((role, 9), (state.variant, 3), (size, 4)),
        cross((size, 4), (to_come, 6), (way, 3), (stance, 3)),
        cross((cards_left, 18), (size, 4), (stance, 3)),
        cross((role, 9), (needed, 12), (state.variant == ORIGINAL, 2)),
        cross((role, 9), (cards_left - needed + 1, 12)),
        cross((count(hand & trumps), 8), (count(trumps_out), 10), (stance, 3)),
        cross((_top_holding(hand & trumps, trumps_out), 32), (stance, 3)),
        _side_suits(hand & ~trumps, unseen),
        cross((role, 9), (taker, 4), (to_come, 3), (is_trumped, 2)),
        cross((count(unseen & beating & best_suit), 5), (taker, 4), (to_come, 4), (is_trumped, 2)),
        cross((_place(state, state.bidder), 5), (_place(state, partner), 5), (role, 9)),
        cross((_who_may_trump(state, trumps_out, partner), 24), (role, 9)),
        cross((bidders_trumps, 7), (count(trumps_out), 10), (stance, 3)),
        cross((state.bid, 18), (size, 4), (state.variant, 3)),
        cross((count(unseen & led), 11), (led == trumps, 2), (to_come, 4), (way == VOID, 2)),
        cross((other_tricks, 8), (role, 9), (trumps_out >> state.called & 1, 2)),
    )
    store(decision.context, context)


@helper
def describe_candidates(state: State, situation: Situation, decision: Decision) -> None:
    hand, unseen, trumps, led, beating, partner, stance, role, way, taker, to_come = situation
    by_bidder, by_partner, by_others, all_lack = _voids_to_come(state, partner)
    equals, leads, called = equal_to_lower(state, hand), way == LEADING, 1 << state.called
    for index in range(decision.count):
        card = decision.moves[index]
        suit = suit_cards(suit_of(card))
        own, out, above = hand & suit, unseen & suit, -2 << card
        is_trump, beats, higher = suit == trumps, beating >> card & 1, count(out & above)
        kind = cross((way, 3), (is_trump, 2))
        contested = suit if leads else led
        threats = cross(
            (by_bidder & contested != 0, 2),
            (by_partner & contested != 0, 2),
            (by_others & contested != 0, 2),
            (all_lack & contested != 0, 2),
        )
        stops = (out | own & ~equals) & above
        run = count(own & above & (stops & -stops) - 1)
        called_here = 0 if not suit & called & ~state.gone else 1 + (hand & called != 0)
        bidder_spent = count(state.played[state.bidder] & suit)
        partner_spent = count(state.played[partner] & suit) if partner != NONE else 0
        features = (
            cross((kind, 6), (count(own) - 1, 7), (stance, 3), (beats, 2)),
            cross((is_trump, 2), (count(out), 12), (count(own) - 1, 5), (leads, 2)),
            cross((kind, 6), (_top_holding(own, out), 32)),
            cross((kind, 6), (higher, 7), (beats, 2), (to_come, 3)),
            cross((kind, 6), (count(own & ~above) - 1, 3), (count(own & above), 4), (run, 3)),
            cross((kind, 6), (count(out & ~above), 8), (state.players - MIN_PLAYERS, 4)),
            cross((threats, 16), (stance, 3), (is_trump, 2), (leads, 2)),
            cross((beats, 2), (is_trump, 2), (taker, 4), (stance, 3), (to_come, 2), (higher, 2)),
            cross((called_here, 3), (card == state.called, 2), (role, 9), (leads, 2), (higher, 2)),
            cross((bidder_spent, 4), (partner_spent, 3), (kind, 6), (stance, 3)),
        )
        store(decision.features[index], features)
