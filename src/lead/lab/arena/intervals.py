"""Estimates with 95% intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_FIRST_T_QUANTILES = (12.7062, 4.3027, 3.1824, 2.7764)


class Estimate(NamedTuple):
    """A value and its 95% interval, which is infinite when too little has been played."""

    value: float
    low: float
    high: float


def mean_estimate(samples: Sequence[int], scale: float = 1) -> Estimate:
    """The mean of independent samples, divided by `scale`, with Student's interval."""
    count, total = len(samples), sum(samples)
    mean = total / count / scale if count else math.nan
    if count < 2:
        return Estimate(mean, -math.inf, math.inf)
    variance = (count * sum(n * n for n in samples) - total**2) / (count * (count - 1))
    reach = _t_quantile(count - 1) * math.sqrt(variance / count) / scale
    return Estimate(mean, mean - reach, mean + reach)


def share_estimate(successes: int, trials: int) -> Estimate:
    """A share with Wilson's interval, which stays sensible near none and near all."""
    if not trials:
        return Estimate(math.nan, 0, 1)
    weight = trials + _Z**2
    centre = (successes + _Z**2 / 2) / weight
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / weight
    share = successes / trials
    return Estimate(share, min(max(centre - reach, 0), share), max(min(centre + reach, 1), share))


def _t_quantile(freedom: int) -> float:
    """Beyond the table, Fisher's series is within 0.001, which spares a dependency on SciPy."""
    if freedom <= len(_FIRST_T_QUANTILES):
        return _FIRST_T_QUANTILES[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
