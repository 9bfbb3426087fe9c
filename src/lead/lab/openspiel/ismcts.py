"""OpenSpiel's own Python `ISMCTSBot`, as a bot for Lead: `lead.lab.openspiel:ISMCTS`."""

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from lead.bots.base import SeededBot
from lead.bots.sampling import sample_deals
from lead.lab.openspiel.game import LeadGame, LeadState
from lead.rules.chance import Generator
from lead.rules.errors import whole_number
from lead.rules.moves import Move
from lead.rules.view import View

EXPLORATION = 4


class ISMCTS(SeededBot):
    """`rollouts` is its simulations a move. Like our `ismcts`, it plays for the margin."""

    def __init__(self, seed: int | None = None, rollouts: int = 100) -> None:
        super().__init__(seed)
        # The first simulation only makes the root, which leaves it no move to choose.
        self._rollouts = whole_number(rollouts, "The number of rollouts", 2, 10**9)

    def _choose(self, view: View, generator: Generator) -> Move:
        seed = int(generator.counter)
        luck = np.random.RandomState(seed % 2**32)
        game = _MarginGame({"players": view.rules.players, "variant": view.rules.variant})
        evaluator = mcts.RandomRolloutEvaluator(random_state=luck)
        bot = ismcts.ISMCTSBot(game, evaluator, EXPLORATION, self._rollouts, random_state=luck)
        # Its own sampler is seeded from the clock.
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.random))
        return Move(bot.step(game.state_of(sample_deals(view, 1, seed)[0])))


class _MarginGame(LeadGame):
    def new_initial_state(self) -> LeadState:
        return _MarginState(self)


class _MarginState(LeadState):
    def returns(self) -> list[float]:
        points = super().returns()
        return [own - (sum(points) - own) / (len(points) - 1) for own in points]
