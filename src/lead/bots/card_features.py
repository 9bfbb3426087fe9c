"""Which cards are worth a thought, and how the policy sees them.

Everything is relative to trumps and to the cards still out, and reads only the mover's own hand
and the public moves, so a rollout on a whole deal stays honest.
"""

from lead.bots.decision import Decision, cross, store
from lead.rules.compiling import helper, routine
from lead.rules.kernel import cards_beating, left_of, legal_cards, suit_cards, suit_of
from lead.rules.machine import count, highest
from lead.rules.move_sets import PACK
from lead.rules.moves import SUIT_SIZE
from lead.rules.state import NONE, ORIGINAL, SEPARATE, State

TWOS = sum(1 << SUIT_SIZE * suit for suit in range(4))
ACES = TWOS << SUIT_SIZE - 1

BIDDER, PARTNER, DEFENDER = range(3)
NO_PARTNER, PARTNER_HIDDEN, PARTNER_SHOWN = range(3)
LEADING, FOLLOWING, VOID = range(3)
NOWHERE, PLAYED, NEXT, LATER, LAST = range(5)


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
    seat = state.turn + 0
    for _ in range(state.players - 1 - state.trick_size):
        seat = left_of(state, seat)
        voids = state.voids[seat]
        all_lack &= voids
        ruffs = voids if trumps_out & ~voids else 0
        by_bidder |= ruffs if seat == state.bidder else 0
        by_partner |= ruffs if seat == partner else 0
        by_others |= ruffs if seat != state.bidder and seat != partner else 0
    return by_bidder, by_partner, by_others, all_lack


@routine
def describe_cards(state: State, decision: Decision) -> None:
    seat, bidder, players = state.turn + 0, state.bidder + 0, state.players - 3
    hand = state.hands[seat]
    unseen = PACK & ~state.gone & ~hand
    trumps = suit_cards(state.trumps)
    called = 1 << state.called

    partnership, partner = _partnership(state)
    stance = BIDDER if seat == bidder else PARTNER if seat == partner else DEFENDER
    role = cross((stance, 3), (partnership, 3))
    side_tricks = state.tricks[bidder] + (state.tricks[partner] if partner != NONE else 0)
    needed = state.bid - side_tricks
    cards_left = count(hand)

    leads = state.trick_size == 0
    to_come = state.players - 1 - state.trick_size
    best = state.best_card & 63
    beating = 0 if leads else cards_beating(state, best)
    led = 0 if leads else suit_cards(state.suit_led)
    taker = 0 if leads else 1 if state.best_seat == bidder else 2 + (state.best_seat != partner)
    way = LEADING if leads else FOLLOWING if hand & led else VOID
    ruffed = not leads and suit_of(best) != state.suit_led

    side_winners = guarded = 0
    shortest = SUIT_SIZE
    for suit in range(4):
        own, out = hand & suit_cards(suit) & ~trumps, unseen & suit_cards(suit)
        top = 1 << (highest(out) & 63)
        side_winners += count(own >> highest(out) + 1)
        guarded += count(own) > 1 and (own & top - 1) >> highest(out & ~top) + 1 != 0
        shortest = count(own) if 0 < count(own) < shortest else shortest
    with_trumps = 0
    for other in range(state.players):
        with_trumps += other != seat and unseen & trumps & ~state.voids[other] != 0
    bidder_has_trumps = unseen & trumps & ~state.voids[bidder] != 0
    partner_has_trumps = partner != NONE and unseen & trumps & ~state.voids[partner] != 0
    partner_played = state.played[partner] if partner != NONE else 0

    context = (
        cross((role, 9), (state.variant, 3), (players, 4)),
        cross((players, 4), (to_come, 6), (way, 3), (stance, 3)),
        cross((cards_left, 18), (players, 4), (stance, 3)),
        cross((role, 9), (needed, 12), (state.variant == ORIGINAL, 2)),
        cross((role, 9), (cards_left - needed + 1, 12)),
        cross((count(hand & trumps), 8), (count(unseen & trumps), 10), (stance, 3)),
        cross((_top_holding(hand & trumps, unseen & trumps), 32), (stance, 3)),
        cross((side_winners, 7), (guarded, 4), (shortest - 1, 4)),
        cross((role, 9), (taker, 4), (to_come, 3), (ruffed, 2)),
        cross(
            (count(unseen & beating & suit_cards(suit_of(best))), 5),
            (taker, 4),
            (to_come, 4),
            (ruffed, 2),
        ),
        cross((_place(state, bidder), 5), (_place(state, partner), 5), (role, 9)),
        cross((with_trumps, 6), (bidder_has_trumps, 2), (partner_has_trumps, 2), (role, 9)),
        cross((count(state.played[bidder] & trumps), 7), (count(unseen & trumps), 10), (stance, 3)),
        cross((state.bid, 18), (players, 4), (state.variant, 3)),
        cross((count(unseen & led), 11), (led == trumps, 2), (to_come, 4), (way == VOID, 2)),
        cross(
            (
                state.tricks_done - side_tricks - (state.tricks[seat] if stance == DEFENDER else 0),
                8,
            ),
            (role, 9),
            (unseen & called & trumps != 0, 2),
        ),
    )
    store(decision.context, context)

    by_bidder, by_partner, by_others, all_lack = _voids_to_come(state, partner)
    equals = equal_to_lower(state, hand)
    for index in range(decision.count):
        card = decision.moves[index]
        suit = suit_cards(suit_of(card))
        own, out, above = hand & suit, unseen & suit, -2 << card
        is_trump = suit == trumps
        kind = cross((way, 3), (is_trump, 2))
        beats = beating >> card & 1
        higher = count(out & above)
        contested = suit if leads else led
        ruffers = cross(
            (by_bidder & contested != 0, 2),
            (by_partner & contested != 0, 2),
            (by_others & contested != 0, 2),
        )
        stops = (out | own & ~equals) & above
        run = count(own & above & (stops & -stops) - 1)
        called_here = 0 if not suit & called & ~state.gone else 1 + (hand & called != 0)
        features = (
            cross((kind, 6), (count(own) - 1, 7), (stance, 3), (beats, 2)),
            cross((is_trump, 2), (count(out), 12), (count(own) - 1, 5), (leads, 2)),
            cross((kind, 6), (_top_holding(own, out), 32)),
            cross((kind, 6), (higher, 7), (beats, 2), (to_come, 3)),
            cross((kind, 6), (count(own & ~above) - 1, 3), (count(own & above), 4), (run, 3)),
            cross((kind, 6), (count(out & ~above), 8), (players, 4)),
            cross(
                (ruffers, 8), (all_lack & contested != 0, 2), (stance, 3), (is_trump, 2), (leads, 2)
            ),
            cross((beats, 2), (is_trump, 2), (taker, 4), (stance, 3), (to_come, 2), (higher, 2)),
            cross((called_here, 3), (card == state.called, 2), (role, 9), (leads, 2), (higher, 2)),
            cross(
                (count(state.played[bidder] & suit), 4),
                (count(partner_played & suit), 3),
                (kind, 6),
                (stance, 3),
            ),
        )
        store(decision.features[index], features)
