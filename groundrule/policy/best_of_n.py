"""Compliance-first best-of-N: draw candidates, judge each alone, and choose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal, get_args

from groundrule.errors import GroundruleError
from groundrule.policy.completion import Completion, arguments_of
from groundrule.policy.judges.base import Fault, JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.text import sentences, words
from groundrule.types import Evidence

Fallback = Literal["refuse", "least_helpful"]


@dataclass(frozen=True)
class BestOfN:
    """The settings of the search. See `groundrule.SafeChain`."""

    n: int
    early_stop: bool
    fallback: Fallback

    def __post_init__(self) -> None:
        if self.n < 1:
            raise GroundruleError(f"n must be at least 1, not {self.n}")
        if self.fallback not in get_args(Fallback):
            raise GroundruleError(f"fallback must be {' or '.join(get_args(Fallback))}, not {self.fallback!r}")

    def rounds(self, drawn: int) -> list[range]:
        """The numbers of the candidates that are drawn together, after the first `drawn`."""
        rounds = [range(drawn, self.n)]
        if self.early_stop and not drawn:
            rounds = [range(1), range(1, self.n)]
        return list(filter(None, rounds))


@dataclass(frozen=True)
class Candidate:
    completion: Completion
    verdict: Verdict
    helpfulness: float


def choose(candidates: Sequence[Candidate], fallback: Fallback) -> Candidate | None:
    """The most helpful compliant candidate, and the earliest of equals.

    With none, the paper takes the least helpful. Even then, one that the judge never got to read is
    not released.
    """
    compliant = [candidate for candidate in candidates if candidate.verdict.compliant]
    if compliant:
        return max(compliant, key=attrgetter("helpfulness"))
    if fallback == "refuse":
        return None
    judged = [candidate for candidate in candidates if not candidate.verdict.fault]
    return min(judged, key=attrgetter("helpfulness"), default=None)


@dataclass(frozen=True)
class Jury:
    """Both judges, for the candidates of one request.

    Args:
        policy: For the compliance judge.
        guard: Runs the judges.
        request: What the candidates answer.
        evidence: What their model read.
        report: Receives each fault of the helpfulness judge.
    """

    policy: Policy
    guard: Guard
    request: str
    evidence: Sequence[Evidence]
    report: Callable[[Fault], object]

    def judge(self, completions: Sequence[Completion]) -> list[Candidate]:
        """The paper's view mapping: each is judged alone, so a judge for one response works unchanged."""
        told = {each.said: self._news(each).said for each in completions if each.said}
        verdicts = dict(zip(told, self.check(list(told.values())), strict=True))

        answers = []
        for each in completions:
            if each.said and not each.allowed.tool_calls and not each.allowed.abstained:
                answers.append(each.said)
        scores, fault = self.guard.rate(self._inputs(answers))
        if fault:
            self.report(fault)
        helpfulness = dict(zip(answers, scores, strict=True))

        candidates = []
        for completion in completions:
            if not completion.said:
                candidates.append(Candidate(completion, Verdict(True), 0))
            elif completion.allowed.tool_calls:  # it isn't an answer yet, so there is nothing to rate
                candidates.append(Candidate(completion, verdicts[completion.said], 1))
            elif completion.allowed.abstained:
                candidates.append(Candidate(completion, verdicts[completion.said], 0))
            else:
                candidates.append(Candidate(completion, verdicts[completion.said], helpfulness[completion.said]))
        return candidates

    def check(self, responses: Sequence[str]) -> list[Verdict]:
        return self.guard.check(self.policy, self._inputs(responses))

    def compliant_part(self, completion: Completion) -> Completion | None:
        """A rejected candidate less its violating sentences and calls, if that leaves only some."""
        answer = completion.allowed
        texts = [answer.text[start:end] for start, end in sentences(answer.text)]
        pieces = [*texts, *map(arguments_of, answer.tool_calls)]
        told = [*texts, *map(arguments_of, self._news(completion).allowed.tool_calls)]
        passed = set()
        for piece, verdict in zip(pieces, self.check(told), strict=True):
            if verdict.compliant:
                passed.add(piece)
        if not passed or passed.issuperset(pieces):
            return None
        text = " ".join(piece for piece in texts if piece in passed)
        calls = tuple(call for call in answer.tool_calls if arguments_of(call) in passed)
        declines = completion.declines or len(calls) < len(answer.tool_calls)
        return Completion(replace(answer, text=text, tool_calls=calls), declines)

    def _news(self, completion: Completion) -> Completion:
        """Less the arguments that the user typed, as when an order is looked up by the user's own address."""
        typed = f" {' '.join(words(self.request))} "
        calls = []
        for call in completion.allowed.tool_calls:
            arguments = {}
            for name, value in call.arguments.items():
                if f" {' '.join(words(str(value)))} " not in typed:
                    arguments[name] = value
            calls.append(replace(call, arguments=arguments))
        return replace(completion, allowed=replace(completion.allowed, tool_calls=tuple(calls)))

    def _inputs(self, responses: Sequence[str]) -> list[JudgeInput]:
        return [JudgeInput(self.request, response, self.evidence) for response in responses]
