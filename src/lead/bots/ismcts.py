"""The baseline: single-observer information-set Monte Carlo tree search, with random rollouts."""

import math
from ctypes import c_float, c_int8, c_int32
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from lead.bots.aims import margin
from lead.bots.base import SeededBot
from lead.bots.sampling import Sampler, sample, sampler_for
from lead.jit.decorators import compiled, helper
from lead.jit.records import Record, record
from lead.rules.chance import Generator, random_member, random_move
from lead.rules.kernel import apply_move, first_move, legal_moves
from lead.rules.move_sets import NOT_CARDS
from lead.rules.moves import Move
from lead.rules.state import OVER, State, state_on_stack
from lead.rules.view import View

SIMULATIONS = 10_000
EXPLORATION = 4.0
ROOT = 0  # The root is nobody's child or sibling, so as a link this means that there is none.

_Index = Annotated[int, c_int32]


@record
class Node(Record):
    parent: _Index
    child: _Index
    sibling: _Index
    visits: _Index
    available: _Index  # How often its move was legal when its parent was visited.
    reward: Annotated[float, c_float]  # The sum of the mover's margins.
    move: Annotated[int, c_int8]
    mover: Annotated[int, c_int8]


class Ismcts(SeededBot):
    def __init__(self, seed: int | None = None, simulations: int = SIMULATIONS) -> None:
        super().__init__(seed)
        self.simulations = simulations

    def _choose(self, view: View, generator: Generator) -> Move:
        tree = np.zeros(self.simulations + 1, Node.dtype())
        logs = np.log(np.arange(1, len(tree) + 1, dtype=np.float32))
        _search(sampler_for(view), generator, tree, logs)
        first_moves = tree[(tree["parent"] == ROOT) & (tree["visits"] > 0)]
        return Move(first_moves["move"][first_moves["visits"].argmax()])


@helper
def _select(
    tree: NDArray[np.void], logs: NDArray[np.float32], at: int, legal: int
) -> tuple[int, int]:
    """The legal child with the best upper bound, and the legal moves that have no child yet."""
    best, best_bound, untried = ROOT, -1e9, legal
    link = tree[at].child
    while link != ROOT:
        node = tree[link]
        bit = 1 << node.move - first_move(legal)
        if legal & bit:
            untried &= ~bit
            node.available += 1
            doubt = math.sqrt(logs[node.available - 1] / np.float32(node.visits))
            bound = node.reward / np.float32(node.visits) + EXPLORATION * doubt
            if bound > best_bound:
                best, best_bound = link, bound
        link = node.sibling
    return best, untried


@helper
def _expand(tree: NDArray[np.void], at: int, new: int, state: State, move: int) -> None:
    node = tree[new]
    node.parent, node.sibling, node.available = at, tree[at].child, 1
    node.move, node.mover = move, state.turn
    tree[at].child = new


@compiled
def _search(
    sampler: Sampler, generator: Generator, tree: NDArray[np.void], logs: NDArray[np.float32]
) -> None:
    state = state_on_stack()
    for new in range(1, len(tree)):
        sample(sampler, generator, state)
        at = ROOT
        while state.phase != OVER and at != new:
            best, untried = _select(tree, logs, at, legal_moves(state))
            if untried & ~NOT_CARDS:
                _expand(tree, at, new, state, random_member(generator, untried))
                best = new
            at = best
            apply_move(state, tree[at].move)
        while state.phase != OVER:
            apply_move(state, random_move(generator, state))
        while at != ROOT:
            tree[at].visits += 1
            tree[at].reward += margin(state, tree[at].mover)
            at = tree[at].parent
