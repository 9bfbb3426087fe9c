"""OpenSpiel's observations and information states, as tensors and as strings."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pyspiel

from lead.lab.observation import LAYOUT, SIZE, observe
from lead.lab.text import describe
from lead.rules.moves import MOVE_COUNT
from lead.rules.notation import write_hand
from lead.rules.options import MAX_PLAYERS, PACK_SIZE
from lead.rules.view import View

if TYPE_CHECKING:
    from lead.lab.openspiel.game import LeadState


class Observer:
    """The environments' observation, followed by the seat and every move for perfect recall.

    Nobody looks at a card until all are dealt, so until then it is blank.
    """

    def __init__(self, kind: Any, longest_history: int) -> None:
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("No observation of Lead shows every hand: use state.deal for that")
        self._is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._is_public, self._recalls = kind.public_info, kind.perfect_recall
        shapes: dict[str, tuple[int, ...]] = {"hand": (PACK_SIZE,)}
        if self._is_public:
            shapes = {name: LAYOUT[name].shape for name in LAYOUT.names or ()}
            if self._recalls:
                shapes |= {"seat": (MAX_PLAYERS,), "history": (longest_history, MOVE_COUNT)}
        ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: "LeadState", player: int) -> None:
        self.tensor.fill(0)
        view = self._view(state, player)
        if view is None:
            return
        if not self._is_public:
            self.dict["hand"][list(view.dealt if self._recalls else view.hand)] = 1
            return
        self.tensor[:SIZE] = observe(view)
        if self._recalls:
            self.dict["seat"][view.seat or 0] = self._is_private
            self.dict["history"][range(len(view.history)), list(view.history)] = 1

    def string_from(self, state: "LeadState", player: int) -> str:
        view = self._view(state, player)
        if view is None:
            return f"Dealing, step {state.move_number()}" if self._is_public else ""
        if self._is_public:
            return describe(view, past_tricks=self._recalls)
        return write_hand(view.dealt if self._recalls else view.hand) if self._is_private else ""

    def _view(self, state: "LeadState", player: int) -> View | None:
        if state.deal is None:
            return None
        return state.deal.view(player if self._is_private else None)
