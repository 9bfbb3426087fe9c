"""How a deal ended and what it scores, whether it was played here or with a real pack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lead.rules import calls
from lead.rules.errors import whole_number
from lead.rules.options import Rules, Variant
from lead.rules.state import NONE, blank_state


def tricks_in_words(tricks: int) -> str:
    return f"{tricks} trick" if tricks == 1 else f"{tricks} tricks"


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A finished deal. One that cannot have happened is refused with the reason."""

    rules: Rules
    bidder: int
    bid: int
    partner: int | None
    tricks: Sequence[int]

    points: tuple[int, ...] = field(init=False)
    made: bool = field(init=False)
    counted: int = field(init=False)
    """The tricks that counted for the bid."""
    side: tuple[int, ...] = field(init=False)
    """The seats whose tricks those are."""

    def __post_init__(self) -> None:
        self._check()
        state = blank_state(self.rules)
        state.bidder, state.bid = self.bidder, self.bid
        state.partner = NONE if self.partner is None else self.partner
        state.tricks[: self.rules.players] = self.tricks
        points = calls.Scores()
        sharers, counted, made = calls.score(state, points)
        found = {
            "tricks": tuple(state.tricks[: self.rules.players]),
            "points": tuple(points.by_seat[: self.rules.players]),
            "made": made,
            "counted": counted,
            "side": tuple(seat for seat in range(self.rules.players) if sharers >> seat & 1),
        }
        for name, value in found.items():
            object.__setattr__(self, name, value)

    def _check(self) -> None:
        rules = self.rules
        rules.seat(self.bidder, "The bidder's seat")
        whole_number(self.bid, "The bid", 1, rules.hand_size)
        if self.partner is None:
            if not rules.leftover_count:
                raise ValueError(
                    f"With {rules.players} players no card is left over, so there is a partner"
                )
        elif rules.seat(self.partner, "The partner's seat") == self.bidder:
            raise ValueError("The bidder cannot be their own partner")
        if len(self.tricks) != rules.players:
            raise ValueError(f"Give the tricks of {rules.players} players, not {len(self.tricks)}")
        total = sum(whole_number(n, "A player's tricks", 0, rules.hand_size) for n in self.tricks)
        if total != rules.hand_size:
            raise ValueError(f"The tricks add up to {total}, but a deal has {rules.hand_size}")

    def explain(self, names: Sequence[str]) -> tuple[str, ...]:
        """For each seat, how its points came about. The seat's own name is left to the caller."""
        return tuple(
            f"{self._account(seat, names)}: {signed(points)}"
            for seat, points in enumerate(self.points)
        )

    def _account(self, seat: int, names: Sequence[str]) -> str:
        if seat not in self.side:
            took = f"{tricks_in_words(self.tricks[seat])}, a point each"
            if seat == self.partner:
                return f"Partner, but scores alone in this variant. {took}"
            return took if self.tricks[seat] else "No tricks"
        role = f"Bid {self.bid}" if seat == self.bidder else f"Partner in a bid of {self.bid}"
        took = f"took {self.counted}"
        for other in self.side:
            if other != seat:
                took += f" with {names[other]} ({self.tricks[seat]} + {self.tricks[other]})"
        if self.partner is None and self.rules.variant != Variant.SEPARATE:
            took += " alone (the called card was left over)"
        if not self.made:
            return f"{role}, {took}. Failed, so loses the bid"
        prize = "those tricks" if self.rules.variant == Variant.ORIGINAL else "the bid"
        return f"{role}, {took}. Made, so scores {prize}"


def match_winner(rules: Rules, scores: Sequence[int]) -> int | None:
    """The seat that has won with these scores, if one has."""
    by_seat = calls.Scores()
    by_seat.by_seat[: rules.players] = scores
    seat = calls.winner(by_seat, rules.players, rules.target)
    return None if seat == NONE else seat
