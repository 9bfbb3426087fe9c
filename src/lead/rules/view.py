"""What one seat may know of a deal."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lead.rules import calls
from lead.rules.calls import moves_in
from lead.rules.errors import quoted
from lead.rules.move_sets import PACK
from lead.rules.moves import MOVES, Move
from lead.rules.notation import as_move, write_hand
from lead.rules.options import Rules
from lead.rules.position import Position
from lead.rules.refusals import refusal
from lead.rules.state import NONE, OVER, blank_state


@dataclass(frozen=True, init=False, repr=False)
class View(Position):
    """A seat's own cards and the public moves. Get one from `Deal.view`.

    All else is worked out by replaying those moves with the other hands empty, so nothing hidden
    is ever in it.
    """

    rules: Rules
    seat: int | None
    """`None` for a watcher."""
    dealer: int
    _dealt: int
    _history: bytes
    scores: tuple[int, ...] | None
    """The match's scores before this deal; `None` for a deal outside a match."""

    def __init__(
        self,
        rules: Rules,
        seat: int | None,
        dealer: int,
        _dealt: int,
        _history: bytes,
        scores: tuple[int, ...] | None,
    ) -> None:
        state = blank_state(rules)
        if seat is not None:
            seat = rules.seat(seat)
            if _dealt & ~PACK or _dealt.bit_count() != rules.hand_size:
                raise ValueError(f"That is not a hand for {rules.players} players")
            state.hands[seat] = _dealt
        legal = calls.replay.native(state, rules.seat(dealer, "The dealer"), _history)
        if legal is None:
            raise ValueError("Those moves do not fit these rules, this dealer and this hand")
        vars(self).update(
            rules=rules,
            seat=seat,
            dealer=dealer,
            _dealt=_dealt,
            _history=_history,
            scores=scores,
            _state=state,
            _legal=legal if state.turn == seat else (),
        )

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Ascending; empty off turn."""
        moves: tuple[Move, ...] = vars(self)["_legal"]
        return moves

    @property
    def is_over(self) -> bool:
        return self._state.phase == OVER

    @cached_property
    def history(self) -> tuple[Move, ...]:
        return tuple([MOVES[number] for number in self._history])

    @property
    def hand(self) -> tuple[Move, ...]:
        """The cards still held, ascending."""
        return () if self.seat is None else moves_in(self._state.hands[self.seat])

    @property
    def dealt(self) -> tuple[Move, ...]:
        """The hand as it was dealt."""
        return moves_in(self._dealt)

    @property
    def partner_known(self) -> bool:
        """Whether this seat knows who the partner is or, at the end, that there was none."""
        return self._state.partner != NONE or self._state.phase == OVER

    @property
    def key(self) -> bytes:
        """Bytes that tell this view's cards and moves from any other's, the same in every run."""
        return b"%d %d %x " % (self.rules.players, self.dealer, self._dealt) + self._history

    def refusal(self, move: Move | str | int) -> str | None:
        """Why this seat may not make a move now, or `None` if it may."""
        if not self.is_over and self.turn != self.seat:
            return "It is not your turn"
        return refusal(self._state, as_move(move))

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.rules, self.seat, self.dealer, self._dealt, self._history, self.scores)

    def __repr__(self) -> str:
        if self.seat is None:
            return f"<View of a watcher: {self._summary()}>"
        return f"<View of seat {self.seat} with {write_hand(self.hand)}: {self._summary()}>"


def checked_view(view: View) -> View:
    """A `Deal` has nearly the same names, and taking one for a view would give away its cards."""
    if not isinstance(view, View):
        raise TypeError(f"Expected a view, such as deal.view(deal.turn), not {quoted(view)}")
    return view
