"""A deal written out from the hands to the score.

These are bare lines rather than Rich's tables, which would take minutes over a long record.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments

from lead.cli.terminal.cards import (
    BOLD,
    DIM,
    NOTICE,
    WARNING,
    Piece,
    hand_in_a_line,
    in_a_row,
    shown,
)
from lead.rules.deal import Deal
from lead.rules.trick import Trick
from lead.rules.view import View

Line = Iterable[Piece]


def write_lines(console: Console, lines: Iterable[Line]) -> None:
    segments = [
        Segment(piece) if isinstance(piece, str) else Segment(*piece)
        for line in lines
        for piece in (*line, "\n")
    ]
    console.print(Segments(segments), crop=False, end="")


def padded(names: Sequence[str]) -> list[str]:
    width = max(map(cell_len, names))
    return [name + " " * (width - cell_len(name)) for name in names]


def transcript(
    deal: Deal,
    names: Sequence[str],
    number: int,
    notes: Mapping[int, str] | None = None,
    stand_ins: Sequence[int] = (),
) -> Iterator[Line]:
    """`notes` are remarks on moves, by their places in the history."""
    view = deal.view(None)

    def remarks(start: int, stop: int) -> list[Line]:
        found = (notes or {}).items()
        return [[(f"      ! {note}", WARNING)] for at, note in found if start <= at < stop]

    yield [(f"Deal {number}", BOLD), f" (dealer: {names[deal.dealer]})"]
    for seat in stand_ins:
        yield [(f"  A bot stood in for {names[seat]}.", NOTICE)]
    if deal.is_over:
        yield from hands(deal, names)
    else:
        yield [("  Unfinished, so the hands stay hidden.", DIM)]
    if auction := view.auction:
        yield auction_line(view, names)
        yield from remarks(0, len(auction))
    if view.trumps and view.bidder is not None:
        call: Line = [" and called ", shown(view.called)] if view.called else []
        yield [f"  {names[view.bidder]} bid {view.bid}, named ", shown(view.trumps), *call]
        yield from remarks(len(auction), len(auction) + 2)
    start = len(auction) + 2
    for count, trick in enumerate(filter(None, (*view.past_tricks, view.trick)), 1):
        yield trick_line(count, trick, names)
        yield from remarks(start, start := start + len(trick))
    if outcome := deal.outcome:
        for name, account in zip(padded(names), outcome.explain(names), strict=True):
            yield [f"  {name}  {account}"]
    yield []


def hands(deal: Deal, names: Sequence[str]) -> Iterator[Line]:
    """All the cards of a finished deal."""
    for name, hand in zip(padded(names), deal.dealt, strict=True):
        yield [f"  {name}", *hand_in_a_line(hand)]
    if deal.leftovers:
        yield ["  Leftovers: ", *in_a_row(deal.leftovers[::-1])]


def auction_line(view: View, names: Sequence[str]) -> Line:
    return ["  Auction: " + ", ".join(f"{names[seat]} {move}" for seat, move in view.auction)]


def trick_line(count: int, trick: Trick, names: Sequence[str]) -> Line:
    line: list[Piece] = [f"  {count:>2}."]
    for seat, card in trick.plays:
        line += [f"  {names[seat]} ", shown(card, 3)]
    if len(trick) == len(names) and trick.winner is not None:
        line.append(f"  → {names[trick.winner]}")
    return line
