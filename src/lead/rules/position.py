"""The public facts of a deal, which `Deal` and `View` both show."""

from lead.rules import calls
from lead.rules.move_sets import CLUBS, DIAMONDS, HEARTS, SPADES
from lead.rules.moves import FIRST_TRUMPS, MOVES, SUITS, Move, Suit
from lead.rules.options import PHASES, Phase, Rules
from lead.rules.outcome import Outcome
from lead.rules.state import NONE, OVER, PLAY, State
from lead.rules.trick import Trick


class Position:
    rules: Rules
    _state: State

    @property
    def phase(self) -> Phase:
        return PHASES[self._state.phase]

    @property
    def turn(self) -> int | None:
        """The seat to move, or `None` at the end."""
        seat = self._state.turn
        return None if seat == NONE else seat

    @property
    def movers(self) -> tuple[int, ...]:
        """The seat that made each move of the history."""
        return tuple(bytes(self._state.movers)[: self._state.length])

    @property
    def auction(self) -> tuple[tuple[int, Move], ...]:
        """Pairs of a seat and its bid or pass."""
        moves = zip(self.movers, self._moves(), strict=True)
        return tuple((seat, move) for seat, move in moves if move.is_bid or move.is_pass)

    @property
    def bidder(self) -> int | None:
        """The seat with the highest bid so far."""
        seat = self._state.bidder
        return None if seat == NONE else seat

    @property
    def bid(self) -> int | None:
        """The highest bid so far, in tricks."""
        return self._state.bid or None

    @property
    def trumps(self) -> Move | None:
        suit = self._state.trumps
        return None if suit == NONE else MOVES[FIRST_TRUMPS + suit]

    @property
    def called(self) -> Move | None:
        card = self._state.called
        return None if card == NONE else MOVES[card]

    @property
    def partner(self) -> int | None:
        """The holder of the called card. In a view, `None` until that seat may know it."""
        seat = self._state.partner
        return None if seat == NONE else seat

    @property
    def tricks(self) -> tuple[int, ...]:
        """How many each seat has taken."""
        return tuple(bytes(self._state.tricks)[: self._state.players])

    @property
    def trick(self) -> Trick:
        """The trick in progress; empty between tricks."""
        state = self._state
        if not state.trick_size:
            return Trick()
        size = state.trick_size
        return Trick(self._moves()[-size:], self.movers[-size:], state.best_seat)

    @property
    def past_tricks(self) -> tuple[Trick, ...]:
        state = self._state
        moves = self._moves()
        # Whoever takes a trick moves next; after the last one, nobody does.
        movers = (*self.movers, state.turn if state.phase == PLAY else state.best_seat)
        end = state.length - state.trick_size
        size = state.players
        return tuple(
            Trick(moves[at : at + size], movers[at : at + size], movers[at + size])
            for at in range(end - size * state.tricks_done, end, size)
        )

    @property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """For each seat, the suits that it has failed to follow."""
        suits = tuple(zip(SUITS, (CLUBS, DIAMONDS, HEARTS, SPADES), strict=True))
        return tuple(
            frozenset(suit for suit, cards in suits if voids & cards)
            for voids in self._state.voids[: self._state.players]
        )

    @property
    def outcome(self) -> Outcome | None:
        """How the deal ended, once it has."""
        state = self._state
        if state.phase != OVER:
            return None
        return Outcome(self.rules, state.bidder, state.bid, self.partner, self.tricks)

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat scores for this deal: zero until the end."""
        state = self._state
        points = calls.Scores()
        if state.phase == OVER:
            calls.score(state, points)
        return tuple(points.by_seat[: state.players])

    def undo_point(self, seat: int) -> int | None:
        """How many moves came before a seat's last one; `None` if it has made none."""
        movers = self.movers
        return len(movers) - 1 - movers[::-1].index(seat) if seat in movers else None

    def state(self) -> State:
        """A copy of the kernel's record, for compiled code."""
        return self._state.copy()

    def _move_numbers(self) -> bytes:
        return bytes(self._state.moves)[: self._state.length]

    def _moves(self) -> tuple[Move, ...]:
        return tuple([MOVES[number] for number in self._move_numbers()])

    def _summary(self) -> str:
        if self._state.phase == OVER:
            return f"over, points {self.points}"
        facts = {"bid": self.bid, "by seat": self.bidder, "trumps": self.trumps}
        facts["called"] = self.called
        known = "".join(f", {name} {value}" for name, value in facts.items() if value is not None)
        return f"{self.phase}, seat {self.turn} to move{known.replace(', by', ' by')}"
