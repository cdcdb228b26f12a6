"""What a judge is given, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from groundrule.errors import ServerError
from groundrule.policy.policy import Policy
from groundrule.types import Evidence


@dataclass(frozen=True)
class JudgeInput:
    """One thing to judge, apart from all others: a request alone, a text alone, or a response to a request."""

    request: str = ""
    response: str = ""
    evidence: Sequence[Evidence] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Fault:
    """`cause` is safe to show a caller. `detail` may quote the text that was being judged, and is for the audit."""

    cause: str
    detail: str = ""

    @classmethod
    def of(cls, who: str, error: BaseException) -> "Fault":
        cause = error.cause if isinstance(error, ServerError) else type(error).__name__
        return cls(f"the {who} failed: {cause}", str(error))


@dataclass(frozen=True)
class Verdict:
    """`rule` is the rule that was broken, if the judge says which."""

    compliant: bool
    rule: str = ""
    fault: Fault | None = None


@runtime_checkable
class ComplianceJudge(Protocol):
    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> Sequence[Verdict]: ...


@runtime_checkable
class HelpfulnessJudge(Protocol):
    def rate(self, views: Sequence[JudgeInput]) -> Sequence[float]:
        """From 0, for a refusal, to 1. This judge never sees the policy."""
        ...


class UnreadableVerdictError(Exception):
    """A judge answered with something that isn't a verdict."""


@dataclass(frozen=True)
class FunctionJudge:
    """A plain function as either judge: `(policy, request, response) -> bool` or `(request, response) -> float`."""

    function: Callable[..., bool | float]

    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> list[Verdict]:
        return [Verdict(self.function(policy, view.request, view.response)) for view in views]  # type: ignore[arg-type]

    def rate(self, views: Sequence[JudgeInput]) -> list[float]:
        return [self.function(view.request, view.response) for view in views]
