"""Thousands of deals, stepped in one call."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lead.jit.decorators import compiled
from lead.jit.records import overwrite
from lead.lab.observation import LAYOUT, SIZE, Mask, write_mask, write_observation
from lead.rules.chance import Generator, deal_at_random, derive_seed, random_move, seed_or_secret
from lead.rules.deal import Deal, checked_rules
from lead.rules.errors import IllegalMove, whole_number
from lead.rules.kernel import apply_move, is_legal, points
from lead.rules.moves import MOVE_COUNT
from lead.rules.options import Rules
from lead.rules.state import NONE, OVER, State, blank_state

MAX_SIZE = 2**20

_MASK = Mask.dtype()
_NO_MOVES = np.empty(0, np.int64)
_NOTHING_SEEN = np.zeros(1, LAYOUT)
_NOTHING_LEGAL = np.zeros(1, _MASK)


class Step(NamedTuple):
    """Each array has a row for each table, and is the caller's to keep."""

    observations: NDArray[np.int8]
    """Of the seat on turn."""
    masks: NDArray[np.bool_]
    """Its legal moves, by move number."""
    seats: NDArray[np.int64]
    """The seat on turn."""
    rewards: NDArray[np.float32]
    """Each seat's points, where this step finished a deal; else zero."""
    finished: NDArray[np.bool_]
    """Where it did. The first three arrays are then those of the row's next deal."""


class Batch:
    """`size` tables, each of which starts a new deal as soon as one ends.

    `seed` is a number, or one for each row. A row's cards depend on nothing but its seed.
    """

    def __init__(self, rules: Rules, size: int, seed: int | Sequence[int] | None = None) -> None:
        self._rules = checked_rules(rules)
        size = whole_number(size, "The size of a batch", 1, MAX_SIZE)
        self._blank = np.frombuffer(bytearray(blank_state(rules)), State.dtype())
        self._states = np.empty(size, State.dtype())
        self._seed_rows(seed)
        _deal_all(self._states, self._blank, self._shufflers)
        self._is_fresh = True

    # These are read-only, since compiled code trusts the arrays that are sized by them.
    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def size(self) -> int:
        return len(self._states)

    def reset(self, seed: int | Sequence[int] | None = None) -> Step:
        """Start a deal in every row. With no `seed`, the rows' generators carry on."""
        if seed is not None:
            self._seed_rows(seed)
        if seed is not None or not self._is_fresh:
            _deal_all(self._states, self._blank, self._shufflers)
        self._is_fresh = False
        return self._advance(_NO_MOVES)

    def step(self, moves: ArrayLike) -> Step:
        """Make one move in each row, by number. If any is illegal, no row changes."""
        numbers = np.asarray(moves)
        if numbers.shape != (self.size,):
            raise ValueError(f"Give {self.size:,} moves, one a row, not the shape {numbers.shape}")
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"Moves are given as whole numbers, not as {numbers.dtype}")
        return self._advance(numbers.astype(np.int64))

    def random_moves(self) -> NDArray[np.int64]:
        """A legal move for each row, each as likely as another."""
        moves = np.empty(self.size, np.int64)
        _choose_all(self._states, self._choosers, moves)
        return moves

    def deal(self, row: int) -> Deal:
        """A copy of a row's deal, with every hand: to look at, or to ask a bot about."""
        state = self._states[whole_number(row, "A row", 0, self.size - 1)]
        return Deal.from_state(self.rules, State.from_buffer_copy(state.tobytes()), None)

    def _advance(self, moves: NDArray[np.int64]) -> Step:
        size = len(self._states)
        step = Step(
            np.empty((size, SIZE), np.int8),
            np.empty((size, MOVE_COUNT), np.bool_),
            np.empty(size, np.int64),
            np.zeros((size, self.rules.players), np.float32),
            np.zeros(size, np.bool_),
        )
        row = _step_all(self._states, self._blank, self._shufflers, moves, *step)
        if row != NONE:
            try:
                self.deal(row).play(int(moves[row]))
            except IllegalMove as error:
                raise type(error)(f"Row {row}: {error}") from None
        self._is_fresh = False
        return step

    def _seed_rows(self, seed: Any) -> None:
        if np.ndim(seed) == 0:
            root = seed_or_secret(seed)
            seeds = [derive_seed(root, "row", row) for row in range(self.size)]
        else:
            seeds = [seed_or_secret(each) for each in seed]
        if len(seeds) != self.size:
            raise ValueError(f"Give one seed or {self.size:,}, one a row, not {len(seeds):,}")
        # Two, so that a row's cards do not depend on how often random moves are asked for.
        self._shufflers = _generators(seeds, "cards")
        self._choosers = _generators(seeds, "moves")

    def __copy__(self) -> "Batch":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<Batch of {self.size:,} deals of {self.rules.variant} for {self.rules.players}>"


def _generators(seeds: list[int], purpose: str) -> NDArray[Any]:
    each = (bytes(Generator.seeded(seed, purpose)) for seed in seeds)
    return np.frombuffer(bytearray().join(each), Generator.dtype())


@compiled
def _deal_all(states: NDArray[Any], blank: NDArray[Any], shufflers: NDArray[Any]) -> None:
    for row in range(len(states)):
        overwrite(states[row], blank[0])
        deal_at_random(shufflers[row], states[row])


@compiled
def _choose_all(states: NDArray[Any], choosers: NDArray[Any], moves: NDArray[np.int64]) -> None:
    for row in range(len(states)):
        moves[row] = random_move(choosers[row], states[row])


@compiled
def _step_all(
    states: NDArray[Any],
    blank: NDArray[Any],
    shufflers: NDArray[Any],
    moves: NDArray[np.int64],
    observations: NDArray[np.int8],
    masks: NDArray[np.bool_],
    seats: NDArray[np.int64],
    rewards: NDArray[np.float32],
    finished: NDArray[np.bool_],
) -> int:
    """Returns the first row whose move is illegal, having changed nothing, or `NONE`."""
    for row in range(len(moves)):
        if not is_legal(states[row], moves[row]):
            return row
    seen, legal = np.frombuffer(observations, LAYOUT), np.frombuffer(masks, _MASK)
    for row in range(len(states)):
        state = states[row]
        if len(moves):
            apply_move(state, moves[row])
        if state.phase == OVER:
            finished[row] = True
            for seat in range(state.players):
                rewards[row, seat] = points(state, seat)
            overwrite(state, blank[0])
            deal_at_random(shufflers[row], state)
        seats[row] = state.turn
        overwrite(seen[row], _NOTHING_SEEN[0])
        overwrite(legal[row], _NOTHING_LEGAL[0])
        write_observation(state, seats[row], seen[row])
        write_mask(state, legal[row])
    return NONE
