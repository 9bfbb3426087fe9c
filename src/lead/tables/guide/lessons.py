"""What a moment of the guided deal shows. The rule behind it is the rulebook's to state.

Each lesson follows from the learner's view alone, so it fits whatever they have done or undone.
"""

from collections.abc import Iterable, Iterator, Sequence

from lead.rules.moves import PASS, Move, Suit
from lead.rules.options import Phase, Variant
from lead.rules.outcome import Outcome, tricks_in_words
from lead.rules.trick import Trick
from lead.rules.view import View
from lead.tables.guide.script import suggested_move
from lead.tables.messages import Lesson, ShownCard, Topic


def lessons_on_turn(view: View, names: Sequence[str]) -> Iterator[Lesson]:
    """All that applies now. The page shows each topic only the first time."""
    if view.phase is Phase.AUCTION:
        yield _auction(view, names)
    elif view.phase is Phase.TRUMPS:
        yield _naming_trumps(view)
    elif view.phase is Phase.CALL:
        yield _calling(view)
    else:
        if not view.past_tricks and view.bidder != view.seat:
            yield from _others_contract(view, names)
        if len(view.past_tricks) == 1:
            yield _taking(view, view.past_tricks[0], names)
        if _was_just_unmasked(view):
            yield _unmasking(view, names)
        if view.trick:
            yield _following(view, names)
        elif not view.past_tricks:
            yield _leading(view)


def lessons_at_the_end(view: View, outcome: Outcome, names: Sequence[str]) -> Iterator[Lesson]:
    partners = (names[seat] for seat in outcome.side if seat != outcome.bidder)
    took = " with ".join([tricks_in_words(outcome.counted), *partners])
    points = outcome.points[view.seat or 0]
    text = (
        f"{names[outcome.bidder]} bid {outcome.bid} and took {took}, "
        f"so the bid {'is made' if outcome.made else 'fails'}. "
        f"You {'lose' if points < 0 else 'score'} {abs(points)}."
    )
    yield _lesson("score", text)
    yield _lesson("match", "That is the whole game. Play on, and the cards are shuffled for real.")


def _lesson(topic: Topic, text: str, cards: Iterable[ShownCard] = ()) -> Lesson:
    return Lesson(topic, text[0].upper() + text[1:], list(cards))


def _held(view: View, suit: Suit) -> list[ShownCard]:
    return [ShownCard(str(card)) for card in reversed(view.hand) if card.suit == suit]


def _played(trick: Trick, names: Sequence[str], marked: int | None = None) -> list[ShownCard]:
    return [ShownCard(str(card), names[seat], seat == marked) for seat, card in trick.plays]


def _auction(view: View, names: Sequence[str]) -> Lesson:
    bids = " and ".join(f"{names[seat]} bid {move}" for seat, move in view.auction if move != PASS)
    aid = "" if view.rules.variant is Variant.SEPARATE else " and a partner’s help"
    text = f"{bids}. With your strong cards{aid}, you should take more tricks than that."
    strong = (card for card in reversed(view.hand) if card.suit is Suit.SPADES or _is_top(card))
    return _lesson("auction", text, (ShownCard(str(card)) for card in strong))


def _is_top(card: Move) -> bool:
    return str(card)[0] in "AK"


def _naming_trumps(view: View) -> Lesson:
    suit = suggested_move(view).suit
    text = f"Nobody bid higher, so you are the bidder. Your longest suit is {suit.words}."
    return _lesson("trumps", text, _held(view, suit))


def _calling(view: View) -> Lesson:
    card = suggested_move(view)
    text = f"The best trump that you lack is the {card.words}. Somebody has it, but who?"
    return _lesson("call", text, [ShownCard(str(card), marked=True)])


def _others_contract(view: View, names: Sequence[str]) -> Iterator[Lesson]:
    assert view.bidder is not None
    assert view.trumps is not None
    assert view.called is not None
    bidder, trumps = names[view.bidder], view.trumps.suit
    text = f"You passed, so {bidder} is the bidder and has named {trumps.words}. You hold:"
    yield _lesson("trumps", text, _held(view, trumps))
    holder = "You hold it, so you are" if view.partner == view.seat else "Whoever holds it is"
    text = f"{bidder} called the {view.called.words}. {holder} the partner."
    yield _lesson("call", text, [ShownCard(str(view.called), marked=True)])
    yield _lesson("leading", f"{bidder} led the {view.trick[0].words}.", _played(view.trick, names))


def _leading(view: View) -> Lesson:
    card = suggested_move(view)
    text = f"You have promised {view.bid} tricks. Leading a trump draws out the others’ trumps."
    return _lesson("leading", text, [ShownCard(str(card), marked=True)])


def _taking(view: View, trick: Trick, names: Sequence[str]) -> Lesson:
    assert trick.winner is not None
    assert view.trumps is not None
    card = dict(trick.plays)[trick.winner]
    why = "trump" if card.suit == view.trumps.suit else "card of the suit led"
    text = f"{names[trick.winner]} took the first trick with the {card.words}, the highest {why}."
    return _lesson("taking", text, _played(trick, names, trick.winner))


def _was_just_unmasked(view: View) -> bool:
    """Whether the called card has been played since this seat's last turn began."""
    plays = [play for trick in (*view.past_tricks, view.trick) for play in trick.plays]
    for seat, card in reversed(plays):
        if card == view.called or seat == view.seat:
            return card == view.called
    return False


def _unmasking(view: View, names: Sequence[str]) -> Lesson:
    assert view.partner is not None
    assert view.bidder is not None
    assert view.called is not None
    partner = names[view.partner]
    whose = "your" if view.bidder == view.seat else f"{names[view.bidder]}’s"
    text = f"{partner} played the {view.called.words}, so now everyone knows {whose} partner."
    return _lesson("partner", text, [ShownCard(str(view.called), partner, marked=True)])


def _following(view: View, names: Sequence[str]) -> Lesson:
    trick = view.trick
    leader, suit = trick.seats[0], trick[0].suit
    led = f"{names[leader]} led {suit.words}"
    cards = _played(trick, names)
    if _held(view, suit):
        text = f"{led}, and you have that suit. The cards that you may not play are dimmed."
        return _lesson("following", text, cards)
    assert view.trumps is not None
    can_trump = _held(view, view.trumps.suit)
    choice = "This is when a trump can win" if can_trump else "With no trump, you cannot win this"
    return _lesson("void", f"{led}, and you have none. {choice}.", cards)
