"""Timing contenders side by side. Each race returns the rows of a table."""

import random
import time
from collections import defaultdict

import numpy as np

from groundrule import terminal

FEWEST_FOR_INTERVAL = 5


def run(contenders: dict, warm_up, cases) -> tuple[dict, dict]:
    """Each one's seconds and results. They take turns on each case, in a shuffled order, so that luck falls alike."""
    seconds, results, shuffle = defaultdict(list), defaultdict(list), random.Random(0)
    for contender in contenders.values():
        contender(warm_up)
    for case in terminal.progress(cases, "Timing"):
        for name in shuffle.sample(list(contenders), len(contenders)):
            started = time.perf_counter()
            results[name].append(contenders[name](case))
            seconds[name].append(time.perf_counter() - started)
    return seconds, results


def ratio(slow, fast, slow_work=None, fast_work=None) -> str:
    """Of two totals over the same cases, each divided by its work if that differs, with an interval if enough."""
    picks = np.vstack([np.arange(len(slow)), np.random.default_rng(0).integers(len(slow), size=(2000, len(slow)))])
    totals = [1 if each is None else np.array(each)[picks].sum(1) for each in (slow, slow_work, fast, fast_work)]
    ratios = totals[0] / totals[1] / totals[2] * totals[3]
    low, high = np.percentile(ratios[1:], [2.5, 97.5])
    if len(slow) < FEWEST_FOR_INTERVAL:
        return f"{ratios[0]:.2f}"
    return f"{ratios[0]:.2f} ({low:.2f}–{high:.2f})"
