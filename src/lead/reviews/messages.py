"""What the review's page is told. Moves and cards are move text, as at a table."""

from typing import Literal, Self

from msgspec import Struct

from lead.coach.claims import claimed_from
from lead.reviews.finished import FinishedDeals
from lead.reviews.reviewer import SeatReview, SolvedSoFar
from lead.rules.deal import Deal
from lead.rules.options import Phase, Variant
from lead.tables.chat import in_sentences
from lead.tables.deal_state import deal_result
from lead.tables.messages import DealResult
from lead.text.moves import occasion


class ReplayStep(Struct):
    """A move. `trick` counts from 1, and is 0 before the play; `taker` is set on its last card."""

    seat: int
    move: str
    phase: Literal["auction", "trumps", "call", "play", "over"]
    occasion: str
    forced: bool
    trick: int
    taker: int | None


class Replay(Struct, tag="replay"):
    """A finished deal, face up. `you` is the receiver's seat, if they had one.

    `subject` is the seat whose play it is about, if any, and `stand_ins` are those in which a bot
    moved for a person. `partner` is set only where one counts. The `steps` from `claimed_from` on
    are as a claim plays them, and are not judged.
    """

    names: list[str]
    you: int | None
    subject: int | None
    stand_ins: list[int]
    dealer: int
    bidder: int
    bid: int
    partner: int | None
    steps: list[ReplayStep]
    claimed_from: int
    result: DealResult

    @classmethod
    def of(cls, played: FinishedDeals, index: int, player: str) -> Self:
        deal, names, you = played.deals[index], played.names_for(player), played.owners.get(player)
        outcome, result = deal.outcome, deal_result(deal, played.names, you)
        assert outcome is not None
        assert result is not None
        return cls(
            names=names,
            you=you,
            subject=you if played.is_match else next(iter(played.owners.values())),
            stand_ins=played.stand_ins(index),
            dealer=deal.dealer,
            bidder=outcome.bidder,
            bid=outcome.bid,
            partner=None if deal.rules.variant is Variant.SEPARATE else outcome.partner,
            steps=_steps(deal),
            claimed_from=claimed_from(deal),
            result=result,
        )


class Mistake(Struct):
    """The marked move `steps[index]`. `cost` is short enough for a badge; `gravity` ranks."""

    index: int
    move: str
    better: str
    occasion: str
    cost: str
    gravity: float
    reason: str | None
    sentence: str


class SeatFindings(Struct, tag="findings"):
    """How far one seat's decisions in a deal have been judged. Ask again until all have."""

    judged: int
    decisions: int
    mistakes: list[Mistake]

    @classmethod
    def of(cls, review: SeatReview, played: FinishedDeals) -> Self:
        # The first page does not wait for the search to be imported.
        from lead.coach.reason_words import reason_words
        from lead.coach.words import cost_badge, mistake_words

        names = in_sentences(played.names)
        mistakes = [
            Mistake(
                index=verdict.index,
                move=str(verdict.move),
                better=str(verdict.better),
                occasion=occasion(verdict.phase, verdict.trick),
                cost=cost_badge(verdict),
                gravity=verdict.gravity,
                reason=reason_words(verdict.reason, names) if verdict.reason else None,
                sentence=mistake_words(verdict, names),
            )
            for verdict in review.mistakes
        ]
        return cls(review.judged, review.decisions, mistakes)


class OpenCardsLine(Struct, tag="open_cards"):
    """What the bid was worth after each of the last `steps`. Ask again until it `is_final`.

    `turn` is the index of the step that decided the bid. `summary` comes as soon as it is certain.
    """

    tricks: list[int]
    is_final: bool
    turn: int | None
    summary: str | None

    @classmethod
    def of(cls, solved: SolvedSoFar, played: FinishedDeals, you: int | None) -> Self:
        from lead.coach.open_cards_words import open_cards_words

        line, is_final = solved.line, not solved.rounds
        words = open_cards_words(line, in_sentences(played.names), you)
        turn = line.turn.index if line.turn else None
        return cls(list(line.tricks), is_final, turn, words if is_final or line.turn else None)


ReviewMessage = Replay | SeatFindings | OpenCardsLine


def _steps(deal: Deal) -> list[ReplayStep]:
    position, tricks, steps = deal.before(0), deal.past_tricks, []
    for seat, move in zip(deal.movers, deal.history, strict=True):
        phase, forced, taken = position.phase, len(position.legal_moves) == 1, sum(position.tricks)
        position.play(move)
        taker = tricks[taken].winner if sum(position.tricks) > taken else None
        trick = taken + 1 if phase is Phase.PLAY else 0
        when = occasion(phase, trick)
        steps.append(ReplayStep(seat, str(move), phase.value, when, forced, trick, taker))
    return steps
