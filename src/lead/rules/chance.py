"""Seeds, the shuffle, and a small generator for compiled code. There is no global state."""

import hashlib
import operator
import secrets
from collections.abc import MutableSequence
from ctypes import c_int8, c_uint32, c_uint64, sizeof
from typing import Annotated

import numpy as np

from lead.jit.bits import count, lowest, scatter
from lead.jit.decorators import helper
from lead.jit.records import Record, on_stack, record
from lead.rules.errors import quoted
from lead.rules.kernel import first_move, legal_moves, open_auction
from lead.rules.move_sets import NOT_CARDS
from lead.rules.options import PACK_SIZE
from lead.rules.state import State


def seed_or_secret(seed: int | None) -> int:
    """A caller's seed, checked, or else 256 bits from the operating system."""
    if seed is None:
        return secrets.randbits(256)
    if not hasattr(seed, "__index__"):
        raise TypeError(f"A seed is a whole number, not {quoted(seed)}")
    return operator.index(seed)


def _stream(seed: int, purpose: tuple[object, ...], size: int) -> bytes:
    # SHAKE, so that seeing one deal tells nothing of another, or of the other hands.
    return hashlib.shake_128(f"{seed:x} {purpose}".encode()).digest(size)


def derive_seed(seed: int, *purpose: int | str | bytes | None) -> int:
    """A seed for one purpose, unrelated to those for any other."""
    return int.from_bytes(_stream(seed, purpose, 32))


@record
class Generator(Record):
    """SplitMix64, for rollouts. It is quick, and no good for keeping secrets."""

    counter: Annotated[np.uint64, c_uint64]

    @staticmethod
    def seeded(seed: int, *purpose: int | str | bytes | None) -> "Generator":
        return Generator.from_buffer_copy(_stream(seed, purpose, sizeof(Generator)))


@record
class RandomWords(Record):
    """The random 32-bit words that one shuffle uses."""

    words: Annotated[MutableSequence[int], c_uint32 * PACK_SIZE]

    @staticmethod
    def seeded(seed: int) -> "RandomWords":
        return RandomWords.from_buffer_copy(_stream(seed, ("shuffle",), sizeof(RandomWords)))


@record
class Pile(Record):
    cards: Annotated[MutableSequence[int], c_int8 * PACK_SIZE]


words_on_stack = on_stack(RandomWords)
pile_on_stack = on_stack(Pile)


@helper
def random_word(generator: Generator) -> int:
    """32 random bits."""
    generator.counter += np.uint64(0x9E3779B97F4A7C15)
    mixed = generator.counter
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]


@helper
def random_below(generator: Generator, limit: int) -> int:
    return random_word(generator) * limit >> 32


@helper
def random_fraction(generator: Generator) -> float:
    return random_word(generator) / 2**32


@helper
def random_member(generator: Generator, moves: int) -> int:
    """One of a bit set of moves, each as likely as another."""
    bits = moves & ~NOT_CARDS
    return first_move(moves) + lowest(scatter(1 << random_below(generator, count(bits)), bits))


@helper
def random_move(generator: Generator, state: State) -> int:
    return random_member(generator, legal_moves(state))


@helper
def shuffle_and_deal(state: State, luck: RandomWords) -> None:
    """Fill the hands of a blank state, and draw its dealer by lot."""
    pile = pile_on_stack()
    for card in range(PACK_SIZE):
        pile.cards[card] = card
    left = PACK_SIZE
    for seat in range(state.players):
        hand = 0
        for _ in range(state.hand_size):
            left -= 1
            pick = luck.words[left] * (left + 1) >> 32
            hand |= 1 << pile.cards[pick]
            pile.cards[pick] = pile.cards[left]
        state.hands[seat] = hand
    # The last card leaves no choice, so its word is free for the dealer.
    open_auction(state, luck.words[0] * state.players >> 32)


@helper
def deal_at_random(generator: Generator, state: State) -> None:
    luck = words_on_stack()
    for index in range(PACK_SIZE):
        luck.words[index] = random_word(generator)
    shuffle_and_deal(state, luck)
