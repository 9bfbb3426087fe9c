"""Gets the compiling of the rules over with."""

from lead.jit.decorators import is_cached
from lead.rules import calls
from lead.rules.match import Match


def rules_are_compiled() -> bool:
    """Whether an earlier run has left the rules' machine code, so that they start quickly."""
    return is_cached(calls.try_move)


def warm_up_rules() -> None:
    """Take every way into the kernel that a game does, so that no later call waits for one."""
    match = Match(seed=0)
    deal = match.next_deal()
    view = deal.view(deal.turn)
    view.refusal(view.hand[0])
    while not deal.is_over:
        deal.play(deal.legal_moves[0])
    _ = match.winner
