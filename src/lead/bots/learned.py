"""`medium` and `easy`: the learned policy, with no search."""

import math

from lead.bots.base import SeededBot
from lead.bots.decision import Decision
from lead.bots.network import Policy
from lead.bots.policy import consider
from lead.bots.weights import shipped_policy
from lead.jit.decorators import direct
from lead.rules.chance import Generator
from lead.rules.moves import MOVES, Move
from lead.rules.options import Phase, Variant
from lead.rules.state import State
from lead.rules.view import View

EASY_TEMPERATURE = 15.0


@direct
def _consider(policy: Policy, state: State, decision: Decision) -> int:
    return consider(policy, state, decision)


def preferences(view: View) -> dict[Move, float]:
    """The policy's score for each move that it thinks worth a thought, the best first."""
    decision = Decision()
    _consider(shipped_policy(), view.state(), decision)
    scored = zip(decision.moves[: decision.count], decision.scores, strict=False)
    return {MOVES[move]: score for move, score in sorted(scored, key=lambda pair: -pair[1])}


class Medium(SeededBot):
    def _choose(self, view: View, generator: Generator) -> Move:
        return MOVES[_consider(shipped_policy(), view.state(), Decision())]


class Easy(SeededBot):
    """Bids one short, and is careless early in a trick, but never at a partner's cost."""

    def _choose(self, view: View, generator: Generator) -> Move:
        scores = preferences(view)
        best = next(iter(scores))
        if best.is_bid:
            return MOVES[best - 1] if best - 1 in view.legal_moves else view.legal_moves[0]
        if view.phase is not Phase.PLAY or not _may_be_careless(view, best):
            return best
        odds = [math.exp((score - scores[best]) / EASY_TEMPERATURE) for score in scores.values()]
        mark = int(generator.counter) / 2**64 * sum(odds)
        for move, chance in zip(scores, odds, strict=True):
            mark -= chance
            if mark < 0:
                return move
        return best


def _may_be_careless(view: View, best: Move) -> bool:
    """Not with a partner's score at stake, nor last to play or discarding, where it looks silly."""
    if view.rules.variant is not Variant.SEPARATE and view.seat in (view.bidder, view.partner):
        return False
    trick = view.trick
    return not trick or (len(trick) < view.rules.players - 1 and best.suit == trick[0].suit)
