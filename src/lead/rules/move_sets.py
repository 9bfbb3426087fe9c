"""The kernel's sets of moves, each one int.

Bit n stands for card n. The other moves do not fit beside the cards, so a set of them has the
`NOT_CARDS` bit, and its bit n stands for move `FIRST_TRUMPS + n`.
"""

from lead.rules.moves import SUIT_SIZE
from lead.rules.options import PACK_SIZE

NOT_CARDS = 1 << 62
PACK = (1 << PACK_SIZE) - 1
CLUBS, DIAMONDS, HEARTS, SPADES = (((1 << SUIT_SIZE) - 1) << SUIT_SIZE * n for n in range(4))
