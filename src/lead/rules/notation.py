"""The one reader of cards, bids and hands, as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple, SupportsIndex

from lead.phrases import Phrase, _, ngettext
from lead.rules.errors import HandError, UnreadableMove, quoted
from lead.rules.moves import MAX_BID, MOVES, PASS, RANK_LETTERS, RANK_WORDS, SUITS, Move, Suit
from lead.rules.options import Rules

Hands = Sequence[str | Iterable[Move | str | int]]

MAX_LENGTH = 1000
HAND_ORDER = SUITS[::-1]

# Translators: in these, the examples and the word "pass" are what must be typed, in any language.
_NO_MOVE = _(
    "Cannot read {text}: a move is a number of tricks, pass, a suit, or a card such as QH or 10S"
)
_NO_CARDS = _("Cannot read {text}: each card needs a rank and a suit, as in QH or 10S")
_NO_BIDS = _("Cannot read {text}: an auction has passes and bids from 1 to 17, as in 6 pass 7")
_NO_HAND = _(
    "Cannot read {text}: a hand is spades.hearts.diamonds.clubs, as in AKQ72.J3.T98.765, "
    "with - for a void"
)


class _Word(NamedTuple):
    """What a word can mean: `7` is a rank or a bid, and only its neighbours tell which."""

    rank: int | None = None
    suit: Suit | None = None
    bid: Move | None = None


def _vocabulary() -> dict[str, _Word | None]:
    fillers = ("of", "the", "bid", "call", "play", "trumps", "trump")
    words: dict[str, _Word | None] = dict.fromkeys(fillers)
    words["pass"] = words["p"] = _Word(bid=PASS)
    for tricks in range(1, MAX_BID + 1):
        words[str(tricks)] = _Word(tricks - 2 if 2 <= tricks <= 10 else None, bid=Move.bid(tricks))
    words["one"] = words["1"]
    for rank, (letter, name) in enumerate(zip(RANK_LETTERS.lower(), RANK_WORDS, strict=True)):
        words.setdefault(letter, _Word(rank))
        words[name] = words[str(rank + 2) if rank + 2 <= 10 else letter]
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True):
        for name in (suit.letter.lower(), suit.symbol, outline, suit.words, suit.words[:-1]):
            words[name] = _Word(suit=suit)
    words["❤"] = _Word(suit=Suit.HEARTS)
    return words


_WORDS = _vocabulary()
_SPELLINGS = "|".join(sorted((w for w in _WORDS if not w.isdigit()), key=len, reverse=True))
# In a hand digits run together (`AKQ72`); elsewhere `12` is one number.
_HAND_WORD = re.compile(rf"{_SPELLINGS}|10|[^\s,;:–—−-]")
_MOVE_WORD = re.compile(rf"{_SPELLINGS}|\d+|\S")
# Phones and web pages add joiners, direction marks and emoji selectors that nobody sees.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SEPARATORS = re.compile(r"[,;:.]|(?<!\d)[-–—−](?!\d)|(?<=\w)[-–—−]")

_CARDS = [[Move.card(suit, rank) for rank in range(len(RANK_LETTERS))] for suit in SUITS]
_CLEAN_MOVES = {str(move): move for move in MOVES}
_CLEAN_CARDS = {text: move for text, move in _CLEAN_MOVES.items() if move.is_card}
_CLEAN_HAND = re.compile(r"\.".join([f"[{RANK_LETTERS}]{{0,13}}"] * len(HAND_ORDER)))
_CARDS_BY_RANK = [
    {rank: _CLEAN_CARDS[rank + suit.letter] for rank in RANK_LETTERS} for suit in HAND_ORDER
]


def _unreadable(problem: Phrase, text: str, **facts: object) -> UnreadableMove:
    return UnreadableMove(problem.format(text=quoted(text), **facts))


def _normal(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Cards and moves are read from text, not from {quoted(text)}")
    if len(text) > MAX_LENGTH:
        problem = _("Cannot read {text}: it is over {most:,} characters")
        raise _unreadable(problem, text, most=MAX_LENGTH)
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower()


def _words(text: str, problem: Phrase) -> list[_Word]:
    try:
        found = _MOVE_WORD.findall(_SEPARATORS.sub(" ", _normal(text)))
        return [*filter(None, map(_WORDS.__getitem__, found))]
    except KeyError:
        raise _unreadable(problem, text) from None


def _card(first: _Word, second: _Word) -> Move | None:
    rank, suit = (first.rank, second.suit) if first.suit is None else (second.rank, first.suit)
    return None if rank is None or suit is None else _CARDS[suit][rank]


def read_move(text: str) -> Move:
    """One move: a bid, `pass`, a suit for trumps, or a card."""
    if text in _CLEAN_MOVES:
        return _CLEAN_MOVES[text]
    match _words(text, _NO_MOVE):
        case [_Word(bid=Move() as bid)]:
            return bid
        case [_Word(suit=Suit() as suit)]:
            return Move.trumps(suit)
        case [_Word(rank=int() as rank)]:
            problem = _("Cannot read {text}: a card needs its suit, as in {example}")
            raise _unreadable(problem, text, example=f"{RANK_LETTERS[rank]}H")
        case [first, second] if card := _card(first, second):
            return card
    raise _unreadable(_NO_MOVE, text)


def as_move(move: Move | str | SupportsIndex) -> Move:
    """A move from itself, its text or its number."""
    return read_move(move) if isinstance(move, str) else Move(move)


def read_cards(text: str) -> list[Move]:
    """Cards in a row, each with its rank and its suit."""
    clean = text.split(" ", len(_CLEAN_CARDS))
    if _CLEAN_CARDS.keys() >= set(clean):
        return [_CLEAN_CARDS[word] for word in clean]
    words = _words(text, _NO_CARDS)
    cards = [card for card in map(_card, words[::2], words[1::2]) if card is not None]
    if 2 * len(cards) != len(words):
        raise _unreadable(_NO_CARDS, text)
    return cards


def read_bids(text: str) -> list[Move]:
    """An auction: bids and passes in a row."""
    words = _words(text, _NO_BIDS)
    bids = [word.bid for word in words if word.bid is not None]
    if len(bids) != len(words):
        raise _unreadable(_NO_BIDS, text)
    return bids


def read_hand(text: str) -> list[Move]:
    """A hand: `AKQ72.J3.T98.765`, or with its suits named, `♠AKQ72 ♥J3 …` or `AS KS QS …`."""
    if isinstance(text, str) and _CLEAN_HAND.fullmatch(text):
        suits = zip(_CARDS_BY_RANK, text.split("."), strict=True)
        return [cards[rank] for cards, ranks in suits for rank in ranks]
    parts = _normal(text).split(".")
    try:
        groups = [[*filter(None, map(_WORDS.__getitem__, _HAND_WORD.findall(p)))] for p in parts]
    except KeyError:
        raise _unreadable(_NO_HAND, text) from None
    words = [*chain(*groups)]
    if [word for word in words if word.suit is not None]:
        return _cards_of_named_suits(words, text)
    cards = [
        _CARDS[suit][word.rank]
        for suit, group in zip(HAND_ORDER, groups, strict=False)
        for word in group
        if word.rank is not None
    ]
    if len(groups) != len(HAND_ORDER) or len(cards) != len(words):
        raise _unreadable(_NO_HAND, text)
    return cards


def _cards_of_named_suits(words: list[_Word], text: str) -> list[Move]:
    """Each suit covers the ranks after it or, if the hand begins with a rank, those before it."""
    cards = []
    suit = None
    for word in words if words[0].suit is not None else reversed(words):
        if word.suit is not None:
            suit = word.suit
        elif suit is None or word.rank is None:
            raise _unreadable(_NO_HAND, text)
        else:
            cards.append(_CARDS[suit][word.rank])
    return cards


def card_sets(rules: Rules, hands: Hands) -> list[int]:
    """Each seat's cards as a bit set, once they are known to make a deal."""
    if isinstance(hands, str):
        raise TypeError("Give a list of hands, one for each seat, not one string")
    if len(hands) != rules.players:
        problem = _("{players} players need {players} hands, not {hands}")
        raise ValueError(problem.format(players=rules.players, hands=len(hands)))
    sets, seen = [], 0
    for seat, hand in enumerate(hands):
        try:
            cards = read_hand(hand) if isinstance(hand, str) else [as_move(card) for card in hand]
        except UnreadableMove as error:
            raise HandError(seat, str(error)) from None
        before = seen
        for card in cards:
            if not card.is_card:
                raise HandError(seat, f"{card} is not a card")
            if seen >> card & 1:
                raise HandError(seat, _("{card} is dealt twice", card=card.label))
            seen |= 1 << card
        if len(cards) != rules.hand_size:
            problem = ngettext(
                "It has {count} card, but each player gets {size}",
                "It has {count} cards, but each player gets {size}",
                len(cards),
                size=rules.hand_size,
            )
            raise HandError(seat, problem)
        sets.append(seen - before)
    return sets


def write_hand(cards: Iterable[Move]) -> str:
    ranks = ["", "", "", ""]
    for card in sorted(cards, reverse=True):
        suit, rank = divmod(card, len(RANK_LETTERS))
        ranks[suit] += RANK_LETTERS[rank]
    return ".".join(reversed(ranks))


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
