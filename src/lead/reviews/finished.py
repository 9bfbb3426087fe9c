"""What can be reviewed: the finished deals of a table, of a record or of a sent deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lead.reviews.messages import Replay, Step
from lead.rules.deal import Deal
from lead.rules.options import Phase, Rules
from lead.tables.deal_state import deal_result
from lead.tables.messages import Assistance


@dataclass(frozen=True)
class FinishedDeals:
    """It never holds a live deal, so nothing that is made from it can give one away.

    `owners` are the seats of the people who played. `is_match` is false for a deal that was
    played again on its own.
    """

    rules: Rules
    names: Sequence[str]
    deals: Sequence[Deal]
    level: str
    owners: dict[str, int] = field(default_factory=dict)
    assisted: dict[int, list[Assistance]] = field(default_factory=dict)
    is_match: bool = True
    has_unfinished_deal: bool = False

    def replay(self, deal: Deal, player: str) -> Replay:
        outcome, result = deal.outcome, deal_result(deal, list(self.names))
        assert outcome is not None
        assert result is not None
        return Replay(
            names=list(self.names),
            you=self.owners.get(player),
            dealer=deal.dealer,
            bidder=outcome.bidder,
            bid=outcome.bid,
            partner=outcome.partner,
            steps=_steps(deal),
            result=result,
        )


def _steps(deal: Deal) -> list[Step]:
    position, tricks, steps = deal.before(0), deal.past_tricks, []
    for seat, move in zip(deal.movers, deal.history, strict=True):
        phase, forced, taken = position.phase, len(position.legal_moves) == 1, sum(position.tricks)
        position.play(move)
        taker = tricks[taken].winner if sum(position.tricks) > taken else None
        trick = taken + 1 if phase is Phase.PLAY else 0
        steps.append(Step(seat, str(move), phase.value, forced, trick, taker))
    return steps
