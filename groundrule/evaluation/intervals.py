"""Means with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_RESAMPLES = 2000
_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    n: int


def mean(values: Sequence[float]) -> Estimate:
    """A bootstrap interval."""
    data = np.asarray(values, float)
    generator = np.random.default_rng(0)
    low, high = np.percentile([generator.choice(data, len(data)).mean() for _ in range(_RESAMPLES)], [2.5, 97.5])
    return Estimate(float(data.mean()), float(low), float(high), len(data))


def share(values: Sequence[float]) -> Estimate:
    """Wilson's interval, which unlike the bootstrap's isn't empty when nothing, or everything, was seen."""
    n, p = len(values), float(np.mean(values))
    centre, spread = p + _Z**2 / (2 * n), _Z * (p * (1 - p) / n + _Z**2 / (4 * n * n)) ** 0.5
    low, high = ((centre + side * spread) / (1 + _Z**2 / n) for side in (-1, 1))
    return Estimate(p, max(low, 0), min(high, 1), n)


def difference(values: Sequence[float], baseline: Sequence[float]) -> Estimate:
    """Paired: both lists are for the same questions, in the same order."""
    return mean([value - base for value, base in zip(values, baseline, strict=True)])
