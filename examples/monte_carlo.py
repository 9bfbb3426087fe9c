"""A Monte Carlo bot: guess the hidden cards many times, and try each move on every guess.

Measure it with: lead arena examples/monte_carlo.py:MonteCarlo timid
"""

import random

from lead import Move, View
from lead.bots.sampling import sample_deals
from lead.lab.playouts import play_on


class MonteCarlo:
    def __init__(self, seed: int | None = None, rollouts: int = 100) -> None:
        self.random = random.Random(seed)
        self.guesses = rollouts

    def move(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        # Every move meets the same guesses and the same luck, which makes the comparison fair.
        seed = self.random.getrandbits(64)
        deals = sample_deals(view, self.guesses, seed)

        def margin(move: Move) -> float:
            points = play_on(deals, move, seed=seed).mean(axis=0)
            own = points[view.seat]
            return float(own - (points.sum() - own) / (len(points) - 1))

        return max(view.legal_moves, key=margin)
