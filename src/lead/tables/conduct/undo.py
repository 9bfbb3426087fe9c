"""Where an undo goes back to, at a table and in the terminal."""

from lead.rules.position import Position


def undo_point(deal: Position, seat: int) -> int | None:
    """How many moves came before the seat's last one in this deal; `None` if it has made none."""
    movers = deal.movers
    return len(movers) - 1 - movers[::-1].index(seat) if seat in movers else None
