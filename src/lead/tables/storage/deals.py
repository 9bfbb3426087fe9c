"""The form in which a deal is stored."""

from typing import NamedTuple, Self

from lead.rules.deal import Deal
from lead.rules.moves import MOVES
from lead.rules.notation import write_hand
from lead.rules.options import Rules


class StoredDeal(NamedTuple):
    """`hands` are hand text, parted by spaces, and `moves` have a move number in each byte."""

    dealer: int
    hands: str
    moves: bytes

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(deal.dealer, " ".join(map(write_hand, deal.dealt)), bytes(deal.history))

    def restore(self, rules: Rules, scores: tuple[int, ...]) -> Deal:
        """On its own, outside any match."""
        deal = Deal(rules, self.dealer, hands=self.hands.split())
        deal.scores = scores
        for move in self.moves:
            deal.play(MOVES[move])
        return deal
