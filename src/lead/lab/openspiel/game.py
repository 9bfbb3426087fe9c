"""One deal as an OpenSpiel game. Chance picks the dealer, and then deals each hand in turn."""

from collections.abc import Callable
from typing import Any

import pyspiel

from lead.bots.sampling import sample_deals
from lead.lab.openspiel.observer import Observer
from lead.lab.text import describe
from lead.rules.deal import Deal
from lead.rules.errors import IllegalMove
from lead.rules.moves import MOVE_COUNT, MOVES, Move
from lead.rules.notation import write_hand
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS, PACK_SIZE, Rules

_DEFAULTS = {"players": Rules().players, "variant": Rules().variant.value}
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

GAME_TYPE = pyspiel.GameType(
    short_name="python_lead",
    long_name="Python Lead",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class LeadGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = self.rules = Rules(**(params or {}))
        longest_auction = rules.hand_size + rules.players - 2
        info = pyspiel.GameInfo(
            num_distinct_actions=MOVE_COUNT,
            max_chance_outcomes=PACK_SIZE,
            num_players=rules.players,
            min_utility=-rules.hand_size,
            max_utility=rules.hand_size,
            max_game_length=longest_auction + 2 + rules.players * rules.hand_size,
        )
        super().__init__(GAME_TYPE, info, {"players": rules.players, "variant": str(rules.variant)})

    def new_initial_state(self) -> "LeadState":
        return LeadState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + self.rules.players * self.rules.hand_size

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # With no type, OpenSpiel passes the parameters first.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"Lead's observations take no parameters, but were given {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(kind, self.max_game_length())

    def state_of(self, deal: Deal) -> "LeadState":
        """The state that has a deal's cards and moves."""
        if (deal.rules.players, deal.rules.variant) != (self.rules.players, self.rules.variant):
            raise ValueError(f"This game has {self.rules}, but the deal has {deal.rules}")
        state = self.new_initial_state()
        for action in (deal.dealer, *(card for hand in deal.dealt for card in hand), *deal.history):
            state.apply_action(action)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class _QuicklyCopiedDeal(Deal):
    """OpenSpiel clones a state with `deepcopy`, which is slow unless it is told how."""

    def __deepcopy__(self, memo: object) -> Deal:
        return self.copy()


class LeadState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: LeadGame) -> None:
        super().__init__(game)
        self.deal: Deal | None = None
        """The deal with every hand, once chance has finished dealing."""
        self._dealer: int | None = None
        self._cards = b""
        self._card_count = game.rules.players * game.rules.hand_size

    def current_player(self) -> int:
        if self.deal is None:
            return _CHANCE
        seat = self.deal.turn
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.deal is not None and self.deal.is_over

    def returns(self) -> list[float]:
        points = (0,) * self.num_players() if self.deal is None else self.deal.points
        return [float(each) for each in points]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._dealer is None:
            outcomes = list(range(self.num_players()))
        else:
            outcomes = [card for card in range(PACK_SIZE) if card not in self._cards]
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> tuple[Move, ...]:
        return () if self.deal is None else self.deal.legal_moves

    def _apply_action(self, action: int) -> None:
        if self.deal is not None:
            self.deal.play(action)
        elif self._dealer is None:
            self._dealer = self.get_game().rules.seat(action, "The dealer")
        elif not 0 <= action < PACK_SIZE or action in self._cards:
            raise IllegalMove(f"Action {action} is not a card that is still to be dealt")
        else:
            self._cards += action.to_bytes()
            if len(self._cards) == self._card_count:
                self.deal = _QuicklyCopiedDeal(
                    self.get_game().rules, self._dealer, hands=self._hands()
                )

    def _hands(self) -> list[list[Move]]:
        size, cards = self.get_game().rules.hand_size, [MOVES[card] for card in self._cards]
        return [cards[start : start + size] for start in range(0, len(cards), size)]

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return str(Move(action))
        return f"Dealer {action}" if self._dealer is None else f"Deal {Move(action)}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "LeadState":
        """A state that `player` cannot tell from this one, each as likely as another."""
        game: LeadGame = self.get_game()
        if self.deal is not None:
            seed = int(sampler() * 2**53)
            return game.state_of(sample_deals(self.deal.view(player), 1, seed)[0])
        state = game.new_initial_state()
        for _ in self.history():  # Nobody looks at a card until all are dealt.
            outcomes = state.chance_outcomes()
            state.apply_action(outcomes[int(sampler() * len(outcomes))][0])
        return state

    def __str__(self) -> str:
        hands = f"Dealt: {' '.join(map(write_hand, self._hands()))}"
        if self.deal is None:
            return f"{hands}\nDealer: {self._dealer}"
        return f"{hands}\n{describe(self.deal.view(None))}"
