"""Hindsight on a finished deal: what its bid was worth after each card, with every hand open.

It is solved from the last card backwards, since the late positions are the quick ones. So work
that is cut short still gives the end of the line, and often the card that decided the bid.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from lead.rules.deal import Deal
from lead.rules.moves import Move
from lead.solver.solving import OutOfWork, Solver

ROUNDS = (2_000_000, 8_000_000, 8_000_000)
"""The positions to search in each try at the rest of a line. Most deals need only the first."""


@dataclass(frozen=True, slots=True)
class TurningCard:
    """The last card, `history[index]`, that lost the bid or handed it over."""

    index: int
    seat: int
    card: Move
    trick: int
    saving: tuple[Move, ...]
    """The seat's cards that would not have, of its legal `choices`."""
    choices: int


@dataclass(frozen=True, slots=True)
class OpenCards:
    """`tricks` count for the bid, if all play on perfectly. The last is after the last card."""

    made: bool
    tricks: tuple[int, ...]
    unknown: int
    """How many positions come before those, from the one before the first lead."""
    turn: TurningCard | None = None

    @classmethod
    def at_the_end(cls, deal: Deal) -> Self:
        if deal.outcome is None:
            raise ValueError("Only a finished deal can be seen with open cards")
        cards = deal.rules.players * deal.rules.hand_size
        return cls(deal.outcome.made, (deal.outcome.counted,), cards)


def solve_backwards(deal: Deal, line: OpenCards, limit: int) -> Iterator[OpenCards]:
    """The line, a card longer each time, until it is whole or `limit` positions are searched."""
    assert deal.bid is not None
    solver = Solver(deal, limit)
    with suppress(OutOfWork):
        while line.unknown:
            index = len(deal.history) - len(line.tricks)
            position, turn = deal.before(index), line.turn
            tricks = solver.tricks(position) if len(position.legal_moves) > 1 else line.tricks[0]
            if not turn and (tricks >= deal.bid) != line.made:
                by_card = solver.tricks_by_card(position)
                saving = tuple(card for card, n in by_card.items() if (n >= deal.bid) != line.made)
                seat, card, trick = deal.movers[index], deal.history[index], sum(position.tricks)
                turn = TurningCard(index, seat, card, trick + 1, saving, len(by_card))
            line = replace(line, tricks=(tricks, *line.tricks), unknown=line.unknown - 1, turn=turn)
            yield line


def back_to_the_turn(deal: Deal) -> OpenCards:
    """As much of the line as names the turning card, within the first round's work."""
    end = line = OpenCards.at_the_end(deal)
    for line in solve_backwards(deal, end, ROUNDS[0]):
        if line.turn:
            break
    return line
