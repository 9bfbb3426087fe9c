"""Between the kernel's bit sets and tuples of moves.

Bit n stands for card n. The other moves do not fit beside the cards, so a set of them has the
`NOT_CARDS` bit, and its bit n stands for move `FIRST_TRUMPS + n`.
"""

from collections.abc import Iterable

from lead.rules.moves import FIRST_TRUMPS, MOVES, SUIT_SIZE, Move
from lead.rules.options import PACK_SIZE

NOT_CARDS = 1 << 62
PACK = (1 << PACK_SIZE) - 1
CLUBS, DIAMONDS, HEARTS, SPADES = (((1 << SUIT_SIZE) - 1) << SUIT_SIZE * n for n in range(4))


class _Tuples(dict[int, tuple[Move, ...]]):
    """Remembers only sets within one suit or of no cards, so it stays small."""

    def __missing__(self, bits: int) -> tuple[Move, ...]:
        moves = MOVES[FIRST_TRUMPS:] if bits & NOT_CARDS else MOVES[:FIRST_TRUMPS]
        found = self[bits] = tuple(move for n, move in enumerate(moves) if bits >> n & 1)
        return found


_TUPLES = _Tuples()


def moves_in(bits: int) -> tuple[Move, ...]:
    """The moves of a bit set, ascending."""
    if bits >= NOT_CARDS:
        return _TUPLES[bits]
    return _TUPLES.get(bits) or (
        _TUPLES[bits & CLUBS]
        + _TUPLES[bits & DIAMONDS]
        + _TUPLES[bits & HEARTS]
        + _TUPLES[bits & SPADES]
    )


def card_set(cards: Iterable[int]) -> int:
    return sum({1 << card for card in cards})
