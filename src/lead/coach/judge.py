"""Whether one decision was a mistake, on what its player could know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lead.bots import DEFAULT_ROLLOUTS, MAX_ROLLOUTS
from lead.bots.analysis import Analysis, Measure, WeighedMove, analyse, distinct_moves
from lead.bots.search import MATCH_IN_POINTS
from lead.coach.endings import Risk, solved_ending
from lead.coach.hints import guess_partner, is_idle_call
from lead.coach.reasons import Reason, reason_against, reason_for
from lead.rules.errors import IllegalMove
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.view import View

LEAST_LOSS = 0.4
"""A smaller loss, in points, is not worth a player's attention however certain it is."""
LEAST_CHANCE_LOST = LEAST_LOSS / MATCH_IN_POINTS
CLEAR_ERRORS = 3
"""How many standard errors a loss must exceed."""
LEAST_HELP = 0.002
"""Points that were given up for this much more chance of the match were well spent."""

# In points: what a risk in an ending must gain in the play-outs to have had a purpose.
_LEAST_GAIN = 0.1
_GLANCE_SEED = 1
_TRIAL_SEED = 2
# In units of the expert's work on a move. Most moves are sound, and a glance shows it.
_GLANCE_WORK = 0.5
_TRIAL_WORK = 2
# With fewer, the standard error is itself too uncertain to convict on.
_LEAST_TRIAL_ROLLOUTS = 400


@dataclass(frozen=True, slots=True)
class Verdict:
    """A mistake has a `better` move, and what it clearly cost: points, the match or both."""

    index: int
    """The move's place in the deal's history."""
    seat: int
    move: Move
    phase: Phase
    trick: int
    """From 1; before the play, 0."""
    better: Move | None = None
    points_lost: float | None = None
    """Expected, against the mean of the other players."""
    match_chances: tuple[float, float] | None = None
    """The chance of the match after the better move, and after this one."""
    reason: Reason | None = None

    @property
    def is_mistake(self) -> bool:
        return self.better is not None

    @property
    def match_chance_lost(self) -> float:
        before, after = self.match_chances or (0.0, 0.0)
        return before - after

    @property
    def gravity(self) -> float:
        """The greater of the two costs, in points: the order of mistakes."""
        return max(self.points_lost or 0.0, MATCH_IN_POINTS * self.match_chance_lost)


def judge(view: View, move: Move, rollouts: int | None = None) -> Verdict:
    """The verdict on a move of the seat on turn. It depends on these arguments alone."""
    if refusal := view.refusal(move):
        raise IllegalMove(refusal)
    assert view.seat is not None
    rollouts = rollouts or DEFAULT_ROLLOUTS
    trick = sum(view.tricks) + 1 if view.phase is Phase.PLAY else 0
    sound = Verdict(len(view.history), view.seat, move, view.phase, trick)
    equals = next(group for group in distinct_moves(view) if move in group)
    if is_idle_call(view) or len(equals) == len(view.legal_moves):
        return sound
    ending = solved_ending(view)
    if ending and (risk := ending.risk(move)) and _is_needless(view, move, risk, rollouts):
        why = reason_against(view, move, risk)
        return replace(sound, better=risk.safer, points_lost=risk.points_lost, reason=why)

    glance = analyse(view, _GLANCE_SEED, math.ceil(_GLANCE_WORK * rollouts), include=[move])
    played = next(each for each in glance.choices if each.move == move)
    rivals = [each for each in glance.choices if each.move not in equals]
    rivals = [each for each in rivals if not (ending and ending.is_a_guess(move, each.move))]
    suspects = _suspects(played, rivals, glance.near_target)
    if not suspects:
        return sound

    # The best of several noisy estimates flatters itself, so only fresh samples may convict.
    trial = _trial(view, [move, *suspects], rollouts)
    played, *others = trial.choices
    verdicts = {other: _compared(sound, played, other, trial.near_target) for other in others}
    better = max(verdicts, key=lambda other: verdicts[other].gravity)
    if not verdicts[better].is_mistake:
        return sound
    partner = guess_partner(view, trial)
    reason = reason_for(view, better, [played], partner.probable if partner else None)
    return replace(verdicts[better], reason=reason)


def _trial(view: View, moves: Sequence[Move], rollouts: int) -> Analysis:
    work = min(max(_TRIAL_WORK * rollouts, _LEAST_TRIAL_ROLLOUTS), MAX_ROLLOUTS)
    return analyse(view, _TRIAL_SEED, work, only=moves)


def _is_needless(view: View, move: Move, risk: Risk, rollouts: int) -> bool:
    """Not if the card buys something that the solver does not count, such as a trick of its own."""
    if risk.points_lost < LEAST_LOSS:
        return False
    trial = _trial(view, [move, risk.safer], rollouts)
    played, safer = trial.choices
    helps = trial.near_target and played.gain_over(safer, "match_chance").mean >= LEAST_HELP
    return not helps and played.gain_over(safer, "margin").mean < _LEAST_GAIN


def _suspects(played: WeighedMove, rivals: Sequence[WeighedMove], near_target: bool) -> list[Move]:
    """The move that looks best on points and the one for the match, if they look much better."""

    def gain(rival: WeighedMove, measure: Measure) -> float:
        return rival.mean(measure) - played.mean(measure)

    def on_points(rival: WeighedMove) -> float:
        is_excused = near_target and gain(rival, "match_chance") < -LEAST_CHANCE_LOST
        return 0.0 if is_excused else min(gain(rival, "margin"), gain(rival, "worth"))

    def on_the_match(rival: WeighedMove) -> float:
        return MATCH_IN_POINTS * gain(rival, "match_chance") if near_target else 0.0

    charges: list[Callable[[WeighedMove], float]] = [on_points, on_the_match]
    best = ((max(rivals, key=charge, default=played), charge) for charge in charges)
    return [rival.move for rival, charge in best if charge(rival) >= LEAST_LOSS / 2]


def _compared(
    sound: Verdict, played: WeighedMove, other: WeighedMove, near_target: bool
) -> Verdict:
    def is_clear(measure: Measure, least: float) -> bool:
        mean, error = other.gain_over(played, measure)
        return mean >= max(least, CLEAR_ERRORS * error)

    before, after = other.mean("match_chance"), played.mean("match_chance")
    if near_target and after - before >= LEAST_HELP:
        return sound
    # The worth differs only in the auction, where it excuses caution with a partner's score.
    costs_points = is_clear("margin", LEAST_LOSS) and is_clear("worth", LEAST_LOSS)
    costs_match = near_target and is_clear("match_chance", LEAST_CHANCE_LOST)
    if not (costs_points or costs_match):
        return sound
    return replace(
        sound,
        better=other.move,
        points_lost=other.gain_over(played, "margin").mean if costs_points else None,
        match_chances=(before, after) if costs_match else None,
    )
