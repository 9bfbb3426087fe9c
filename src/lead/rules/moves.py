"""The 74 moves: 52 cards, 4 suits for trumps, a pass and 17 bids."""

import operator
from enum import IntEnum
from typing import SupportsIndex

from lead.phrases import pgettext
from lead.rules.card_names import CARD_NAMES, CARDS_AS_OBJECTS, RANK_LABELS, SUIT_NAMES
from lead.rules.errors import UnreadableMove, quoted, whole_number
from lead.rules.options import MIN_PLAYERS, PACK_SIZE

SUIT_SIZE = 13
FIRST_TRUMPS = PACK_SIZE
PASS_NUMBER = FIRST_TRUMPS + 4
MAX_BID = PACK_SIZE // MIN_PLAYERS
MOVE_COUNT = PASS_NUMBER + MAX_BID + 1

RANK_LETTERS = "23456789TJQKA"
RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def words(self) -> str:
        return SUIT_NAMES[self]


SUITS = tuple(Suit)


class Move(int):
    """A move, which is also its number: `Move(51)` is `AS`, and `Move(63)` a bid of 7."""

    __slots__ = ()

    def __new__(cls, number: SupportsIndex) -> "Move":
        if isinstance(number, bool) or not hasattr(number, "__index__"):
            raise TypeError(f"A move is a Move, its text or its number, not {quoted(number)}")
        index = operator.index(number)
        if not 0 <= index < MOVE_COUNT:
            raise UnreadableMove(
                f"Move numbers run from 0 to {MOVE_COUNT - 1}, not {quoted(index)}"
            )
        return MOVES[index]

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move as people type it: `pass`, `7`, `hearts`, `10h`, `♠A`."""
        from lead.rules.notation import read_move

        return read_move(text)

    @staticmethod
    def card(suit: int, rank: int) -> "Move":
        """The card of a suit and a rank, from 0 for the two to 12 for the ace."""
        return MOVES[SUIT_SIZE * Suit(suit) + whole_number(rank, "A rank", 0, SUIT_SIZE - 1)]

    @staticmethod
    def trumps(suit: int) -> "Move":
        return MOVES[FIRST_TRUMPS + Suit(suit)]

    @staticmethod
    def bid(tricks: int) -> "Move":
        return MOVES[PASS_NUMBER + whole_number(tricks, "A bid", 1, MAX_BID)]

    @property
    def is_card(self) -> bool:
        return self < FIRST_TRUMPS

    @property
    def is_trumps(self) -> bool:
        return FIRST_TRUMPS <= self < PASS_NUMBER

    @property
    def is_pass(self) -> bool:
        return self == PASS_NUMBER

    @property
    def is_bid(self) -> bool:
        return self > PASS_NUMBER

    @property
    def suit(self) -> Suit:
        """The suit of a card, or the one named as trumps."""
        if self >= PASS_NUMBER:
            raise AttributeError(f"{self!r} has no suit")
        return SUITS[self // SUIT_SIZE if self.is_card else self - FIRST_TRUMPS]

    @property
    def rank(self) -> int:
        """A card's rank, from 0 for the two to 12 for the ace."""
        if not self.is_card:
            raise AttributeError(f"{self!r} has no rank")
        return self % SUIT_SIZE

    @property
    def tricks(self) -> int:
        """The number of tricks bid."""
        if not self.is_bid:
            raise AttributeError(f"{self!r} is not a bid")
        return self - PASS_NUMBER

    @property
    def words(self) -> str:
        """The move as it is spoken: `ace of spades`, `hearts`, `pass`, `7`."""
        if self.is_card:
            return CARD_NAMES[self]
        return self.suit.words if self.is_trumps else str(self)

    @property
    def as_object(self) -> str:
        """A card as it follows a verb: `the ace of spades`."""
        return CARDS_AS_OBJECTS[SUIT_SIZE * self.suit + self.rank]

    @property
    def rank_label(self) -> str:
        """What a card has in its corner: `A`, `10`."""
        return RANK_LABELS[self.rank]

    @property
    def label(self) -> str:
        """A card in short, `A♠`, which fits anywhere in a sentence of any language."""
        return pgettext(
            "card in short", "{rank}{suit}", rank=self.rank_label, suit=self.suit.symbol
        )

    def __str__(self) -> str:
        return _TEXTS[self]

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)

    def __bool__(self) -> bool:
        # Otherwise `if view.called:` would overlook the two of clubs, which is move 0.
        return True


MOVES = tuple(int.__new__(Move, number) for number in range(MOVE_COUNT))
PASS = MOVES[PASS_NUMBER]

_TEXTS = (
    *(rank + suit.letter for suit in Suit for rank in RANK_LETTERS),
    *(suit.letter for suit in Suit),
    "pass",
    *(str(tricks) for tricks in range(1, MAX_BID + 1)),
)
