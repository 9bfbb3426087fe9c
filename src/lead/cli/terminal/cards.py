"""Cards, suits and names as pieces of styled text, and the tables that they stand in."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rich.style import Style
from rich.table import Column, Table

from lead.rules.moves import Move, Suit
from lead.rules.notation import HAND_ORDER

Piece = str | tuple[str, Style]

YOU = "You"
"""The name of a lone person who gave none."""

BOLD = Style(bold=True)
DIM = Style(dim=True)
NOTICE = Style(color="cyan", bold=True)
WARNING = Style(color="magenta", bold=True)

# Spades keep the terminal's own ink, which shows on a light background and on a dark one.
_SUIT_STYLES = {
    Suit.SPADES: BOLD,
    Suit.HEARTS: Style(color="red", bold=True),
    Suit.DIAMONDS: Style(color="dark_orange3", bold=True),
    Suit.CLUBS: Style(color="green", bold=True),
}


@cache
def shown(move: Move, width: int = 0) -> tuple[str, Style]:
    """Any move: `10♥`, `♥ hearts`, `7` or `pass`."""
    if move.is_card:
        return move.label.rjust(width), _SUIT_STYLES[move.suit]
    if move.is_trumps:
        return f"{move.suit.symbol} {move.words}", _SUIT_STYLES[move.suit]
    return str(move), BOLD if move.is_bid else DIM


def by_suit(cards: Iterable[Move]) -> dict[Suit, list[Move]]:
    """Spades first, and each suit from its highest card down."""
    suits: dict[Suit, list[Move]] = {suit: [] for suit in HAND_ORDER}
    for card in sorted(cards, reverse=True):
        suits[card.suit].append(card)
    return suits


def hand_in_a_line(cards: Iterable[Move]) -> Iterator[Piece]:
    for suit, held in by_suit(cards).items():
        yield (
            f"  {suit.symbol} {' '.join(card.rank_label for card in held) or '-'}",
            _SUIT_STYLES[suit],
        )


def in_a_row(moves: Sequence[Move]) -> Iterator[Piece]:
    for index, move in enumerate(moves):
        if index:
            yield " "
        yield shown(move)


def does(name: str, verb: str) -> str:
    """`Ann takes`, but `You take`."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def plain_table(*columns: str | Column) -> Table:
    return Table(*columns, box=None, header_style=DIM, pad_edge=False)


def name_column() -> Column:
    return Column("Player", overflow="fold", max_width=22)
