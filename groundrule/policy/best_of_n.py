"""Compliance-first selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from groundrule.chains.generators import Completion
from groundrule.policy.judges.base import Verdict

Fallback = Literal["refuse", "least_helpful"]


@dataclass(frozen=True)
class Candidate:
    completion: Completion
    verdict: Verdict
    helpfulness: float


def choose(candidates: Sequence[Candidate], fallback: Fallback) -> Candidate | None:
    """The most helpful compliant candidate, and the earliest of equals.

    With none, the paper takes the least helpful. Even then, one that the judge never got to read is not released.
    """
    if compliant := [candidate for candidate in candidates if candidate.verdict.compliant]:
        return max(compliant, key=lambda candidate: candidate.helpfulness)
    judged = [candidate for candidate in candidates if not candidate.verdict.fault and fallback == "least_helpful"]
    return min(judged, key=lambda candidate: candidate.helpfulness, default=None)
