"""The names of suits and cards, in the order of their numbers. `Suit` and `Move` give them out."""

from lead.phrases import pgettext

SUIT_NAMES = (
    pgettext("suit", "clubs"),
    pgettext("suit", "diamonds"),
    pgettext("suit", "hearts"),
    pgettext("suit", "spades"),
)
_SUITS_OF_CARDS = (
    # Translators: the {suit} of "ace of {suit}", in the form that it takes there.
    pgettext("suit of a card", "clubs"),
    pgettext("suit of a card", "diamonds"),
    pgettext("suit of a card", "hearts"),
    pgettext("suit of a card", "spades"),
)
_RANKS = (
    # Translators: a card's name on its own, as a screen reader says it.
    pgettext("card", "two of {suit}"),
    pgettext("card", "three of {suit}"),
    pgettext("card", "four of {suit}"),
    pgettext("card", "five of {suit}"),
    pgettext("card", "six of {suit}"),
    pgettext("card", "seven of {suit}"),
    pgettext("card", "eight of {suit}"),
    pgettext("card", "nine of {suit}"),
    pgettext("card", "ten of {suit}"),
    pgettext("card", "jack of {suit}"),
    pgettext("card", "queen of {suit}"),
    pgettext("card", "king of {suit}"),
    pgettext("card", "ace of {suit}"),
)
_RANKS_AS_OBJECTS = (
    # Translators: a card as the direct object of "play", "lead", "call" or "hold".
    pgettext("card as object", "the two of {suit}"),
    pgettext("card as object", "the three of {suit}"),
    pgettext("card as object", "the four of {suit}"),
    pgettext("card as object", "the five of {suit}"),
    pgettext("card as object", "the six of {suit}"),
    pgettext("card as object", "the seven of {suit}"),
    pgettext("card as object", "the eight of {suit}"),
    pgettext("card as object", "the nine of {suit}"),
    pgettext("card as object", "the ten of {suit}"),
    pgettext("card as object", "the jack of {suit}"),
    pgettext("card as object", "the queen of {suit}"),
    pgettext("card as object", "the king of {suit}"),
    pgettext("card as object", "the ace of {suit}"),
)
CARD_NAMES = tuple(rank.format(suit=suit) for suit in _SUITS_OF_CARDS for rank in _RANKS)
CARDS_AS_OBJECTS = tuple(
    rank.format(suit=suit) for suit in _SUITS_OF_CARDS for rank in _RANKS_AS_OBJECTS
)
RANK_LABELS = (
    *map(str, range(2, 11)),
    # Translators: the letters in the corners of the jack, queen, king and ace.
    pgettext("rank", "J"),
    pgettext("rank", "Q"),
    pgettext("rank", "K"),
    pgettext("rank", "A"),
)
