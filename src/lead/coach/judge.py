"""Whether one decision was a mistake, on what its player could know."""

import math
from dataclasses import dataclass, replace

from lead.bots import DEFAULT_ROLLOUTS, MAX_ROLLOUTS
from lead.bots.analysis import analyse
from lead.coach.words import doing, percent
from lead.rules.errors import IllegalMove
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.view import View

LEAST_LOSS = 0.4
"""A smaller loss, in points, is not worth a player's attention however certain it is."""
CLEAR_ERRORS = 3
"""How many standard errors a loss must exceed."""

_LEAST_CHANCE_LOST = 0.01
_GLANCE_SEED = 1
_TRIAL_SEED = 2
# In units of the expert's work on a move. Most moves are sound, and a glance shows it.
_GLANCE_WORK = 0.5
_TRIAL_WORK = 2
# With fewer, the standard error is itself too uncertain to convict on.
_LEAST_TRIAL_ROLLOUTS = 400


@dataclass(frozen=True, slots=True)
class Verdict:
    index: int
    """The move's place in the deal's history."""
    seat: int
    move: Move
    occasion: str
    """`the auction`, `trumps`, `the call` or, for instance, `trick 4`."""
    better: Move | None = None
    loss: float = 0.0
    """Expected points lost against the mean of the other players."""
    match_chance_lost: float | None = None
    """Near the target, where a mistake can cost the match without costing points."""
    gravity: float = 0.0
    """What was lost of all that the expert plays for, in points: the order of mistakes."""
    error: float = 0.0
    """The standard error of `gravity`."""
    sentence: str = ""

    @property
    def is_mistake(self) -> bool:
        return self.better is not None


def judge(view: View, move: Move, rollouts: int | None = None) -> Verdict:
    """The verdict on a move of the seat on turn. It depends on these arguments alone."""
    if reason := view.refusal(move):
        raise IllegalMove(reason)
    assert view.seat is not None
    rollouts = rollouts or DEFAULT_ROLLOUTS
    sound = Verdict(len(view.history), view.seat, move, _occasion(view))

    glance = analyse(view, _GLANCE_SEED, math.ceil(_GLANCE_WORK * rollouts), include=[move])
    values = {choice.move: choice.value for choice in glance.choices}
    suspect = max(values, key=values.__getitem__)
    if values[suspect] - values[move] < LEAST_LOSS / 2:
        return sound

    # The best of several noisy estimates flatters itself, so only fresh samples may convict.
    work = min(max(_TRIAL_WORK * rollouts, _LEAST_TRIAL_ROLLOUTS), MAX_ROLLOUTS)
    trial = analyse(view, _TRIAL_SEED, work, only=[suspect, move])
    better, played = trial.choices
    if played.loss < max(LEAST_LOSS, CLEAR_ERRORS * played.loss_error):
        return sound

    loss, chance_lost = max(0.0, better.margin - played.margin), None
    costs = [f"cost about {loss:.1f} points"] if loss >= LEAST_LOSS else []
    if trial.for_match and better.match_chance is not None and played.match_chance is not None:
        before, after = better.match_chance, played.match_chance
        if before - after >= _LEAST_CHANCE_LOST:
            chance_lost = before - after
            costs.append(f"cut the chance of the match from {percent(before)} to {percent(after)}")
    if not costs:
        return sound
    mistake, remedy = doing(move, view.phase).capitalize(), doing(suspect, view.phase)
    return replace(
        sound,
        better=suspect,
        loss=loss,
        match_chance_lost=chance_lost,
        gravity=played.loss,
        error=played.loss_error,
        sentence=f"{mistake} {' and '.join(costs)}; {remedy} was better.",
    )


def _occasion(view: View) -> str:
    if view.phase is Phase.PLAY:
        return f"trick {sum(view.tricks) + 1}"
    return "trumps" if view.phase is Phase.TRUMPS else f"the {view.phase}"
