"""The one reader of cards, bids and hands, as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

from lead.rules.errors import UnreadableMove, quoted
from lead.rules.moves import MAX_BID, MOVES, PASS, RANK_LETTERS, RANK_WORDS, SUITS, Move, Suit

MAX_LENGTH = 1000
HAND_ORDER = SUITS[::-1]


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
_HAND_WORD = re.compile(rf"{_SPELLINGS}|10|\S")
_MOVE_WORD = re.compile(rf"{_SPELLINGS}|\d+|\S")
# Phones and web pages add joiners, direction marks and emoji selectors that nobody sees.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SEPARATORS = re.compile(r"[,;:.]|(?<!\d)[-–—−](?!\d)|(?<=\w)[-–—−]")

_CLEAN_MOVES = {str(move): move for move in MOVES}
_CLEAN_CARDS = {text: move for text, move in _CLEAN_MOVES.items() if move.is_card}
_CLEAN_HAND = re.compile(r"\.".join([f"[{RANK_LETTERS}]{{0,13}}"] * len(HAND_ORDER)))
_CARDS_BY_RANK = [
    {rank: _CLEAN_CARDS[rank + suit.letter] for rank in RANK_LETTERS} for suit in HAND_ORDER
]


def _normal(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Cards and moves are read from text, not from {quoted(text)}")
    if len(text) > MAX_LENGTH:
        raise UnreadableMove(f"Cannot read {quoted(text)}: it is over {MAX_LENGTH:,} characters")
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower()


def _words(text: str, pattern: re.Pattern[str], advice: str) -> list[_Word]:
    try:
        words = [_WORDS[word] for word in pattern.findall(_SEPARATORS.sub(" ", _normal(text)))]
    except KeyError:
        raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}") from None
    return [word for word in words if word is not None]


def _card(first: _Word, second: _Word) -> Move | None:
    for ranked, suited in ((first, second), (second, first)):
        if ranked.rank is not None and suited.suit is not None:
            return Move.card(suited.suit, ranked.rank)
    return None


def read_move(text: str) -> Move:
    """One move: a bid, `pass`, a suit for trumps, or a card."""
    if text in _CLEAN_MOVES:
        return _CLEAN_MOVES[text]
    advice = "a move is a number of tricks, pass, a suit, or a card such as QH or 10S"
    match _words(text, _MOVE_WORD, advice):
        case [_Word(bid=Move() as bid)]:
            return bid
        case [_Word(suit=Suit() as suit)]:
            return Move.trumps(suit)
        case [_Word(rank=int() as rank)]:
            advice = f"a card needs its suit, as in {RANK_LETTERS[rank]}H"
        case [first, second] if card := _card(first, second):
            return card
    raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}")


def as_move(move: Move | str | SupportsIndex) -> Move:
    """A move from itself, its text or its number."""
    return read_move(move) if isinstance(move, str) else Move(move)


def read_cards(text: str) -> list[Move]:
    """Cards in a row, each with its rank and its suit."""
    clean = text.split(" ", len(_CLEAN_CARDS))
    if all(word in _CLEAN_CARDS for word in clean):
        return [_CLEAN_CARDS[word] for word in clean]
    advice = "each card needs a rank and a suit, as in QH or 10S"
    words = _words(text, _MOVE_WORD, advice)
    cards = [card for card in map(_card, words[::2], words[1::2]) if card]
    if 2 * len(cards) != len(words):
        raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}")
    return cards


def read_bids(text: str) -> list[Move]:
    """An auction: bids and passes in a row."""
    advice = f"an auction has bids from 1 to {MAX_BID} and passes, as in 6 pass 7"
    words = _words(text, _MOVE_WORD, advice)
    bids = [word.bid for word in words if word.bid]
    if len(bids) != len(words):
        raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}")
    return bids


def read_hand(text: str) -> list[Move]:
    """A hand: `AKQ72.J3.T98.765`, or with its suits named, `♠AKQ72 ♥J3 …` or `AS KS QS …`."""
    if isinstance(text, str) and _CLEAN_HAND.fullmatch(text):
        suits = zip(_CARDS_BY_RANK, text.split("."), strict=True)
        return [cards[rank] for cards, ranks in suits for rank in ranks]
    advice = "a hand is spades.hearts.diamonds.clubs, as in AKQ72.J3.T98.765, with - for a void"
    parts = re.sub("[-–—−]", " ", _normal(text)).split(".")
    groups = [_words(part, _HAND_WORD, advice) for part in parts]
    words = [word for group in groups for word in group]
    if any(word.rank is None and word.suit is None for word in words):
        raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}")
    if any(word.suit is not None for word in words):
        return _cards_of_named_suits(words, f"Cannot read {quoted(text)}: {advice}")
    if len(groups) != len(HAND_ORDER):
        raise UnreadableMove(f"Cannot read {quoted(text)}: {advice}")
    return [
        Move.card(suit, word.rank)
        for suit, group in zip(HAND_ORDER, groups, strict=True)
        for word in group
        if word.rank is not None
    ]


def _cards_of_named_suits(words: list[_Word], refusal: str) -> list[Move]:
    """Each suit covers the ranks after it or, if the hand begins with a rank, those before it."""
    cards = []
    suit = None
    for word in words if words[0].suit is not None else reversed(words):
        if word.rank is None:
            suit = word.suit
        elif suit is None:
            raise UnreadableMove(refusal)
        else:
            cards.append(Move.card(suit, word.rank))
    return cards


def write_hand(cards: Iterable[Move]) -> str:
    ranks = ["", "", "", ""]
    for card in sorted(cards, reverse=True):
        suit, rank = divmod(card, len(RANK_LETTERS))
        ranks[suit] += RANK_LETTERS[rank]
    return ".".join(reversed(ranks))


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
