"""Means with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_RESAMPLES = 2000
_PERCENTILES = (2.5, 97.5)
_Z = 1.96  # the normal distribution's 97.5th percentile


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval.

    Args:
        mean: The figure.
        low: The interval's lower end.
        high: Its upper end.
        n: How many values the figure comes from.
    """

    mean: float
    low: float
    high: float
    n: int


def mean(values: Sequence[float]) -> Estimate:
    """A bootstrap interval."""
    data = np.asarray(values, float)
    generator = np.random.default_rng(0)
    means = []
    for _ in range(_RESAMPLES):
        resample = generator.choice(data, len(data))
        means.append(resample.mean())
    low, high = np.percentile(means, _PERCENTILES)
    return Estimate(float(data.mean()), float(low), float(high), len(data))


def share(values: Sequence[float]) -> Estimate:
    """Wilson's interval, which unlike the bootstrap's isn't empty at a share of 0 or 1."""
    n = len(values)
    p = float(np.mean(values))
    centre = p + _Z**2 / (2 * n)
    spread = _Z * (p * (1 - p) / n + _Z**2 / (4 * n * n)) ** 0.5
    scale = 1 + _Z**2 / n
    low = (centre - spread) / scale
    high = (centre + spread) / scale
    return Estimate(p, max(low, 0), min(high, 1), n)


def difference(values: Sequence[float], baseline: Sequence[float]) -> Estimate:
    """Paired: both lists are for the same questions, in the same order."""
    return mean([value - base for value, base in zip(values, baseline, strict=True)])
