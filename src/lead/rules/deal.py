"""One deal, from the shuffle to the last trick."""

from ctypes import addressof
from typing import SupportsIndex

from lead.rules import calls
from lead.rules.calls import moves_in
from lead.rules.chance import RandomWords, seed_or_secret
from lead.rules.errors import IllegalMove, quoted, whole_number
from lead.rules.move_sets import PACK
from lead.rules.moves import Move
from lead.rules.notation import Hands as Hands
from lead.rules.notation import as_move, card_sets
from lead.rules.options import DEFAULT_RULES, Rules
from lead.rules.position import Position
from lead.rules.refusals import refusal
from lead.rules.state import State, blank_state
from lead.rules.view import View


class Deal(Position):
    """A deal with every card known. Give a player or a bot only its `view`.

    The cards are `hands`, or shuffled by `seed`, or else by the operating system's generator.
    With no `dealer`, one is drawn by lot.
    """

    legal_moves: tuple[Move, ...]
    """What the seat on turn may do, ascending."""
    is_over: bool
    scores: tuple[int, ...] | None = None
    """The match's scores before this deal; `None` for a deal outside a match."""

    _has_successor = False

    def __init__(
        self,
        rules: Rules = DEFAULT_RULES,
        dealer: int | None = None,
        seed: int | None = None,
        hands: Hands | None = None,
    ) -> None:
        self._rules = checked_rules(rules)
        state = blank_state(rules)
        if hands is None or dealer is None:
            calls.shuffle.native(state, RandomWords.seeded(seed_or_secret(seed)))
        if hands is not None:
            state.hands[: rules.players] = card_sets(rules, hands)
        self._dealt = tuple(state.hands[: rules.players])
        dealer = state.dealer if dealer is None else rules.seat(dealer, "The dealer")
        self._replay(state, dealer, b"")

    @classmethod
    def from_state(cls, rules: Rules, state: State, scores: tuple[int, ...] | None) -> "Deal":
        """The deal that compiled code has left in a state with all its hands."""
        deal = cls.__new__(cls)
        deal._rules, deal.scores, deal._state = rules, scores, state
        deal._dealt = tuple(state.hands[seat] | state.played[seat] for seat in range(rules.players))
        deal._rewind(state.length)
        return deal

    @property
    def rules(self) -> Rules:  # type: ignore[override]
        """Read-only, since compiled code trusts that the cards and moves fit them."""
        return self._rules

    @property
    def scores_after(self) -> tuple[int, ...]:
        """The match's scores with this deal's points added; outside a match, just those points."""
        before = self.scores or (0,) * self.rules.players
        return tuple(map(sum, zip(before, self.points, strict=True)))

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def history(self) -> tuple[Move, ...]:
        return self._moves()

    @property
    def hands(self) -> tuple[tuple[Move, ...], ...]:
        """The cards that each seat still holds."""
        return tuple(map(moves_in, self._state.hands[: self.rules.players]))

    @property
    def dealt(self) -> tuple[tuple[Move, ...], ...]:
        """The hands as they were dealt."""
        return tuple(map(moves_in, self._dealt))

    @property
    def leftovers(self) -> tuple[Move, ...]:
        return moves_in(PACK - sum(self._dealt))

    def play(self, move: Move | str | SupportsIndex) -> None:
        """Make a move for the seat on turn: a `Move`, its text or its number."""
        checked = move if type(move) is Move else as_move(move)
        legal = calls.try_move.native(addressof(self._state), checked)
        if legal is None:
            reason = refusal(self._state, checked)
            if not isinstance(move, Move | str):
                raise IllegalMove(f"{reason} (move number {checked:d} is {checked})")
            raise IllegalMove(reason)
        self.legal_moves = legal
        self.is_over = not legal

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if self._has_successor:
            raise IllegalMove("The next deal has begun, so this one cannot change")
        if not self._state.length:
            raise IllegalMove("There is no move to take back")
        move = self.history[-1]
        self._rewind(self._state.length - 1)
        return move

    def view(self, seat: int | None) -> View:
        """What a seat may know; with `None`, what a watcher may."""
        dealt = 0 if seat is None else self._dealt[self._rules.seat(seat)]
        return View(self._rules, seat, self._state.dealer, dealt, self._move_numbers(), self.scores)

    def copy(self) -> "Deal":
        """The same deal, to be played on apart from this one and from its match."""
        deal = object.__new__(type(self))
        vars(deal).update(vars(self), _state=self._state.copy(), _has_successor=False)
        return deal

    __copy__ = copy

    def before(self, index: int) -> "Deal":
        """A copy as it stood before `history[index]`."""
        deal = self.copy()
        deal._rewind(whole_number(index, "The index of a move", 0, self._state.length))
        return deal

    def _rewind(self, length: int) -> None:
        state = blank_state(self.rules)
        state.hands[: self.rules.players] = self._dealt
        self._replay(state, self.dealer, self._move_numbers()[:length])

    def _replay(self, state: State, dealer: int, moves: bytes) -> None:
        legal = calls.replay.native(state, dealer, moves)
        if legal is None:
            raise ValueError("The moves do not fit the cards")
        self._state, self.legal_moves, self.is_over = state, legal, not legal

    def __repr__(self) -> str:
        return f"<Deal of {self.rules.variant} for {self.rules.players}: {self._summary()}>"


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"Expected Rules, such as Rules(players=4), not {quoted(rules)}")
    return rules
