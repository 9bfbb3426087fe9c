"""Why a move is illegal: the kernel's reason, and a player's words for it."""

from lead.jit.decorators import direct
from lead.phrases import Phrase, _
from lead.rules.kernel import called_card_is_due, is_legal
from lead.rules.moves import FIRST_TRUMPS, MOVES, PASS_NUMBER, SUITS, Move
from lead.rules.state import AUCTION, CALL, NONE, OVER, PLAY, TRUMPS, State

(
    LEGAL,
    DEAL_OVER,
    WRONG_KIND,
    MUST_OPEN,
    BID_TOO_LOW,
    BID_TOO_HIGH,
    TRUMPS_NOT_HELD,
    CALLED_OWN_CARD,
    MUST_CALL_TRUMP,
    CARD_NOT_HELD,
    MUST_LEAD_TRUMP,
    MUST_PLAY_CALLED,
    MUST_FOLLOW,
) = range(13)

_WORDS = {
    DEAL_OVER: _("The deal is over"),
    # Translators: two clauses, as in "It is time to play a card, and that is a pass".
    WRONG_KIND: _("{expected}, and {found}"),
    MUST_OPEN: _("You open the auction, so you must bid at least 1"),
    BID_TOO_LOW: _("Bid more than {bid}, or pass"),
    BID_TOO_HIGH: _("There are only {hand_size} tricks, so you cannot bid {move}"),
    TRUMPS_NOT_HELD: _("Trumps must be a suit that you hold, and you have no {move}"),
    CALLED_OWN_CARD: _("You hold {card}: call a card that is not in your hand"),
    MUST_CALL_TRUMP: _("You must call a trump, one of the {trumps}"),
    CARD_NOT_HELD: _("You do not hold {card}"),
    MUST_LEAD_TRUMP: _("You must lead a trump, one of your {trumps}, to the first trick"),
    MUST_PLAY_CALLED: _("You must play the called card, {called}, to the first trick"),
    MUST_FOLLOW: _("You must follow {suit_led}"),
}
_EXPECTED = {
    AUCTION: _("It is time to bid or pass"),
    TRUMPS: _("It is time to name trumps"),
    CALL: _("It is time to call a card"),
    PLAY: _("It is time to play a card"),
}


@direct
def _reason(state: State, move: int) -> int:
    """The kernel alone decides what is legal; this finds which of its rules a move broke."""
    if is_legal(state, move):
        return LEGAL
    if state.phase == OVER:
        return DEAL_OVER
    if state.phase == AUCTION:
        if move <= PASS_NUMBER:
            return MUST_OPEN if move == PASS_NUMBER else WRONG_KIND
        return BID_TOO_LOW if move - PASS_NUMBER <= state.bid else BID_TOO_HIGH
    if state.phase == TRUMPS:
        return TRUMPS_NOT_HELD if FIRST_TRUMPS <= move < PASS_NUMBER else WRONG_KIND
    if move >= FIRST_TRUMPS:
        return WRONG_KIND
    hand = state.hands[state.turn]
    if state.phase == CALL:
        return CALLED_OWN_CARD if hand >> move & 1 else MUST_CALL_TRUMP
    if not hand >> move & 1:
        return CARD_NOT_HELD
    if state.trick_size == 0:
        return MUST_LEAD_TRUMP
    if called_card_is_due(state) and hand >> state.called & 1:
        return MUST_PLAY_CALLED
    return MUST_FOLLOW


def _found(move: Move) -> Phrase:
    if move.is_card:
        return _("that is a card, the {card} ({text})", card=move.words, text=str(move))
    if move.is_trumps:
        return _("that is a suit, {suit}", suit=move.words)
    return _("that is a pass") if move.is_pass else _("that is a bid of {bid}", bid=move.tricks)


def refusal(state: State, move: Move) -> Phrase | None:
    """Why the seat on turn may not make a move, or `None` if it may."""
    reason = _reason(state, move)
    if reason == LEGAL:
        return None
    if reason == WRONG_KIND:
        return _WORDS[reason].format(expected=_EXPECTED[state.phase], found=_found(move))
    return _WORDS[reason].format(
        move=move.words,
        card=move.as_object if move.is_card else None,
        bid=state.bid,
        hand_size=state.hand_size,
        trumps=SUITS[state.trumps].words,
        called=None if state.called == NONE else MOVES[state.called].as_object,
        suit_led=SUITS[state.suit_led].words,
    )
