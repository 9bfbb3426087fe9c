"""How a deal ended and what it scores, whether it was played here or with a real pack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lead.phrases import Phrase, _, ngettext
from lead.rules import calls
from lead.rules.errors import whole_number
from lead.rules.options import Rules, Variant
from lead.rules.state import NONE, blank_state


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
                    _(
                        "With {players} players no card is left over, so there is a partner",
                        players=rules.players,
                    )
                )
        elif rules.seat(self.partner, "The partner's seat") == self.bidder:
            raise ValueError(_("The bidder cannot be their own partner"))
        if len(self.tricks) != rules.players:
            raise ValueError(f"Give the tricks of {rules.players} players, not {len(self.tricks)}")
        total = sum(whole_number(n, "A player's tricks", 0, rules.hand_size) for n in self.tricks)
        if total != rules.hand_size:
            raise ValueError(
                _(
                    "The tricks add up to {total}, but a deal has {tricks}",
                    total=total,
                    tricks=rules.hand_size,
                )
            )

    def explain(self, names: Sequence[str]) -> tuple[str, ...]:
        """For each seat, its account and then its points."""
        accounts = zip(self.accounts(names), self.points, strict=True)
        return tuple(f"{account}: {signed(points)}" for account, points in accounts)

    def accounts(self, names: Sequence[str], reader: int | None = None) -> tuple[Phrase, ...]:
        """For each seat, how its points came about. The seat's own name is left to the caller.

        The `reader` is spoken to, and not named, in their partner's account.
        """
        return tuple(
            # Translators: two sentences, as in "Bid 6, took 7. Made, so scores the bid".
            _("{play}. {result}", play=self._play(seat, names, reader), result=self._result())
            if seat in self.side
            else self._own_tricks(seat)
            for seat in range(self.rules.players)
        )

    def _own_tricks(self, seat: int) -> Phrase:
        tricks = self.tricks[seat]
        if seat == self.partner:
            return ngettext(
                "Partner, but scores alone in this variant. {count} trick, a point each",
                "Partner, but scores alone in this variant. {count} tricks, a point each",
                tricks,
            )
        if not tricks:
            return _("No tricks")
        return ngettext("{count} trick, a point each", "{count} tricks, a point each", tricks)

    def _play(self, seat: int, names: Sequence[str], reader: int | None) -> Phrase:
        facts: dict[str, object] = {"bid": self.bid, "tricks": self.counted}
        if self.rules.variant == Variant.SEPARATE:
            # Translators: of a player who bid {bid} and took {tricks} tricks.
            return _("Bid {bid}, took {tricks}", **facts)
        if self.partner is None:
            return _("Bid {bid}, took {tricks} alone (the called card was left over)", **facts)
        other = self.partner if seat == self.bidder else self.bidder
        facts |= {"name": names[other], "own": self.tricks[seat], "theirs": self.tricks[other]}
        if seat == self.bidder and other == reader:
            return _("Bid {bid}, took {tricks} with you ({own} + {theirs})", **facts)
        if other == reader:
            return _(
                "Partner in a bid of {bid}, took {tricks} with you ({own} + {theirs})", **facts
            )
        if seat == self.bidder:
            return _("Bid {bid}, took {tricks} with {name} ({own} + {theirs})", **facts)
        return _("Partner in a bid of {bid}, took {tricks} with {name} ({own} + {theirs})", **facts)

    def _result(self) -> Phrase:
        if not self.made:
            return _("Failed, so loses the bid")
        if self.rules.variant == Variant.ORIGINAL:
            return _("Made, so scores those tricks")
        return _("Made, so scores the bid")


def match_winner(rules: Rules, scores: Sequence[int]) -> int | None:
    """The seat that has won with these scores, if one has."""
    by_seat = calls.Scores()
    by_seat.by_seat[: rules.players] = scores
    seat = calls.winner(by_seat, rules.players, rules.target)
    return None if seat == NONE else seat
