"""`expert`: the policy's best few moves, played out on the same likely deals."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lead.bots.base import SeededBot
from lead.bots.learned import preferences
from lead.bots.rollouts import LikelyDeals, Simulator
from lead.rules.chance import Generator
from lead.rules.moves import PASS, Move
from lead.rules.options import Phase
from lead.rules.view import View

SHORTLIST = 4
# A move that the policy scores this far below its best, in logits, is not worth the rollouts.
HOPELESS = 15.0
ROUNDS = 5

# In standard errors: what it takes to overrule the policy, and to settle a question early.
ABOVE_NOISE = 1.0
SETTLED = 2.0
# In points: a smaller gain is not worth a move that may look odd.
WORTH_HAVING = 0.015

# Near the target, a point is worth about a twentieth of a match. The margin keeps a little
# weight, so that a bot with no hope still plays sensibly.
MATCH_IN_POINTS = 20.0
MARGIN_NEAR_TARGET = 0.2


class Gain(NamedTuple):
    mean: float
    error: float

    @staticmethod
    def of(gains: NDArray[np.float32], shares: NDArray[np.float64]) -> "Gain":
        """From the gain on each deal, and each deal's part in an average."""
        mean = shares @ gains
        return Gain(float(mean), float(np.linalg.norm(shares * (gains - mean))))


class Search:
    """One decision. The deals come in rounds, so that a clear question ends early."""

    def __init__(self, view: View, generator: Generator, rollouts: int) -> None:
        self.for_match = (
            view.scores is not None and max(view.scores) + view.rules.hand_size >= view.rules.target
        )
        self.shortlist = _shortlist(view, self.for_match)
        self._view, self._generator = view, generator
        self._picks = max(1, rollouts // (SHORTLIST * ROUNDS))
        self._worlds: list[LikelyDeals] = []
        self._endings: dict[Move, list[NDArray[np.void]]] = {}

    def best_move(self) -> Move:
        best = self._best_of(*self.shortlist)
        # The policy has seen few very strong hands, so follow a rising bid past its shortlist.
        while best.is_bid and best == max(self.shortlist) < self._view.legal_moves[-1]:
            self.shortlist.append(Move(best + 1))
            best = self._best_of(best, self.shortlist[-1])
        return best

    def _best_of(self, usual: Move, *others: Move) -> Move:
        rivals = list(others)
        gains: dict[Move, Gain] = {}
        for rounds in range(1, ROUNDS + 1):
            gains = {move: self.gain(move, usual, rounds) for move in rivals}
            bar = max([0, *(mean - SETTLED * error for mean, error in gains.values())])
            rivals = [
                move
                for move, (mean, error) in gains.items()
                if mean + SETTLED * error >= max(bar, WORTH_HAVING)
            ]
            if not rivals or (len(rivals) == 1 and bar > gains[rivals[0]].error):
                break
        assured = {move: mean - ABOVE_NOISE * error for move, (mean, error) in gains.items()}
        assured = {usual: WORTH_HAVING, **assured}
        return max(assured, key=assured.__getitem__)

    def gain(self, move: Move, other: Move, rounds: int = ROUNDS) -> Gain:
        """How much better one move is than another, on the same deals."""
        gains = self.values(move, rounds) - self.values(other, rounds)
        return Gain.of(gains, self.shares(rounds))

    def values(self, move: Move, rounds: int = ROUNDS) -> NDArray[np.float32]:
        endings = self.endings(move, rounds)
        values: NDArray[np.float32] = endings["worth"]
        if self.for_match:
            values = MATCH_IN_POINTS * endings["match_chance"] + MARGIN_NEAR_TARGET * values
        return values

    def endings(self, move: Move, rounds: int = ROUNDS) -> NDArray[np.void]:
        endings = self._endings.setdefault(move, [])
        for worlds in self.worlds(rounds)[len(endings) :]:
            endings.append(self._simulator.play_out(worlds, move))
        return np.concatenate(endings[:rounds])

    def shares(self, rounds: int = ROUNDS) -> NDArray[np.float64]:
        """Each deal's part in an average."""
        weights = np.concatenate([worlds.weights for worlds in self.worlds(rounds)])
        return weights / (rounds * self._picks)

    def worlds(self, rounds: int = ROUNDS) -> list[LikelyDeals]:
        while len(self._worlds) < rounds:
            self._worlds.append(self._simulator.draw(self._picks))
        return self._worlds[:rounds]

    @cached_property
    def _simulator(self) -> Simulator:
        return Simulator(self._view, self._generator)


def _shortlist(view: View, for_match: bool) -> list[Move]:
    """The policy's choice, then its rivals. The policy knows nothing of the match's scores."""
    scores = preferences(view)
    moves = list(scores)[:SHORTLIST]
    if not for_match:
        return [move for move in moves if scores[move] > scores[moves[0]] - HOPELESS]
    if view.phase is Phase.AUCTION and view.scores and view.seat is not None:
        to_win = PASS + view.rules.target - view.scores[view.seat]
        safest = view.legal_moves[:2]
        moves += [m for m in view.legal_moves if m not in moves and (m in safest or m == to_win)]
    return moves


class Expert(SeededBot):
    def __init__(self, seed: int | None, rollouts: int) -> None:
        super().__init__(seed)
        self.rollouts = rollouts

    def _choose(self, view: View, generator: Generator) -> Move:
        return Search(view, generator, self.rollouts).best_move()
