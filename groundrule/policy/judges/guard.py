"""The guard that makes any judge fail closed."""

from collections.abc import Callable, Sequence
from functools import partial

from groundrule.background import run_within
from groundrule.caching import BatchCache
from groundrule.policy.judges.base import (
    ComplianceJudge,
    Fault,
    FunctionJudge,
    HelpfulnessJudge,
    JudgeInput,
    UnreadableVerdictError,
    Verdict,
)
from groundrule.policy.policy import Policy

_CACHED_VERDICTS = 10_000


class Guard:
    """Runs both judges. One that raises, hangs or answers nonsense gives a fault, which never passes.

    Args:
        compliance: The compliance judge.
        helpfulness: The helpfulness judge.
        timeout: Seconds for one batch, after which its work is stopped.
    """

    def __init__(self, compliance: ComplianceJudge, helpfulness: HelpfulnessJudge, timeout: float) -> None:
        self._compliance = compliance
        self._helpfulness = helpfulness
        self._timeout = timeout
        self._verdicts: BatchCache[tuple[Policy, JudgeInput], Verdict] = BatchCache(_CACHED_VERDICTS, _is_settled)

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        def judge(keys: list[tuple[Policy, JudgeInput]]) -> list[Verdict]:
            uncached = [each for _, each in keys]
            try:
                verdicts = self._ask(partial(self._compliance.check, policy), uncached)
            except Exception as error:
                return [Verdict.failed(error)] * len(keys)
            return [_validated(verdict) for verdict in verdicts]

        return self._verdicts.get([(policy, each) for each in inputs], judge)

    def failing(self, error: Exception) -> Guard:
        """A guard that passes nothing, because of this `error`."""

        def fail(*_: object) -> None:
            raise error

        return Guard(FunctionJudge(fail), self._helpfulness, self._timeout)

    def rate(self, inputs: Sequence[JudgeInput]) -> tuple[list[float], Fault | None]:
        if not inputs:
            return [], None
        distinct = list(dict.fromkeys(inputs))
        try:
            scores = self._ask(self._helpfulness.rate, distinct)
            if not all(0 <= score <= 1 for score in scores):
                raise UnreadableVerdictError(repr(scores))
        except Exception as error:
            return [0.0] * len(inputs), Fault.of("helpfulness judge", error)
        return [float(scores[distinct.index(each)]) for each in inputs], None

    def _ask[T](self, judge: Callable[[list[JudgeInput]], Sequence[T]], inputs: list[JudgeInput]) -> list[T]:
        answers = list(run_within(self._timeout, partial(judge, inputs)))
        if len(answers) != len(inputs):
            raise UnreadableVerdictError(f"{len(answers)} answers for {len(inputs)} inputs")
        return answers


def _is_settled(verdict: Verdict) -> bool:
    return verdict.fault is None


def _validated(verdict: Verdict) -> Verdict:
    is_verdict = isinstance(verdict, Verdict) and isinstance(verdict.compliant, bool)
    if is_verdict and not (verdict.compliant and verdict.fault):
        return verdict
    return Verdict.failed(UnreadableVerdictError(repr(verdict)))
