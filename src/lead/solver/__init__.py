"""Best play with every card face up. It sees all the hands, so never show it to a seat in play."""

from lead.rules.deal import Deal
from lead.rules.moves import Move
from lead.solver.solving import OutOfWork, Solver


def solve(deal: Deal, limit: int | None = None) -> int | None:
    """How many tricks will count for the bid, if its side plays perfectly against all the others.

    That includes the tricks already taken. With a `limit` on the positions searched, the answer
    is `None` if they are too few.
    """
    try:
        return Solver(deal, limit).tricks(deal)
    except OutOfWork:
        return None


def solve_moves(deal: Deal, limit: int | None = None) -> dict[Move, int] | None:
    """What `solve` gives after each legal card. The `limit` is for all of them together."""
    try:
        return Solver(deal, limit).tricks_by_card(deal)
    except OutOfWork:
        return None


def warm_up() -> None:
    """Compile or load the solver, so that no later call waits for it."""
    deal = Deal(seed=0)
    while len(deal.past_tricks) < deal.rules.hand_size - 1:
        deal.play(deal.legal_moves[0])
    solve(deal)
