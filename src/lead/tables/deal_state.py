"""A deal in messages. Until it is over, all of it is read from views."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lead.phrases import _
from lead.rules import calls
from lead.rules.deal import Deal
from lead.rules.moves import MOVES, Move, Suit
from lead.rules.options import MAX_PLAYERS, Phase, Variant
from lead.rules.trick import Trick
from lead.rules.view import View
from lead.tables.chat import in_sentences
from lead.tables.endings import claimed_tricks
from lead.tables.game import Game
from lead.tables.messages import DealResult, DealState, HandCard, SeatMove, SheetRow, TrickState
from lead.tables.permissions import COLLECTING, NOT_ON_TURN

# Red and black alternate, so that neighbouring suits are easy to tell apart.
_SUITS_SHOWN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_PLACE_IN_HAND = {card: (_SUITS_SHOWN.index(card.suit), -card) for card in MOVES if card.is_card}
_SEAT_MOVES = [[SeatMove(seat, str(move)) for move in MOVES] for seat in range(MAX_PLAYERS)]
_BEFORE_THE_PLAY = {
    Phase.AUCTION: _("Cards are played later. First bid or pass."),
    Phase.TRUMPS: _("Cards are played later. First name trumps."),
    Phase.CALL: _("Cards are played later. First call one that you do not hold."),
}
_CARD_TEXTS = {card: str(card) for card in _PLACE_IN_HAND}


class EarlierMoves:
    """A table's auction and finished tricks, which most moves leave as they were."""

    def __init__(self) -> None:
        self._moves: object = None
        self.auction: list[SeatMove] = []
        self.tricks: list[TrickState] = []

    def follow(self, view: View, moves_before_trick: tuple[Move, ...]) -> None:
        if self._moves != (view.dealer, moves_before_trick):
            self._moves = view.dealer, moves_before_trick
            self.auction = [_SEAT_MOVES[seat][move] for seat, move in view.auction]
            self.tricks = [_trick(each, each.seats[0], each.winner) for each in view.past_tricks]


def watched(game: Game, deal: Deal, earlier: EarlierMoves, *, collecting: bool) -> DealState:
    """What everybody may know."""
    view = deal.view(None)
    history, trick = view.history, view.trick
    earlier.follow(view, history[: len(history) - len(trick)])
    past_tricks = earlier.tricks
    if collecting:
        on_table = past_tricks[-1]
    elif view.phase == Phase.PLAY and view.turn is not None:
        on_table = _trick(trick, trick.seats[0] if trick else view.turn, None)
    else:
        on_table = None
    left = view.rules.hand_size - len(past_tricks)
    return DealState(
        number=game.deal_count,
        phase=view.phase.value,
        dealer=view.dealer,
        turn=view.turn,
        move_count=len(history),
        last_move=_SEAT_MOVES[view.movers[-1]][history[-1]] if history else None,
        hand=[],
        legal=[],
        cards_left=[left - (seat in trick.seats) for seat in range(view.rules.players)],
        auction=earlier.auction,
        bidder=view.bidder,
        bid=view.bid,
        trumps=None if view.trumps is None else str(view.trumps),
        called=None if view.called is None else str(view.called),
        partner=view.partner,
        partner_public=view.partner_known,
        counted=_counted(view),
        collecting=collecting,
        trick=on_table,
        past_tricks=past_tricks,
        tricks=list(view.tricks),
        result=deal_result(deal, game.names) if deal.is_over else None,
        claimed=claimed_tricks(game),
    )


def with_own_cards(public: DealState, view: View) -> DealState:
    """Adds what one seat knows to what everybody does."""
    legal = () if public.collecting else view.legal_moves
    wait: str | None
    if legal:
        wait = _BEFORE_THE_PLAY.get(view.phase)
    else:
        wait = COLLECTING if public.collecting else NOT_ON_TURN
    hand = [
        HandCard(_CARD_TEXTS[card], wait or (None if card in legal else view.refusal(card)))
        for card in _sorted(view.hand)
    ]
    return replace(public, hand=hand, legal=list(map(str, legal)), partner=view.partner)


def sheet_row(number: int, deal: Deal, bot_seats: bytes = b"") -> SheetRow:
    outcome = deal.outcome
    assert outcome is not None
    return SheetRow(
        number=number,
        bidder=outcome.bidder,
        bid=outcome.bid,
        trumps=str(deal.trumps),
        called=str(deal.called),
        partner=outcome.partner,
        made=outcome.made,
        tricks=list(outcome.tricks),
        points=list(outcome.points),
        totals=list(deal.scores_after),
        bot_seats=list(bot_seats),
    )


def sheet_rows(game: Game, indexes: Iterable[int]) -> list[SheetRow]:
    deals = game.match.deals
    return [sheet_row(at + 1, deals[at], game.bot_seats.get(at, b"")) for at in indexes]


def _trick(trick: Trick, leader: int, winner: int | None) -> TrickState:
    return TrickState(leader, [_SEAT_MOVES[seat][card] for seat, card in trick.plays], winner)


def _sorted(cards: Iterable[Move]) -> list[Move]:
    return sorted(cards, key=_PLACE_IN_HAND.__getitem__)


def _counted(view: View) -> int | None:
    if view.called is None or not (view.partner_known or view.rules.variant == Variant.SEPARATE):
        return None
    _, counted, _ = calls.score(view.state(), calls.Scores())
    return counted


def deal_result(deal: Deal, names: Sequence[str], reader: int | None = None) -> DealResult | None:
    outcome = deal.outcome
    if outcome is None:
        return None
    return DealResult(
        made=outcome.made,
        points=list(outcome.points),
        explanations=list(outcome.accounts(in_sentences(names), reader)),
        hands=[list(map(str, _sorted(hand))) for hand in deal.dealt],
        leftovers=list(map(str, _sorted(deal.leftovers))),
    )
