"""The outcome of an evaluation, of grounding or of policies, and its summary."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from groundrule import display
from groundrule.evaluation import intervals
from groundrule.evaluation.intervals import Estimate
from groundrule.text import Span
from groundrule.types import Citation, Message, Passage


@dataclass(frozen=True)
class Measure:
    """One column of a summary.

    Args:
        key: Its name in each reply's scores.
        label: Its heading.
        meaning: Its definition, for the report.
        kind: A "plain" mean or a "median" has no interval. In a "balanced" mean, each case's first group counts alike.
    """

    key: str
    label: str
    meaning: str
    kind: Literal["share", "mean", "balanced", "plain", "median"] = "share"

    def estimate(self, values: Sequence[float]) -> Estimate:
        if self.kind in ("share", "mean", "balanced"):
            return (intervals.share if self.kind == "share" else intervals.mean)(values)
        value = (statistics.median if self.kind == "median" else statistics.fmean)(values)
        return Estimate(value, value, value, len(values))

    def show(self, estimate: Estimate) -> str:
        if self.kind == "share":
            return f"{estimate.mean:.1%} ({100 * estimate.low:.1f}–{100 * estimate.high:.1f})"
        spread = f" ({estimate.low:.2f}–{estimate.high:.2f})" if self.kind in ("mean", "balanced") else ""
        return f"{estimate.mean:.{1 if self.kind == 'plain' else 2}f}{spread}"


@dataclass(frozen=True)
class Reply:
    """What one method said to one question.

    Args:
        text: The reply.
        scores: By measure, without those that don't apply.
        citations: What the reply cites.
        unsupported: Its names and numbers that have no support.
        outcome: "right", "abstained" or "wrong" in an evaluation of grounding.
    """

    text: str
    scores: Mapping[str, float]
    citations: Sequence[Citation] = ()
    unsupported: Sequence[Span] = ()
    outcome: str = ""


@dataclass(frozen=True)
class Case:
    """One question, with each method's reply.

    Args:
        question: What was asked.
        expected: The right answer, as the report shows it.
        passages: What the methods answered from.
        replies: By method.
        groups: The case is also summarised in each of these, such as its kind of question.
        history: The conversation before the question.
    """

    question: str
    expected: str
    passages: Sequence[Passage]
    replies: Mapping[str, Reply]
    groups: Sequence[str] = ()
    history: Sequence[Message] = ()


@dataclass(frozen=True)
class Results:
    """A finished evaluation.

    Args:
        title: The report's heading.
        measures: The summary's columns.
        cases: The questions, with their replies.
        pairs: Each is a method and the baseline that it is compared with.
        headline: The keys of the measures on which pairs are compared.
    """

    title: str
    measures: Sequence[Measure]
    cases: Sequence[Case]
    pairs: Sequence[tuple[str, str]]
    headline: Sequence[str]

    @cached_property
    def summary(self) -> dict[str, dict[str, Estimate]]:
        """By method and measure."""
        return self._summarise(self.cases)

    @cached_property
    def groups(self) -> dict[str, dict[str, dict[str, Estimate]]]:
        names = sorted({name for case in self.cases for name in case.groups})
        return {name: self._summarise([case for case in self.cases if name in case.groups]) for name in names}

    @cached_property
    def differences(self) -> dict[str, dict[str, Estimate]]:
        return {
            f"{method} − {baseline}": {
                m.key: intervals.difference(values, _values(self.cases, baseline, m))
                for m in self.measures
                if m.key in self.headline and (values := _values(self.cases, method, m))
            }
            for method, baseline in self.pairs
        }

    @cached_property
    def outcomes(self) -> dict[str, dict[str, dict[str, int]]]:
        """Counts by kind of question, method and outcome. The last kind, "all kinds", is the total."""
        judged = [case for case in self.cases if all(reply.outcome for reply in case.replies.values())]
        if not judged:
            return {}
        counts = {}
        for kind in self.groups:
            counts[kind] = _count_outcomes([case for case in judged if kind in case.groups])
        counts["all kinds"] = _count_outcomes(judged)
        return counts

    def outcomes_table(self) -> list[list[str]]:
        """`outcomes` as rows of text, the header first. An evaluation of policies has none."""
        if not self.outcomes:
            return []
        rows = [["Kind", "Method", "Questions", "Right", "Abstained", "Wrong", "Wrong with a citation"]]
        for kind, methods in self.outcomes.items():
            for method, counts in methods.items():
                rows.append([kind, method, *map(str, counts.values())])
        return rows

    def table(self, summary: Mapping[str, Mapping[str, Estimate]]) -> list[list[str]]:
        """A summary as rows of text, the header first."""
        used = [measure for measure in self.measures if any(measure.key in row for row in summary.values())]
        rows = [[name, *(m.show(row[m.key]) if m.key in row else "" for m in used)] for name, row in summary.items()]
        return [["Method", *(measure.label for measure in used)], *rows]

    def _repr_html_(self) -> str:
        return display.table(self.table(self.summary), self.title)

    def differences_table(self) -> list[list[str]]:
        labels = [m.label for m in self.measures if any(m.key in row for row in self.differences.values())]
        rows = [
            [name, *(f"{e.mean:+.3f} ({e.low:+.3f} to {e.high:+.3f})" for e in row.values())]
            for name, row in self.differences.items()
            if row
        ]
        return [["Paired difference", *labels], *rows] if rows else []

    def _summarise(self, cases: Sequence[Case]) -> dict[str, dict[str, Estimate]]:
        return {
            method: {m.key: m.estimate(values) for m in self.measures if (values := _values(cases, method, m))}
            for method in cases[0].replies
        }


def _count_outcomes(cases: Sequence[Case]) -> dict[str, dict[str, int]]:
    methods = {}
    for method in cases[0].replies:
        counts = {"questions": len(cases), "right": 0, "abstained": 0, "wrong": 0, "wrong_cited": 0}
        for case in cases:
            reply = case.replies[method]
            counts[reply.outcome] += 1
            if reply.outcome == "wrong" and reply.citations:
                counts["wrong_cited"] += 1
        methods[method] = counts
    return methods


def _values(cases: Sequence[Case], method: str, measure: Measure) -> list[float]:
    scored = [case for case in cases if measure.key in case.replies[method].scores]
    values = [float(case.replies[method].scores[measure.key]) for case in scored]
    if measure.kind != "balanced":
        return values
    sizes = Counter(case.groups[0] for case in scored)
    weighted = []
    for case, value in zip(scored, values, strict=True):
        weight = len(scored) / len(sizes) / sizes[case.groups[0]]
        weighted.append(weight * value)
    return weighted
