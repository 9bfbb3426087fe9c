"""Why one move is better than another, as a card player would see it.

The play-outs decide which move is better. A reason is a fact of the position that tells the two
apart, or else a clear difference in how they were played out. `reason_words` has the sentences.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from lead.bots.analysis import Measure, WeighedMove
from lead.coach.counting import CardCount
from lead.coach.endings import Risk
from lead.rules.moves import SUIT_SIZE, Move, Suit
from lead.rules.options import Phase, Variant
from lead.rules.view import View

SELDOM = 0.02
"""A bid that stood in a smaller share of the deals was tried too seldom to quote figures for."""

_JACK, _ACE = 9, 12
_CLEAR_ERRORS = 2
_LEAST_DIFFERENCE: dict[Measure, float] = {"made": 0.03, "tricks": 0.1}


class ReasonKind(Enum):
    # The contract.
    SELDOM_STANDS = auto()
    OWN_TRICKS = auto()
    SHARED_TRICKS = auto()
    LONGER_SUIT = auto()
    STRONGER_SUIT = auto()
    BEST_MISSING_TRUMP = auto()
    MISSING_ACE = auto()
    # Leading.
    SPARE_PARTNERS_TRUMPS = auto()
    DRAW_TRUMPS = auto()
    DRIVE_OUT_TRUMPS = auto()
    NO_TRUMPS_OUT = auto()
    PARTNER_MAY_TRUMP = auto()
    OPPONENT_MAY_TRUMP = auto()
    FIND_CALLED_CARD = auto()
    MASTER = auto()
    # Following.
    MAKES_THE_BID = auto()
    DEFEATS_THE_BID = auto()
    BID_NEEDS_ALL = auto()
    SURE_TRICK = auto()
    TRUMP_IT = auto()
    BEATS_BEST = auto()
    PARTNER_IS_WINNING = auto()
    LIKELY_PARTNER_IS_WINNING = auto()
    HIGH_ENOUGH = auto()
    CANNOT_WIN = auto()
    EMPTIES_SUIT = auto()
    # Keeping the other card.
    KEEP_MASTER = auto()
    KEEP_TRUMP = auto()
    HIGHER_IS_OUT = auto()
    # The play-outs.
    BID_MADE = auto()
    MORE_TRICKS = auto()
    # A solved ending.
    NEVER_WORSE = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    """Each kind uses only some of the facts."""

    kind: ReasonKind
    move: Move | None = None
    """The card or the suit that the reason is about."""
    rival: Move | None = None
    """The one that it is set against."""
    suit: Suit | None = None
    seat: int | None = None
    count: int = 0
    figures: tuple[float, float] = (0.0, 0.0)


def reason_for(
    view: View, better: WeighedMove, rivals: Sequence[WeighedMove], likely_partner: int | None
) -> Reason | None:
    """The most telling reason to prefer `better` to one of its rivals, the earlier the better."""
    if view.phase is Phase.AUCTION:
        return next(_bidding(view, [better, *rivals]), None)
    reasons = chain(
        *(position_reasons(view, better.move, worse.move, likely_partner) for worse in rivals),
        *(_played_out(view, better, worse) for worse in rivals),
    )
    return next(reasons, None)


def reason_against(view: View, card: Move, risk: Risk) -> Reason:
    """For a needless risk in an ending."""
    solved = Reason(ReasonKind.NEVER_WORSE, risk.safer, card, figures=risk.made)
    return next(position_reasons(view, risk.safer, card, None), solved)


def position_reasons(
    view: View, better: Move, worse: Move, likely_partner: int | None
) -> Iterator[Reason]:
    if view.phase is Phase.TRUMPS:
        yield from _naming(view, better, worse)
    elif view.phase is Phase.CALL:
        yield from _calling(view, better)
    elif view.trick:
        yield from _following(CardCount(view), better, worse, likely_partner)
    else:
        yield from _leading(CardCount(view), better, worse)


def _bidding(view: View, choices: Sequence[WeighedMove]) -> Iterator[Reason]:
    is_alone = view.rules.variant is Variant.SEPARATE
    best = choices[0]
    if best.move.is_bid and best.wins_auction < SELDOM and len(best.shares) >= 2 / SELDOM:
        yield Reason(ReasonKind.SELDOM_STANDS, count=best.move.tricks)
    for bid in choices:
        if bid.move.is_bid and bid.wins_auction >= SELDOM:
            own, counted = bid.as_bidder("tricks"), bid.as_bidder("counted")
            kind = ReasonKind.OWN_TRICKS if is_alone else ReasonKind.SHARED_TRICKS
            yield Reason(kind, count=bid.move.tricks, figures=(own, counted - own))


def _naming(view: View, better: Move, worse: Move) -> Iterator[Reason]:
    ours, theirs = ([c.rank for c in view.hand if c.suit == each.suit] for each in (better, worse))
    tops, their_tops = (sum(rank >= _JACK for rank in ranks) for ranks in (ours, theirs))
    if len(ours) > len(theirs):
        yield Reason(ReasonKind.LONGER_SUIT, better, worse, figures=(len(ours), len(theirs)))
    if tops > their_tops:
        yield Reason(ReasonKind.STRONGER_SUIT, better, worse)


def _calling(view: View, card: Move) -> Iterator[Reason]:
    assert view.trumps is not None
    above = (Move.card(card.suit, rank) for rank in range(card.rank + 1, SUIT_SIZE))
    if card.suit == view.trumps.suit and all(each in view.hand for each in above):
        yield Reason(ReasonKind.BEST_MISSING_TRUMP, card)
    if card.rank == _ACE:
        yield Reason(ReasonKind.MISSING_ACE, card)


def _leading(count: CardCount, better: Move, worse: Move) -> Iterator[Reason]:
    view, trumps, ally = count.view, count.trumps, count.ally
    out = count.out(trumps)
    opponents = [seat for seat in count.others if seat != ally]
    opponents_may_trump = any(count.may_hold(seat, trumps) for seat in opponents)
    if worse.suit == trumps != better.suit:
        if ally is not None and count.may_hold(ally, trumps) and not opponents_may_trump:
            yield Reason(ReasonKind.SPARE_PARTNERS_TRUMPS, seat=ally)
        if not out:
            yield Reason(ReasonKind.NO_TRUMPS_OUT)
    if better.suit == trumps and opponents_may_trump:
        if count.is_master(better):
            yield Reason(ReasonKind.DRAW_TRUMPS, better, count=len(out))
        if worse.suit != trumps and view.seat in count.side:
            yield Reason(ReasonKind.DRIVE_OUT_TRUMPS, count=len(out))
    if better.suit != worse.suit:
        if ally is not None and count.may_trump(ally, better.suit):
            yield Reason(ReasonKind.PARTNER_MAY_TRUMP, suit=better.suit, seat=ally)
        if not any(count.may_trump(seat, better.suit) for seat in opponents):
            for seat in opponents:
                if count.may_trump(seat, worse.suit):
                    yield Reason(ReasonKind.OPPONENT_MAY_TRUMP, suit=worse.suit, seat=seat)
        wants_partner = view.seat == view.bidder and not count.is_side_known
        if wants_partner and count.above(better)[-1:] == [view.called]:
            yield Reason(ReasonKind.FIND_CALLED_CARD, view.called)
    if count.is_sure(better) and not count.is_sure(worse):
        yield Reason(ReasonKind.SURE_TRICK, better)
    if count.is_master(better) and not count.is_master(worse):
        yield Reason(ReasonKind.MASTER, better)
    yield from _keeping(count, better, worse)


def _following(
    count: CardCount, better: Move, worse: Move, likely_partner: int | None
) -> Iterator[Reason]:
    view, winner = count.view, count.trick.winner
    assert winner is not None
    best = dict(count.trick.plays)[winner]
    wins, worse_wins = count.is_winning(better), count.is_winning(worse)
    if wins and not worse_wins:
        yield from _deciding_the_bid(count, better, winner)
        if count.is_sure(better):
            yield Reason(ReasonKind.SURE_TRICK, better)
        is_ruff = better.suit != best.suit
        yield Reason(ReasonKind.TRUMP_IT if is_ruff else ReasonKind.BEATS_BEST, better, best)
    elif wins and better < worse:
        yield Reason(ReasonKind.HIGH_ENOUGH, worse, best)
    elif wins:
        if count.is_sure(better) and not count.is_sure(worse):
            yield Reason(ReasonKind.SURE_TRICK, better)
        if count.is_master(better) and not count.is_master(worse) and count.still_to_play:
            yield Reason(ReasonKind.MASTER, better)
    else:
        is_cheaper = worse.suit == better.suit and better < worse
        if worse_wins and winner == count.ally:
            yield Reason(ReasonKind.PARTNER_IS_WINNING, worse, seat=winner)
        if worse_wins and winner == likely_partner and view.seat == view.bidder:
            yield Reason(ReasonKind.LIKELY_PARTNER_IS_WINNING, worse, seat=winner)
        if not worse_wins and is_cheaper:
            yield Reason(ReasonKind.CANNOT_WIN, worse, best)
        if not worse_wins or count.still_to_play:
            yield from _keeping(count, better, worse)
        is_discard = better.suit not in (count.trumps, count.trick[0].suit)
        if is_discard and count.held(better.suit) == [better] and count.held(count.trumps):
            yield Reason(ReasonKind.EMPTIES_SUIT, better)


def _deciding_the_bid(count: CardCount, card: Move, winner: int) -> Iterator[Reason]:
    """For a card that takes the lead in a trick from `winner`."""
    needed, is_ours = count.tricks_needed, count.view.seat in count.side
    if not needed or is_ours == (winner in count.side):
        return
    if is_ours and needed == 1 and count.is_sure(card):
        yield Reason(ReasonKind.MAKES_THE_BID, card)
    if not is_ours and needed == count.tricks_left and count.is_sure(card):
        yield Reason(ReasonKind.DEFEATS_THE_BID, card)
    if needed == count.tricks_left:
        yield Reason(ReasonKind.BID_NEEDS_ALL)


def _keeping(count: CardCount, better: Move, worse: Move) -> Iterator[Reason]:
    """Why `worse` should stay in the hand."""
    higher = count.above(worse)
    may_be_beaten = any(count.may_hold(seat, worse.suit) for seat in count.still_to_play)
    is_high = worse.rank > better.rank and worse.rank >= _JACK
    if higher and may_be_beaten and is_high and count.is_winning(worse):
        yield Reason(ReasonKind.HIGHER_IS_OUT, worse, higher[-1])
    if worse.suit == count.trumps != better.suit:
        yield Reason(ReasonKind.KEEP_TRUMP, worse)
    if not higher and not count.is_master(better) and not count.is_winning(worse):
        yield Reason(ReasonKind.KEEP_MASTER, worse)


def _played_out(view: View, better: WeighedMove, worse: WeighedMove) -> Iterator[Reason]:
    def differs(more: WeighedMove, less: WeighedMove, measure: Measure) -> bool:
        mean, error = more.gain_over(less, measure)
        return mean >= max(_LEAST_DIFFERENCE[measure], _CLEAR_ERRORS * error)

    is_partner = view.seat == view.partner and view.rules.variant is not Variant.SEPARATE
    is_for_the_bid = view.seat == view.bidder or is_partner
    if differs(better, worse, "made") if is_for_the_bid else differs(worse, better, "made"):
        figures = better.mean("made"), worse.mean("made")
        yield Reason(ReasonKind.BID_MADE, better.move, worse.move, figures=figures)
    if differs(better, worse, "tricks"):
        figures = better.mean("tricks"), worse.mean("tricks")
        yield Reason(ReasonKind.MORE_TRICKS, better.move, worse.move, figures=figures)
