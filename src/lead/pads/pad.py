"""What is written on a score pad, and the scores that the kernel makes of it."""

from typing import NamedTuple, Self

from msgspec import Struct

from lead.rules.options import Rules, Variant
from lead.rules.outcome import Outcome, match_winner
from lead.service.refusal import Refusal

GONE = "That deal has been removed from the pad."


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


class Terms(Struct):
    """What the players agree on. `dealer` deals next."""

    names: list[str]
    variant: Variant
    target: int
    dealer: int


class Pad(Struct):
    """Stored as JSON, so a field added later needs a default. `version` counts changes."""

    owner: str
    terms: Terms
    entries: list[Entry] = []
    version: int = 0

    @property
    def rules(self) -> Rules:
        return Rules(len(self.terms.names), self.terms.variant, self.terms.target)

    def number_of(self, entry_id: int) -> int | None:
        numbers = (number for number, each in enumerate(self.entries, 1) if each.id == entry_id)
        return next(numbers, None)

    def add(self, outcome: Outcome) -> None:
        self.entries.append(Entry.of(self.version, outcome))
        self._pass_the_deal(1)

    def correct(self, entry_id: int, outcome: Outcome) -> None:
        self.entries[self._index(entry_id)] = Entry.of(entry_id, outcome)

    def remove(self, entry_id: int) -> None:
        del self.entries[self._index(entry_id)]
        self._pass_the_deal(-1)

    def _index(self, entry_id: int) -> int:
        number = self.number_of(entry_id)
        if number is None:
            raise Refusal(GONE, "stale")
        return number - 1

    def _pass_the_deal(self, seats: int) -> None:
        self.terms.dealer = (self.terms.dealer + seats) % len(self.terms.names)


class Row(NamedTuple):
    """A deal, and the totals after it: none if it came after the match was won."""

    id: int
    number: int
    outcome: Outcome
    totals: tuple[int, ...] | None


class Sheet(NamedTuple):
    counted: list[Row]
    uncounted: list[Row]
    totals: tuple[int, ...]
    winner: int | None


def add_up(pad: Pad) -> Sheet:
    rules = pad.rules
    counted, uncounted = [], []
    totals, winner = (0,) * rules.players, None
    for number, entry in enumerate(pad.entries, 1):
        outcome = entry.outcome(rules)
        if winner is None:
            totals = tuple(map(sum, zip(totals, outcome.points, strict=True)))
            winner = match_winner(rules, totals)
            counted.append(Row(entry.id, number, outcome, totals))
        else:
            uncounted.append(Row(entry.id, number, outcome, None))
    return Sheet(counted, uncounted, totals, winner)
