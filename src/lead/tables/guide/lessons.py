"""What a moment of the guided deal shows. The rule behind it is the rulebook's to state.

Each lesson follows from the learner's view alone, so it fits whatever they have done or undone.
"""

from collections.abc import Iterator, Sequence

from lead.phrases import Phrase, _, listed, ngettext, sentences
from lead.rules.moves import PASS, Move, Suit
from lead.rules.options import Phase, Variant
from lead.rules.outcome import Outcome
from lead.rules.trick import Trick
from lead.rules.view import View
from lead.tables.guide.messages import Lesson, ShownCard
from lead.tables.guide.script import LEARNER, suggested_move
from lead.text.moves import move_report
from lead.text.variants import IDLE_CALL

_KING = 11


def lessons_on_turn(view: View, names: Sequence[str]) -> Iterator[Lesson]:
    """All that explains this step. Unless asked, the page shows each topic only the first time."""
    if view.phase is Phase.AUCTION:
        yield _auction(view, names)
    elif view.phase is Phase.TRUMPS:
        yield _naming_trumps(view)
    elif view.phase is Phase.CALL:
        yield _calling(view)
    else:
        tricks = view.past_tricks
        if not tricks and view.bidder != LEARNER:
            yield from _others_contract(view, names)
        if len(tricks) == 1 or (tricks and not view.trick):
            yield _taking(view, tricks[-1], names)
        yield from _unmasking(view, names)
        if view.trick:
            yield _following(view, names)
        elif not tricks:
            yield _leading(view)


def lessons_at_the_end(view: View, outcome: Outcome, names: Sequence[str]) -> Iterator[Lesson]:
    yield from _unmasking(view, names)
    points = outcome.points[LEARNER]
    result = _("So the bid of {bid} is made.") if outcome.made else _("So the bid of {bid} fails.")
    text = sentences(
        _tricks_taken(outcome, names),
        result.format(bid=outcome.bid),
        ngettext("You lose {count} point.", "You lose {count} points.", -points)
        if points < 0
        else ngettext("You score {count} point.", "You score {count} points.", points),
    )
    yield Lesson("score", text, [])
    text = _("That is the whole game. Play on, and the cards are shuffled for real.")
    yield Lesson("match", text, [])


def _tricks_taken(outcome: Outcome, names: Sequence[str]) -> Phrase:
    tricks, others = outcome.counted, [names[seat] for seat in outcome.side if seat != LEARNER]
    if not others:
        return ngettext("You took {count} trick.", "You took {count} tricks.", tricks)
    if LEARNER in outcome.side:
        return ngettext(
            "You and {name} took {count} trick.",
            "You and {name} took {count} tricks.",
            tricks,
            name=others[0],
        )
    if len(others) == 1:
        return ngettext(
            "{name} took {count} trick.", "{name} took {count} tricks.", tricks, name=others[0]
        )
    return ngettext(
        "{name} and {partner} took {count} trick.",
        "{name} and {partner} took {count} tricks.",
        tricks,
        name=others[0],
        partner=others[1],
    )


def _is_alone(view: View) -> bool:
    return view.rules.variant is Variant.SEPARATE


def _held(view: View, suit: Suit) -> list[ShownCard]:
    return [ShownCard(str(card)) for card in reversed(view.hand) if card.suit == suit]


def _marked(card: Move, label: str = "") -> list[ShownCard]:
    return [ShownCard(str(card), label, marked=True)]


def _label(seat: int, names: Sequence[str]) -> str:
    return _("You") if seat == LEARNER else names[seat]


def _played(trick: Trick, names: Sequence[str], marked: int | None = None) -> list[ShownCard]:
    return [ShownCard(str(card), _label(seat, names), seat == marked) for seat, card in trick.plays]


def _auction(view: View, names: Sequence[str]) -> Lesson:
    bids = (move_report(bid, view.phase, names[seat]) for seat, bid in view.auction if bid != PASS)
    # Translators: {bids} is like "Copper bid 5 and Tin bid 6".
    text = _("{bids}. With your strong cards and a partner’s help, you should take more tricks.")
    if _is_alone(view):
        text = _("{bids}. With your strong cards, you should take more tricks than that.")
    strong = (card for card in view.hand[::-1] if card.suit is Suit.SPADES or card.rank >= _KING)
    return Lesson("auction", text.format(bids=listed(*bids)), [ShownCard(str(c)) for c in strong])


def _naming_trumps(view: View) -> Lesson:
    suit = suggested_move(view).suit
    text = _("Nobody bid higher, so you are the bidder. Your longest suit is {suit}.")
    return Lesson("trumps", text.format(suit=suit.words), _held(view, suit))


def _calling(view: View) -> Lesson:
    if _is_alone(view):
        return Lesson("call", IDLE_CALL, [])
    card = suggested_move(view)
    text = _("The best trump that you lack is the {card}. Somebody has it, but who?")
    return Lesson("call", text.format(card=card.label), _marked(card))


def _others_contract(view: View, names: Sequence[str]) -> Iterator[Lesson]:
    assert view.bidder is not None
    assert view.trumps is not None
    assert view.called is not None
    name, trumps = names[view.bidder], view.trumps.suit
    text = _("You passed, so {name} is the bidder and has named {suit}. You hold:")
    yield Lesson("trumps", text.format(name=name, suit=trumps.words), _held(view, trumps))
    if _is_alone(view):
        text = _("{name} called {card}. In this variant no score depends on it.")
    elif view.partner == LEARNER:
        text = _("{name} called {card}. You hold it, so you are the partner.")
    else:
        text = _("{name} called {card}. Whoever holds it is the partner.")
    yield Lesson("call", text.format(name=name, card=view.called.as_object), _marked(view.called))
    text = _("{name} led {card}.", name=name, card=view.trick[0].as_object)
    yield Lesson("leading", text, _played(view.trick, names))


def _leading(view: View) -> Lesson:
    text = ngettext(
        "You have promised {count} trick. Leading a trump draws out the others’ trumps.",
        "You have promised {count} tricks. Leading a trump draws out the others’ trumps.",
        view.bid or 0,
    )
    return Lesson("leading", text, _marked(suggested_move(view)))


def _taking(view: View, trick: Trick, names: Sequence[str]) -> Lesson:
    assert trick.winner is not None
    assert view.trumps is not None
    card = dict(trick.plays)[trick.winner]
    why = _("The {card} was the highest card of the suit led.", card=card.label)
    if card.suit == view.trumps.suit:
        why = _("The {card} was the highest trump.", card=card.label)
    who = _("{name} took that trick, and leads to the next.", name=names[trick.winner])
    if trick.winner == LEARNER:
        who = _("You took that trick, and lead to the next.")
    return Lesson("taking", sentences(why, who), _played(trick, names, trick.winner))


def _unmasking(view: View, names: Sequence[str]) -> Iterator[Lesson]:
    """If the called card has been played since the learner's last turn began, and it matters."""
    plays = [play for trick in (*view.past_tricks, view.trick) for play in trick.plays]
    last_turn = max((at for at, (seat, _card) in enumerate(plays) if seat == LEARNER), default=0)
    for seat, card in plays[last_turn:]:
        if card != view.called or _is_alone(view):
            continue
        if view.bidder == LEARNER:
            text = _("{name} played {card}, so now everyone knows your partner.")
        elif seat == LEARNER:
            text = _("You played {card}, so now everyone knows that you are the partner.")
        else:
            text = _("{name} played {card}, so now everyone knows the bidder’s partner.")
        text = text.format(name=names[seat], card=card.as_object)
        yield Lesson("partner", text, _marked(card, _label(seat, names)))


def _following(view: View, names: Sequence[str]) -> Lesson:
    assert view.trumps is not None
    trick = view.trick
    facts, cards = (
        {"name": names[trick.seats[0]], "suit": trick[0].suit.words},
        _played(trick, names),
    )
    if _held(view, trick[0].suit):
        text = _(
            "{name} led {suit}, and you have that suit. The cards that you may not play are dimmed."
        )
        return Lesson("following", text.format(**facts), cards)
    if _held(view, view.trumps.suit):
        text = _("{name} led {suit}, and you have none. This is when a trump can win.")
    else:
        text = _("{name} led {suit}, and you have none. With no trump, you cannot win this.")
    return Lesson("void", text.format(**facts), cards)
