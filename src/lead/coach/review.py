"""The review of a finished deal or of a match: a verdict on every real choice."""

from collections.abc import Callable, Iterable, Mapping
from threading import Event

from lead.coach.judge import Verdict, judge
from lead.rules.deal import Deal
from lead.rules.match import Match

Progress = Callable[[int, int], object]
"""Told how many decisions have been judged, and how many there are."""


class ReviewCancelled(Exception):
    """The review's `stop` was set."""


def decisions(deal: Deal, seats: Iterable[int] | None = None) -> list[int]:
    """The places in a finished deal's history at which these seats had more than one move."""
    if not deal.is_over:
        raise ValueError("Only a finished deal can be reviewed")
    wanted = set(range(deal.rules.players) if seats is None else map(deal.rules.seat, seats))
    replayed, found = deal.before(0), []
    for index, move in enumerate(deal.history):
        if replayed.turn in wanted and len(replayed.legal_moves) > 1:
            found.append(index)
        replayed.play(move)
    return found


def review_deal(
    deal: Deal,
    seats: Iterable[int] | None = None,
    *,
    rollouts: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> tuple[Verdict, ...]:
    """The verdicts on these seats' decisions, or on everyone's, in the order of play."""
    return _review({1: deal}, seats, rollouts, progress, stop)[1]


def review_match(
    match: Match,
    seats: Iterable[int] | None = None,
    *,
    rollouts: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> dict[int, tuple[Verdict, ...]]:
    """The verdicts of each finished deal, by its number from 1."""
    finished = {number: deal for number, deal in enumerate(match.deals, 1) if deal.is_over}
    return _review(finished, seats, rollouts, progress, stop)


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


def _review(
    deals: Mapping[int, Deal],
    seats: Iterable[int] | None,
    rollouts: int | None,
    progress: Progress | None,
    stop: Event | None,
) -> dict[int, tuple[Verdict, ...]]:
    seats = None if seats is None else tuple(seats)
    work = [(number, index) for number, deal in deals.items() for index in decisions(deal, seats)]
    verdicts: dict[int, tuple[Verdict, ...]] = dict.fromkeys(deals, ())
    report = progress or (lambda done, total: None)
    report(0, len(work))
    for done, (number, index) in enumerate(work, 1):
        if stop is not None and stop.is_set():
            raise ReviewCancelled
        deal = deals[number]
        view = deal.before(index).view(deal.movers[index])
        verdicts[number] += (judge(view, deal.history[index], rollouts),)
        report(done, len(work))
    return verdicts
