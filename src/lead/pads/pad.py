"""What is written on a score pad, and the scores that the kernel makes of it."""

from typing import NamedTuple, Self

from msgspec import Struct

from lead.phrases import _, ngettext
from lead.rules.options import Rules
from lead.rules.outcome import Outcome, match_winner
from lead.service import limits
from lead.service.refusal import Refusal
from lead.service.work import paced

GONE = _("That deal has been removed from the pad.")


class Entry(Struct):
    """One deal. Its `id` stays the same when an earlier deal is removed, as its number does not."""

    id: int
    bidder: int
    bid: int
    partner: int | None
    tricks: tuple[int, ...]

    @classmethod
    def of(cls, id: int, outcome: Outcome) -> Self:
        return cls(id, outcome.bidder, outcome.bid, outcome.partner, tuple(outcome.tricks))

    def outcome(self, rules: Rules) -> Outcome:
        return Outcome(rules, self.bidder, self.bid, self.partner, self.tricks)


class PadTerms(Struct):
    """What the players agree on. `dealer` deals next.

    A player is known everywhere by their place in `names`, which never changes. `order` says how
    they sit, clockwise, so their deals follow them when they move.
    """

    rules: Rules
    names: list[str]
    dealer: int
    order: list[int] = []

    def __post_init__(self) -> None:
        everyone = list(range(self.rules.players))
        self.order = self.order or everyone
        self.rules.seat(self.dealer)
        if sorted(self.order) != everyone or len(self.names) != len(everyone):
            raise ValueError(f"The names and their order must be those of {len(everyone)} players")

    def after_dealer(self, seats: int) -> int:
        return self.order[(self.order.index(self.dealer) + seats) % len(self.order)]


class Pad(Struct):
    """Stored as JSON, so a field added later needs a default.

    `version` counts changes, and `last_added` is the one that last added a deal.
    """

    owner: str
    terms: PadTerms
    entries: list[Entry] = []
    version: int = 0
    last_added: int = 0

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    def number_of(self, entry_id: int) -> int | None:
        numbers = (number for number, each in enumerate(self.entries, 1) if each.id == entry_id)
        return next(numbers, None)

    def add(self, outcome: Outcome) -> None:
        self.entries.append(Entry.of(self.version, outcome))
        self.last_added = self.version
        self.terms.dealer = self.terms.after_dealer(1)

    def correct(self, entry_id: int, outcome: Outcome) -> None:
        self.entries[self._index(entry_id)] = Entry.of(entry_id, outcome)

    def remove(self, entry_id: int) -> None:
        del self.entries[self._index(entry_id)]
        self.terms.dealer = self.terms.after_dealer(-1)

    def _index(self, entry_id: int) -> int:
        number = self.number_of(entry_id)
        if number is None:
            raise Refusal(GONE, "stale")
        return number - 1


class Row(NamedTuple):
    """A deal, and the totals after it: none if it came after the match was won."""

    id: int
    number: int
    outcome: Outcome
    totals: tuple[int, ...] | None


class PadSheet(NamedTuple):
    pad: Pad
    counted: list[Row]
    uncounted: list[Row]
    totals: tuple[int, ...]
    winner: int | None

    @property
    def objection_to_a_deal(self) -> str | None:
        """Why no deal can be added. It decides both the refusal and the button."""
        if len(self.pad.entries) >= limits.PAD_DEALS:
            return ngettext(
                "A score pad holds {count} deal at most.",
                "A score pad holds {count} deals at most.",
                limits.PAD_DEALS,
            )
        if self.winner is not None:
            name = self.pad.terms.names[self.winner]
            return _("{name} has already won. To play on, raise the target.", name=name)
        return None

    def add_deal(self, outcome: Outcome) -> None:
        if objection := self.objection_to_a_deal:
            raise Refusal(objection, "illegal")
        self.pad.add(outcome)


def add_up(pad: Pad) -> PadSheet:
    rules = pad.rules
    counted, uncounted = [], []
    totals, winner = (0,) * rules.players, None
    for number, entry in enumerate(paced(pad.entries), 1):
        outcome = entry.outcome(rules)
        if winner is None:
            totals = tuple(map(sum, zip(totals, outcome.points, strict=True)))
            winner = match_winner(rules, totals)
            counted.append(Row(entry.id, number, outcome, totals))
        else:
            uncounted.append(Row(entry.id, number, outcome, None))
    return PadSheet(pad, counted, uncounted, totals, winner)
