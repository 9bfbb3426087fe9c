"""The learned policy at work: scoring the moves of a state, and playing a deal out."""

from lead.bots.candidates import card_candidates, contract_candidates
from lead.bots.card_features import describe_candidates, describe_context, situation_of
from lead.bots.contract_features import describe_contract
from lead.bots.decision import Decision, decision_on_stack
from lead.bots.network import Policy, evaluate
from lead.jit.bits import lowest
from lead.jit.decorators import SharedFunction, call_shared, helper
from lead.rules.kernel import apply_move, first_move
from lead.rules.move_sets import NOT_CARDS
from lead.rules.state import OVER, PLAY, State


@SharedFunction
def decide(policy: Policy, state: State, decision: Decision) -> int:
    candidates = card_candidates(state) if state.phase == PLAY else contract_candidates(state)
    bits = candidates & ~NOT_CARDS
    decision.count = 0
    while bits:
        decision.moves[decision.count] = first_move(candidates) + lowest(bits)
        decision.count += 1
        bits &= bits - 1
    if decision.count == 1:
        decision.scores[0] = 0.0
    elif state.phase == PLAY:
        situation = situation_of(state)
        describe_context(state, situation, decision)
        describe_candidates(state, situation, decision)
        evaluate(policy.cards, decision)
    else:
        describe_contract(state, decision)
        evaluate(policy.contract, decision)
    best = 0
    for index in range(1, decision.count):
        best = index if decision.scores[index] > decision.scores[best] else best
    return decision.moves[best]


@helper
def consider(policy: Policy, state: State, decision: Decision) -> int:
    """Fill in the decision of the seat on turn, and return the policy's move."""
    return call_shared(policy.decide, policy, state, decision)


@helper
def play_out(policy: Policy, state: State, move: int) -> None:
    """Make a move, then let every seat follow the policy on what it alone can see."""
    decision = decision_on_stack()
    while True:
        apply_move(state, move)
        if state.phase == OVER:
            break
        move = consider(policy, state, decision)
