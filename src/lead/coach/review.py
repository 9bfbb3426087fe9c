"""The review of a finished deal: a verdict on every real choice."""

from collections.abc import Callable, Iterable, Mapping

from lead.coach.claims import claimed_from
from lead.coach.judge import Verdict, judge
from lead.rules.deal import Deal

Progress = Callable[[int, int], object]
"""Told how many decisions have been judged, and how many there are."""


def decisions(deal: Deal, seats: Iterable[int] | None = None) -> list[int]:
    """The places in a finished deal's history at which these seats had more than one move.

    The cards that a claim played were nobody's choice.
    """
    if not deal.is_over:
        raise ValueError("Only a finished deal can be reviewed")
    wanted = set(range(deal.rules.players) if seats is None else map(deal.rules.seat, seats))
    replayed, found = deal.before(0), []
    for index, move in enumerate(deal.history[: claimed_from(deal)]):
        if replayed.turn in wanted and len(replayed.legal_moves) > 1:
            found.append(index)
        replayed.play(move)
    return found


def verdict_at(deal: Deal, index: int, rollouts: int | None = None) -> Verdict:
    """On `history[index]`, from the view that its player had."""
    return judge(deal.before(index).view(deal.movers[index]), deal.history[index], rollouts)


def review_deal(
    deal: Deal,
    seats: Iterable[int] | None = None,
    *,
    rollouts: int | None = None,
    progress: Progress | None = None,
) -> tuple[Verdict, ...]:
    """The verdicts on these seats' decisions, or on everyone's, in the order of play."""
    indexes = decisions(deal, seats)
    report = progress or (lambda done, total: None)
    report(0, len(indexes))
    verdicts = []
    for index in indexes:
        verdicts.append(verdict_at(deal, index, rollouts))
        report(len(verdicts), len(indexes))
    return tuple(verdicts)


def costliest(
    reviews: Mapping[int, Iterable[Verdict]], seat: int, count: int = 3
) -> list[tuple[int, Verdict]]:
    """A seat's worst mistakes, worst first, each with the number of its deal."""
    mistakes = [
        (number, verdict)
        for number, verdicts in reviews.items()
        for verdict in verdicts
        if verdict.seat == seat and verdict.is_mistake
    ]
    return sorted(mistakes, key=lambda mistake: -mistake[1].gravity)[:count]
