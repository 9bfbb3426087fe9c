"""Claims: a seat that is sure of all the remaining tricks need not play them one by one.

A seat that takes every trick leads to every later one, and can do no better than to lead its
trumps and then its other suits, each from the top. Another seat takes a trick from it only by

- beating its card in the trick that has been begun,
- holding more trumps than it does, while it has something else to lead, or
- holding n cards of a suit, one of which is above its nth.

A claim stands if none of these holdings fits with what the seat has seen.
"""

from collections.abc import Iterator, Sequence

from lead.coach.counting import CardCount
from lead.rules.deal import Deal
from lead.rules.move_sets import CLUBS, DIAMONDS, HEARTS, PACK, SPADES
from lead.rules.moves import SUIT_SIZE, Move
from lead.rules.options import Phase, Rules
from lead.rules.position import Position
from lead.rules.state import ORIGINAL, State
from lead.rules.view import View

Holding = list[tuple[int, int]]
"""Some of a hand, in parts: how many cards, and the set that they are from."""

_SUIT_SETS = (CLUBS, DIAMONDS, HEARTS, SPADES)


def winning_order(view: View) -> tuple[Move, ...]:
    """The hand of the seat on turn, in an order that is sure to take every trick; or nothing."""
    if view.phase is not Phase.PLAY or not view.legal_moves or is_last_trick(view):
        return ()
    state = view.state()
    trumps, own = _SUIT_SETS[state.trumps], state.hands[state.turn]
    # The commonest answer, found quickly: another seat must hold the highest trump.
    if not view.rules.leftover_count and trumps & ~state.gone & ~own > trumps & own:
        return ()
    unseen = _UnseenCards(state, view.rules)
    hand = sorted(view.hand, key=lambda card: (_suit(card) == trumps, card), reverse=True)
    if not unseen.led:
        return () if unseen.may_stop(hand) else tuple(hand)
    for card in view.legal_moves:
        rest = [other for other in hand if other != card]
        if not (unseen.may_beat(card) or unseen.may_stop(rest)) and CardCount(view).is_winning(
            card
        ):
            return card, *rest
    return ()


def claimed_moves(deal: Deal) -> list[Move]:
    """The rest of the deal if the seat on turn claims, or nothing if it may not."""
    claimer = deal.turn
    order = list(winning_order(deal.view(claimer)))
    if not order:
        return []
    ending, trumps = deal.copy(), _SUIT_SETS[deal.state().trumps]
    while not ending.is_over:
        lowest = min(ending.legal_moves, key=lambda card: (_suit(card) == trumps, card.rank))
        ending.play(order.pop(0) if ending.turn == claimer else lowest)
    return list(ending.history[len(deal.history) :])


def claimed_from(deal: Deal) -> int:
    """Where a claim's moves begin in a finished deal's history; with none, its length.

    A record does not say who claimed, so this is where the rest went just as a claim plays it.
    """
    history, claimer = list(deal.history), deal.past_tricks[-1].winner
    turns = (index for index, seat in enumerate(deal.movers) if seat == claimer)
    claims = (index for index in turns if claimed_moves(deal.before(index)) == history[index:])
    return next(claims, len(history))


def is_last_trick(position: Position) -> bool:
    return sum(position.tricks) == position.rules.hand_size - 1


def _suit(card: Move) -> int:
    return _SUIT_SETS[card // SUIT_SIZE]


def _above(card: Move) -> int:
    return _suit(card) & -2 << card


class _UnseenCards:
    """What the others may hold, for all that the seat on turn knows. Sets of cards are bits."""

    def __init__(self, state: State, rules: Rules) -> None:
        self._trumps = _SUIT_SETS[state.trumps]
        self.led = _SUIT_SETS[state.suit_led] if state.trick_size else 0
        out = PACK & ~state.gone & ~state.hands[state.turn]
        others = [(state.turn + step) % rules.players for step in range(1, rules.players)]
        self._still_to_play = others[: len(others) - state.trick_size] if self.led else []
        # Under `original`, a called card that did not fall in the first trick is left over.
        is_left_over = state.variant == ORIGINAL and state.tricks_done > 0
        self._leftovers = rules.leftover_count, out
        self._hands: dict[int, tuple[int, int]] = {}
        for seat in others:
            called = 1 << state.called if is_left_over or seat == state.bidder else 0
            size = rules.hand_size - state.played[seat].bit_count()
            self._hands[seat] = size, out & ~state.voids[seat] & ~called

    def may_beat(self, card: Move) -> bool:
        """Whether somebody who has yet to play to this trick may play above `card`."""
        higher = _above(card) if _suit(card) == self.led else 0
        ruffs = _above(card) if _suit(card) == self._trumps else self._trumps
        return any(
            self._may_hold(seat, [(1, higher)]) or self._may_hold(seat, [(1, ruffs)], self.led)
            for seat in self._still_to_play
        )

    def may_stop(self, leads: Sequence[Move]) -> bool:
        """Whether anybody may take one of the tricks to which these cards are led in turn."""
        return any(
            self._may_hold(seat, holding)
            for seat in self._hands
            for holding in self._stoppers(leads, self.led if seat in self._still_to_play else 0)
        )

    def _stoppers(self, leads: Sequence[Move], to_follow: int) -> Iterator[Holding]:
        """The least that takes a trick, for a seat that must first follow the suit `to_follow`."""
        spent = {suit: int(suit == to_follow) for suit in _SUIT_SETS}
        for card in leads:
            suit = _suit(card)
            yield [(1, _above(card)), (spent[suit], suit)]
            spent[suit] += 1
        if _suit(leads[-1]) != self._trumps:
            yield [(spent[self._trumps] + 1, self._trumps)]

    def _may_hold(self, seat: int, holding: Holding, void: int = 0) -> bool:
        """By Hall's theorem: if every choice of parts of hands has enough cards to draw on."""
        size, possible = self._hands[seat]
        possible &= ~void
        spare = size - sum(count for count, _ in holding)
        parts = [(count, cards & possible) for count, cards in [*holding, (spare, PACK)]]
        if any(not 0 <= count <= cards.bit_count() for count, cards in parts):
            return False
        parts += [hand for other, hand in self._hands.items() if other != seat]
        choices = [(0, 0)]
        for count, cards in [*parts, self._leftovers]:
            if count:
                choices += [(total + count, union | cards) for total, union in choices]
        return all(total <= union.bit_count() for total, union in choices)
