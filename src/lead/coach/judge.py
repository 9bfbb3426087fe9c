"""Whether one decision was a mistake, on what its player could know."""

from dataclasses import dataclass, replace

from lead.bots import DEFAULT_ROLLOUTS
from lead.bots.analysis import Choice, analyse
from lead.coach.words import doing, percent
from lead.rules.errors import IllegalMove
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.rules.view import View

LEAST_LOSS = 0.5
"""A smaller loss, in points, is not worth a player's attention however certain it is."""
CLEAR_ERRORS = 3
"""How many standard errors a loss must exceed."""

_SEARCH_SEED = 1
_CONFIRMATION_SEED = 2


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
    """Expected points lost against the other players; near the target, their equivalent."""
    error: float = 0.0
    """The standard error of `loss`."""
    match_chance_lost: float | None = None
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

    choices = analyse(view, seed=_SEARCH_SEED, rollouts=rollouts, include=(move,)).choices
    best = max(choices, key=lambda choice: choice.value)
    if best.value - _find(move, choices).value < LEAST_LOSS:
        return sound

    # The best of several noisy estimates flatters itself, so only fresh samples may convict.
    again = analyse(view, seed=_CONFIRMATION_SEED, rollouts=rollouts, include=(move, best.move))
    played, better = _find(move, again.choices), _find(best.move, again.choices)
    loss, error = played.loss - better.loss, played.loss_error + better.loss_error
    if loss < max(LEAST_LOSS, CLEAR_ERRORS * error):
        return sound

    cost, chance_lost = f"about {loss:.1f} points", None
    if again.for_match and better.match_chance is not None and played.match_chance is not None:
        chance_lost = better.match_chance - played.match_chance
        chances = f"{percent(played.match_chance)} instead of {percent(better.match_chance)}"
        cost = f"the equivalent of {loss:.1f} points, with a chance of the match of {chances}"
    mistake, remedy = doing(move, view.phase).capitalize(), doing(better.move, view.phase)
    return replace(
        sound,
        better=better.move,
        loss=loss,
        error=error,
        match_chance_lost=chance_lost,
        sentence=f"{mistake} cost {cost}; {remedy} was better.",
    )


def _find(move: Move, choices: tuple[Choice, ...]) -> Choice:
    return next(choice for choice in choices if choice.move == move)


def _occasion(view: View) -> str:
    if view.phase is Phase.PLAY:
        return f"trick {sum(view.tricks) + 1}"
    return "trumps" if view.phase is Phase.TRUMPS else f"the {view.phase}"
