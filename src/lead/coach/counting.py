"""What a player who counts the cards knows for certain, once they are being played."""

from lead.rules.moves import MOVES, Move, Suit
from lead.rules.options import Variant
from lead.rules.view import View


class CardCount:
    """For the seat on turn. A card is *out* if that seat has not seen it: it may be left over."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        assert view.trumps is not None
        self.view, self.trumps, self.trick = view, view.trumps.suit, view.trick
        seen = {*view.hand, *self.trick, *(card for trick in view.past_tricks for card in trick)}
        self._out = [card for card in MOVES if card.is_card and card not in seen]
        self.others = [seat for seat in range(view.rules.players) if seat != view.seat]
        self.still_to_play = [seat for seat in self.others if seat not in self.trick.seats]
        is_shared = view.rules.variant is not Variant.SEPARATE
        self.side = {view.bidder, view.partner if is_shared else None} - {None}
        """The seats whose tricks are known to count for the bid."""
        self.is_side_known = view.partner_known or not is_shared
        self.ally = next((s for s in self.others if {s, view.seat} == self.side), None)
        """The seat that is known to share this one's score."""

    def out(self, suit: Suit) -> list[Move]:
        return [card for card in self._out if card.suit == suit]

    def held(self, suit: Suit) -> list[Move]:
        return [card for card in self.view.hand if card.suit == suit]

    def above(self, card: Move) -> list[Move]:
        """The higher cards of its suit that are out."""
        return [other for other in self.out(card.suit) if other > card]

    def is_master(self, card: Move) -> bool:
        return not self.above(card)

    def may_hold(self, seat: int, suit: Suit) -> bool:
        return suit not in self.view.voids[seat] and bool(self.out(suit))

    def may_trump(self, seat: int, suit: Suit) -> bool:
        """Whether a seat is known to have none of a suit, and not known to have no trumps."""
        return not self.may_hold(seat, suit) and self.may_hold(seat, self.trumps)

    def is_winning(self, card: Move) -> bool:
        """Whether a card would be the best in the trick so far."""
        view = self.view
        after = View(view.rules, None, view.dealer, 0, bytes([*view.history, card]), None)
        return (after.trick or after.past_tricks[-1]).winner == view.seat

    def is_sure(self, card: Move) -> bool:
        """Whether a card would take the trick wherever the unseen cards lie."""
        suits = [] if self.is_master(card) else [card.suit]
        suits += [] if card.suit == self.trumps else [self.trumps]
        threats = (self.may_hold(seat, suit) for seat in self.still_to_play for suit in suits)
        return self.is_winning(card) and not any(threats)

    @property
    def tricks_left(self) -> int:
        return len(self.view.hand)

    @property
    def tricks_needed(self) -> int | None:
        """How many more the bid needs; `None` while it is unknown whose tricks count."""
        assert self.view.bid is not None
        taken = sum(tricks for seat, tricks in enumerate(self.view.tricks) if seat in self.side)
        return max(0, self.view.bid - taken) if self.is_side_known else None
