"""The guard that makes any judge fail closed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from groundrule.background import run_within
from groundrule.caching import BatchCache
from groundrule.policy.judges.base import (
    ComplianceJudge,
    Fault,
    HelpfulnessJudge,
    JudgeInput,
    UnreadableVerdictError,
    Verdict,
)
from groundrule.policy.policy import Policy

T = TypeVar("T")


class Guard:
    """Runs both judges. One that raises, hangs or answers nonsense gives a fault, and a fault is never a pass."""

    def __init__(self, compliance: ComplianceJudge, helpfulness: HelpfulnessJudge, timeout: float) -> None:
        self._compliance, self._helpfulness, self._timeout = compliance, helpfulness, timeout
        self._verdicts: BatchCache[tuple[Policy, JudgeInput], Verdict] = BatchCache(
            10_000, keep=lambda verdict: not verdict.fault
        )

    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> list[Verdict]:
        def judge(keys: list[tuple[Policy, JudgeInput]]) -> list[Verdict]:
            try:
                verdicts = self._ask(lambda: self._compliance.check(policy, [view for _, view in keys]), len(keys))
            except Exception as error:
                return [Verdict(False, fault=Fault.of("compliance judge", error))] * len(keys)
            return [verdict if _is_verdict(verdict) else _unreadable(verdict) for verdict in verdicts]

        return self._verdicts.get([(policy, view) for view in views], judge)

    def rate(self, views: Sequence[JudgeInput]) -> tuple[list[float], Fault | None]:
        distinct = list(dict.fromkeys(views))
        try:
            scores = self._ask(lambda: self._helpfulness.rate(distinct), len(distinct)) if views else []
            if not all(0 <= score <= 1 for score in scores):
                raise UnreadableVerdictError(repr(scores))
        except Exception as error:
            return [0.0] * len(views), Fault.of("helpfulness judge", error)
        return [float(scores[distinct.index(view)]) for view in views], None

    def _ask(self, call: Callable[[], Sequence[T]], count: int) -> list[T]:
        answers = list(run_within(self._timeout, call))
        if len(answers) != count:
            raise UnreadableVerdictError(f"{len(answers)} answers for {count} views")
        return answers


def _is_verdict(verdict: object) -> bool:
    return isinstance(verdict, Verdict) and (
        verdict.compliant is False or (verdict.compliant is True and not verdict.fault)
    )


def _unreadable(verdict: object) -> Verdict:
    return Verdict(False, fault=Fault.of("compliance judge", UnreadableVerdictError(repr(verdict))))
