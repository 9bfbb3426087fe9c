"""Lead as a PettingZoo AEC environment."""

import copy
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from lead.lab import needs_extra
from lead.lab.observation import bounds, observe_seat
from lead.lab.text import describe
from lead.rules.chance import derive_seed, seed_or_secret
from lead.rules.deal import Deal
from lead.rules.errors import quoted, whole_number
from lead.rules.match import Match
from lead.rules.moves import MOVE_COUNT, Move
from lead.rules.options import Rules
from lead.rules.records import MAX_DEALS

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

_NOT_STARTED = "Call reset() first"


class LeadEnv(AECEnv):  # type: ignore[misc]
    """An episode is one deal or, with `match`, a match that is truncated after `max_deals`.

    An action is a move's number, and an illegal one raises `IllegalMove`. When a deal ends, each
    agent is rewarded with its points.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "lead_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 4,
        variant: str = "separate",
        *,
        match: bool = False,
        target: int = 30,
        max_deals: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.rules = Rules(players, variant, target)
        self.max_deals = whole_number(max_deals, "The cap on a match's deals", 1, MAX_DEALS)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"The render mode must be ansi or human, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.rules.players)]
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(MOVE_COUNT) for agent in self.possible_agents}
        self.match: Match | None = None
        """The episode's match, if episodes are matches."""
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._plays_matches = match
        self._seed, self._episodes = seed_or_secret(None), 0
        self._deal: Deal | None = None
        self.agent_selection = self.possible_agents[0]

    @property
    def deal(self) -> Deal:
        """The deal in play, with every hand. Give an agent only `deal.view(seat)`."""
        if self._deal is None:
            raise RuntimeError(_NOT_STARTED)
        return self._deal

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        if self._deal is None:
            raise RuntimeError(_NOT_STARTED)
        return super().agent_iter(max_iter)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may give the first deal's `hands` and `dealer`. Others are ignored."""
        root, episode = (self._seed, self._episodes) if seed is None else (seed_or_secret(seed), 0)
        # A seed's first episode has the cards that `Deal` and `Match` draw from it.
        seed = derive_seed(root, "episode", episode) if episode else root
        hands, dealer = (options or {}).get("hands"), (options or {}).get("dealer")
        if self._plays_matches:
            match = Match(self.rules, self.possible_agents, seed)
            self._deal, self.match = match.next_deal(hands, dealer), match
        else:
            self._deal = Deal(self.rules, dealer, seed, hands)
        self._seed, self._episodes = root, episode + 1

        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._is_rewarding = self._has_ended = False
        self.agent_selection = self.agents[self.deal.turn or 0]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        seen, mask = observe_seat(self.deal, self._seats[agent])
        return {"observation": seen, "action_mask": mask}

    def step(self, action: Move | str | SupportsIndex | None) -> None:
        deal = self.deal
        if self._has_ended:
            if not self.agents:
                raise RuntimeError("The episode is over: call reset()")
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is on turn, so its action cannot be None")
        deal.play(action)
        self._cumulative_rewards[self.agent_selection] = 0
        if self._is_rewarding:
            self._clear_rewards()
            self._is_rewarding = False
        seat = deal.turn
        if seat is None:
            self._finish_deal()
            seat = self.deal.turn or 0
        self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def _finish_deal(self) -> None:
        self.rewards = dict(zip(self.agents, self.deal.points, strict=True))
        self._accumulate_rewards()
        self._is_rewarding = True
        match = self.match
        if match is not None:
            facts = {"scores": match.scores, "winner": match.winner}
            self.infos = {agent: facts.copy() for agent in self.agents}
        if match is None or match.is_over:
            self.terminations, self._has_ended = dict.fromkeys(self.agents, True), True
        elif len(match.deals) == self.max_deals:
            self.truncations, self._has_ended = dict.fromkeys(self.agents, True), True
        else:
            self._deal = match.next_deal()

    def render(self) -> str | None:
        """The table as the seat on turn sees it: printed in `human` mode, or else returned."""
        text = describe(self.deal.view(self.deal.turn))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> "LeadEnv":
        return copy.deepcopy(self)


def _observation_space() -> spaces.Space[Any]:
    seen = spaces.Box(*bounds(), dtype=np.int8)
    mask = spaces.Box(0, 1, (MOVE_COUNT,), np.int8)
    return spaces.Dict({"observation": seen, "action_mask": mask})


# The stock wrappers would only slow it down: it checks its own moves.
env = raw_env = LeadEnv
