"""Why a move is illegal: the kernel's reason, and a player's words for it."""

from lead.rules.compiling import direct
from lead.rules.kernel import called_card_is_due, is_legal
from lead.rules.moves import FIRST_TRUMPS, MOVES, PASS_NUMBER, SUITS, Move
from lead.rules.state import AUCTION, CALL, OVER, TRUMPS, State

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
    DEAL_OVER: "The deal is over",
    WRONG_KIND: "It is time to {task}, and that is {understood}",
    MUST_OPEN: "You open the auction, so you must bid at least 1",
    BID_TOO_LOW: "Bid more than {bid}, or pass",
    BID_TOO_HIGH: "There are only {hand_size} tricks, so you cannot bid {move}",
    TRUMPS_NOT_HELD: "Trumps must be a suit that you hold, and you have no {move}",
    CALLED_OWN_CARD: "You hold the {move}: call a card that is not in your hand",
    MUST_CALL_TRUMP: "You must call a trump, one of the {trumps}",
    CARD_NOT_HELD: "You do not hold the {move}",
    MUST_LEAD_TRUMP: "You must lead a trump, one of your {trumps}, to the first trick",
    MUST_PLAY_CALLED: "You must play the called card, the {called}, to the first trick",
    MUST_FOLLOW: "You must follow {suit_led}",
}
_TASKS = ("bid or pass", "name trumps", "call a card", "play a card", "")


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


def _understood(move: Move) -> str:
    if move.is_card:
        return f"a card, the {move.words} ({move})"
    if move.is_trumps:
        return f"a suit, {move.words}"
    return "a pass" if move.is_pass else f"a bid of {move}"


def refusal(state: State, move: Move) -> str | None:
    """Why the seat on turn may not make a move, or `None` if it may."""
    reason = _reason(state, move)
    if reason == LEGAL:
        return None
    return _WORDS[reason].format(
        task=_TASKS[state.phase],
        understood=_understood(move),
        move=move.words,
        bid=state.bid,
        hand_size=state.hand_size,
        trumps=SUITS[state.trumps].words,
        called=MOVES[state.called].words,
        suit_led=SUITS[state.suit_led].words,
    )
