"""The geometry of the score chart, in percentages of its plot from the top left."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

MOST_SCORE_LINES = 6
MOST_DEAL_LABELS = 8
LABEL_HEIGHT = 12


class Line(NamedTuple):
    """`label_at` is the height of its end, moved where it would meet another's label."""

    points: list[tuple[float, float]]
    label_at: float


class Chart(NamedTuple):
    """`scores` and `deals` are the axes' labels, each with its place."""

    lines: list[Line]
    scores: list[tuple[int, float]]
    deals: list[tuple[int, float]]
    target_at: float | None


def score_chart(totals: Sequence[Sequence[int]], target: int) -> Chart:
    """`totals` are the scores after each deal. A far-off target is left out, not the detail."""
    by_seat = [(0, *scores) for scores in zip(*totals, strict=True)]
    low, high = min(map(min, by_seat)), max(map(max, by_seat))
    shows_target = target - high <= 2 * max(high - low, 15)
    high = max(high, target if shows_target else 1)

    def across(deal: int) -> float:
        return round(100 * deal / len(totals), 2)

    def down(score: int) -> float:
        return round(100 * (high - score) / (high - low), 2)

    labels = _spread([down(scores[-1]) for scores in by_seat])
    lines = [
        Line([(across(deal), down(score)) for deal, score in enumerate(scores)], label)
        for scores, label in zip(by_seat, labels, strict=True)
    ]
    return Chart(
        lines,
        [(score, down(score)) for score in _round_numbers(low, high, MOST_SCORE_LINES)],
        [(deal, across(deal)) for deal in _round_numbers(1, len(totals), MOST_DEAL_LABELS)],
        down(target) if shows_target else None,
    )


def _round_numbers(low: int, high: int, most: int) -> range:
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < most)
    return range(math.ceil(low / step) * step, high + 1, step)


def _spread(heights: list[float]) -> list[float]:
    order = sorted(range(len(heights)), key=heights.__getitem__)
    spread = list(heights)
    for above, below in itertools.pairwise(order):
        spread[below] = max(spread[below], spread[above] + LABEL_HEIGHT)
    for place, seat in enumerate(reversed(order)):
        spread[seat] = round(min(spread[seat], 100 - place * LABEL_HEIGHT), 2)
    return spread
