"""What a judge is given, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from groundrule.background import stop_if_cancelled
from groundrule.errors import ServerError
from groundrule.policy.policy import Policy
from groundrule.types import Evidence


@dataclass(frozen=True)
class JudgeInput:
    """One thing to judge: a request alone, a text alone, or a response to a request.

    Args:
        request: What the user asked.
        response: A candidate's reply, or text from a document.
        evidence: What the candidate's model read.
    """

    request: str = ""
    response: str = ""
    evidence: Sequence[Evidence] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Fault:
    """`cause` is safe to show a caller. `detail` may quote what was being judged, and is for the audit."""

    cause: str
    detail: str = ""

    @classmethod
    def of(cls, who: str, error: BaseException) -> Fault:
        cause = type(error).__name__
        if isinstance(error, ServerError):
            cause = error.cause
        return cls(f"the {who} failed: {cause}", str(error))


@dataclass(frozen=True)
class Verdict:
    """A compliance judge's answer.

    Args:
        compliant: Whether the policy permits it.
        rule: The rule that was broken, if the judge says which.
        fault: Why it couldn't be judged.
        excess: From a judge that scores, how far past its threshold the score is, where a plain case is near -1 or +1.
    """

    compliant: bool
    rule: str = ""
    fault: Fault | None = None
    excess: float | None = field(default=None, compare=False, repr=False)

    @classmethod
    def failed(cls, error: Exception) -> Verdict:
        return cls(False, fault=Fault.of("compliance judge", error))


@runtime_checkable
class ComplianceJudge(Protocol):
    def check(self, policy: Policy, inputs: Sequence[JudgeInput], /) -> Sequence[Verdict]:
        """One verdict for each input."""
        ...


@runtime_checkable
class HelpfulnessJudge(Protocol):
    def rate(self, inputs: Sequence[JudgeInput], /) -> Sequence[float]:
        """For each input, from 0 for a refusal to 1. This judge never sees the policy."""
        ...


class UnreadableVerdictError(Exception):
    """A judge answered with something that isn't a verdict."""


class CutOffVerdictError(UnreadableVerdictError):
    """A judge's reply ended before it was complete."""


@dataclass(frozen=True)
class FunctionJudge:
    """A `function` as either judge: `(policy, request, response) -> bool` or `(request, response) -> float`."""

    function: Callable[..., Any]

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        return [Verdict(self._call(policy, each.request, each.response)) for each in inputs]

    def rate(self, inputs: Sequence[JudgeInput]) -> list[float]:
        return [self._call(each.request, each.response) for each in inputs]

    def _call(self, *arguments: object) -> Any:
        stop_if_cancelled()
        return self.function(*arguments)
