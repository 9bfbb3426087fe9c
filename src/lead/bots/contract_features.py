"""How the policy sees a bid, a choice of trumps and a call. It reads only the mover's own hand."""

from lead.bots.decision import Decision, store
from lead.jit.bits import count
from lead.jit.decorators import helper, routine
from lead.jit.features import cross
from lead.rules.kernel import suit_cards, suit_of
from lead.rules.moves import FIRST_TRUMPS, PASS_NUMBER, SUIT_SIZE
from lead.rules.options import MIN_PLAYERS
from lead.rules.ranks import ACES
from lead.rules.state import AUCTION, SEPARATE, TRUMPS, State

RANKS = (1 << SUIT_SIZE) - 1
QUEEN, TEN = 10, 8


@helper
def _ranks(hand: int, suit: int) -> int:
    return hand >> SUIT_SIZE * suit & RANKS


@helper
def _holding(ranks: int) -> int:
    """A suit by its length, its top three honours, and how many of jack and ten it has."""
    return cross((count(ranks), 10), (ranks >> QUEEN, 8), (count(ranks >> TEN & 3), 3))


@helper
def _suits_by_strength(state: State, hand: int) -> tuple[int, int, int, int]:
    """The ranks of each suit: trumps first once they are named, then the longest and highest."""
    a = b = c = d = 0
    for suit in range(4):
        ranks = _ranks(hand, suit)
        key = (16 * (suit == state.trumps) + count(ranks)) << SUIT_SIZE | ranks
        a, key = max(a, key), min(a, key)
        b, key = max(b, key), min(b, key)
        c, key = max(c, key), min(c, key)
        d = max(d, key)
    return a & RANKS, b & RANKS, c & RANKS, d & RANKS


@routine
def describe_contract(state: State, decision: Decision) -> None:
    seat, players, variant = state.turn, state.players - MIN_PLAYERS, state.variant
    hand = state.hands[seat]
    first, second, third, fourth = _suits_by_strength(state, hand)
    aces, kings = count(hand & ACES), count(hand & ACES >> 1)
    honours = 4 * aces + 3 * kings + 2 * count(hand & ACES >> 2) + count(hand & ACES >> 3)

    rivals = silent = bidders = top_rival = next_rival = 0
    for other in range(state.players):
        if other != seat:
            bid, is_in = state.bids[other], ~state.passed >> other & 1
            rivals += is_in
            silent += is_in and bid == 0
            bidders += bid > 0
            top_rival, next_rival = max(top_rival, bid), max(next_rival, min(top_rival, bid))
    after_bidder = seat - state.bidder + (state.players if seat < state.bidder else 0)

    context = (
        cross((variant, 3), (players, 4), (state.phase, 3)),
        _holding(first),
        _holding(second),
        _holding(third),
        _holding(fourth),
        cross((players, 4), (count(first), 14), (variant, 3)),
        cross((players, 4), (honours, 32), (variant != SEPARATE, 2)),
        cross((players, 4), (state.bid, 18), (variant, 3)),
        cross((rivals, 6), (silent, 6), (state.bids[seat], 2), (variant, 3)),
        cross((players, 4), (state.bids[seat], 18), (variant, 3)),
        cross((players, 4), (top_rival, 18), (variant, 3)),
        cross((players, 4), (next_rival, 18), (variant, 3)),
        cross((aces, 5), (kings, 5), (players, 4), (variant != SEPARATE, 2)),
        cross((bidders, 4), (after_bidder if state.bid else 0, 6), (variant, 3)),
        cross((state.length - count(state.passed), 8), (variant, 3), (players, 4)),
        cross((first >> TEN, 32), (players, 4), (variant != SEPARATE, 2)),
    )
    store(decision.context, context)

    for index in range(decision.count):
        move = decision.moves[index]
        level = rise = stretch = holding = choice = card = support = cross((0, 1))
        if state.phase == AUCTION:
            bid = move - PASS_NUMBER
            level = cross((variant, 3), (players, 4), (bid, 18))
            rise = cross((bid - state.bid, 8), (rivals - 1, 4), (variant, 3), (state.bid, 2))
            beyond_hand = bid - count(first) - honours // 4 + 10 if bid else 0
            stretch = cross((beyond_hand, 20), (players, 4), (variant, 3))
        elif state.phase == TRUMPS:
            ranks = _ranks(hand, move - FIRST_TRUMPS)
            holding = _holding(ranks)
            choice = cross(
                (count(first) - count(ranks), 4), (ranks >> TEN, 32), (variant != SEPARATE, 2)
            )
        else:
            ranks, is_trump = _ranks(hand, suit_of(move)), suit_of(move) == state.trumps
            above = suit_cards(suit_of(move)) & -2 << move
            card = cross((is_trump, 2), (count(above), 6), (count(above & ~hand), 2), (variant, 3))
            support = cross(
                (is_trump, 2), (count(ranks), 8), (ranks >> QUEEN, 8), (variant != SEPARATE, 2)
            )
        store(decision.features[index], (level, rise, stretch, holding, choice, card, support))
