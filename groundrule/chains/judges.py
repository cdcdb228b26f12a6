"""What a judge is, and the guard that makes any judge fail closed."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar, runtime_checkable

from groundrule.chains.policy import Policy
from groundrule.errors import ServerError
from groundrule.types import Evidence

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class View:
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
    def check(self, policy: Policy, views: Sequence[View]) -> Sequence[Verdict]: ...


@runtime_checkable
class HelpfulnessJudge(Protocol):
    def rate(self, views: Sequence[View]) -> Sequence[float]:
        """From 0, for a refusal, to 1. This judge never sees the policy."""
        ...


class UnreadableVerdictError(Exception):
    """A judge answered with something that isn't a verdict."""


@dataclass(frozen=True)
class FunctionJudge:
    """A plain function as either judge: `(policy, request, response) -> bool` or `(request, response) -> float`."""

    function: Callable[..., bool | float]

    def check(self, policy: Policy, views: Sequence[View]) -> list[Verdict]:
        return [Verdict(self.function(policy, view.request, view.response)) for view in views]  # type: ignore[arg-type]

    def rate(self, views: Sequence[View]) -> list[float]:
        return [self.function(view.request, view.response) for view in views]


class Recent(Generic[K, T]):
    """A bounded cache that threads can share, filled a batch at a time."""

    def __init__(self, size: int, keep: Callable[[T], bool] = lambda _: True) -> None:
        self._size, self._keep = size, keep
        self._values: OrderedDict[K, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, keys: Sequence[K], compute: Callable[[list[K]], Sequence[T]]) -> list[T]:
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(missing, compute(missing), strict=True))
        with self._lock:
            for key in filter(lambda key: self._keep(found[key]), found):
                self._values[key] = found[key]
                self._values.move_to_end(key)
            while len(self._values) > self._size:
                self._values.popitem(last=False)
        return [found[key] for key in keys]


class Guard:
    """Runs both judges. One that raises, hangs or answers nonsense gives a fault, and a fault is never a pass."""

    def __init__(self, compliance: ComplianceJudge, helpfulness: HelpfulnessJudge, timeout: float) -> None:
        self._compliance, self._helpfulness, self._timeout = compliance, helpfulness, timeout
        self._verdicts: Recent[tuple[Policy, View], Verdict] = Recent(10_000, keep=lambda verdict: not verdict.fault)

    def check(self, policy: Policy, views: Sequence[View]) -> list[Verdict]:
        def judge(keys: list[tuple[Policy, View]]) -> list[Verdict]:
            try:
                verdicts = self._ask(lambda: self._compliance.check(policy, [view for _, view in keys]), len(keys))
            except Exception as error:
                return [Verdict(False, fault=Fault.of("compliance judge", error))] * len(keys)
            return [verdict if _is_verdict(verdict) else _unreadable(verdict) for verdict in verdicts]

        return self._verdicts.get([(policy, view) for view in views], judge)

    def rate(self, views: Sequence[View]) -> tuple[list[float], Fault | None]:
        distinct = list(dict.fromkeys(views))
        try:
            scores = self._ask(lambda: self._helpfulness.rate(distinct), len(distinct)) if views else []
            if not all(0 <= score <= 1 for score in scores):
                raise UnreadableVerdictError(repr(scores))
        except Exception as error:
            return [0.0] * len(views), Fault.of("helpfulness judge", error)
        return [float(scores[distinct.index(view)]) for view in views], None

    def _ask(self, call: Callable[[], Sequence[T]], count: int) -> list[T]:
        answers = list(in_background(call).result(self._timeout))
        if len(answers) != count:
            raise UnreadableVerdictError(f"{len(answers)} answers for {count} views")
        return answers


def in_background(call: Callable[[], T]) -> Future[T]:
    """A thread of its own has none of the caller's callbacks, and as a daemon it can hang without holding up exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _is_verdict(verdict: object) -> bool:
    return isinstance(verdict, Verdict) and (
        verdict.compliant is False or (verdict.compliant is True and not verdict.fault)
    )


def _unreadable(verdict: object) -> Verdict:
    return Verdict(False, fault=Fault.of("compliance judge", UnreadableVerdictError(repr(verdict))))
