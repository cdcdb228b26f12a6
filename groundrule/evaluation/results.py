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
        kind: A "plain" mean or a "median" has no interval. In a "balanced" mean, each case's
            first group counts alike.
    """

    key: str
    label: str
    meaning: str
    kind: Literal["share", "mean", "balanced", "plain", "median"] = "share"

    def estimate(self, values: Sequence[float]) -> Estimate:
        """One method's scores as a single figure, with an interval if this kind has one."""
        if self.kind == "share":
            return intervals.share(values)
        if self.kind in ("mean", "balanced"):
            return intervals.mean(values)
        if self.kind == "median":
            value = statistics.median(values)
        else:
            value = statistics.fmean(values)
        return Estimate(value, value, value, len(values))

    def show(self, estimate: Estimate) -> str:
        """An estimate as a table's cell."""
        if self.kind == "share":
            return f"{estimate.mean:.1%} ({100 * estimate.low:.1f}–{100 * estimate.high:.1f})"
        if self.kind in ("mean", "balanced"):
            return f"{estimate.mean:.2f} ({estimate.low:.2f}–{estimate.high:.2f})"
        if self.kind == "plain":
            return f"{estimate.mean:.1f}"
        return f"{estimate.mean:.2f}"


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
        """A summary of each group of cases, by the group's name."""
        names: set[str] = set()
        for case in self.cases:
            names.update(case.groups)
        summaries = {}
        for name in sorted(names):
            summaries[name] = self._summarise(_in_group(self.cases, name))
        return summaries

    @cached_property
    def differences(self) -> dict[str, dict[str, Estimate]]:
        """Each method less its baseline, by pair and headline measure."""
        differences = {}
        for method, baseline in self.pairs:
            estimates = {}
            for measure in self.measures:
                if measure.key not in self.headline:
                    continue
                values = _values(self.cases, method, measure)
                if values:
                    baseline_values = _values(self.cases, baseline, measure)
                    estimates[measure.key] = intervals.difference(values, baseline_values)
            differences[f"{method} − {baseline}"] = estimates
        return differences

    @cached_property
    def outcomes(self) -> dict[str, dict[str, dict[str, int]]]:
        """Counts by kind of question, method and outcome. The last, "all kinds", is the total."""
        judged = []
        for case in self.cases:
            if all(reply.outcome for reply in case.replies.values()):
                judged.append(case)
        if not judged:
            return {}
        counts = {}
        for kind in self.groups:
            counts[kind] = _count_outcomes(_in_group(judged, kind))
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
        measures = self._measures_in(summary)
        rows = [_header("Method", measures)]
        for method, estimates in summary.items():
            row = [method]
            for measure in measures:
                if measure.key in estimates:
                    row.append(measure.show(estimates[measure.key]))
                else:
                    row.append("")
            rows.append(row)
        return rows

    def _repr_html_(self) -> str:
        return display.table(self.table(self.summary), self.title)

    def differences_table(self) -> list[list[str]]:
        """`differences` as rows of text, the header first. With nothing to compare, it is empty."""
        rows = []
        for pair, estimates in self.differences.items():
            if not estimates:
                continue
            row = [pair]
            for estimate in estimates.values():
                row.append(f"{estimate.mean:+.3f} ({estimate.low:+.3f} to {estimate.high:+.3f})")
            rows.append(row)
        if not rows:
            return []
        header = _header("Paired difference", self._measures_in(self.differences))
        return [header, *rows]

    def _measures_in(self, summary: Mapping[str, Mapping[str, Estimate]]) -> list[Measure]:
        keys: set[str] = set()
        for estimates in summary.values():
            keys.update(estimates)
        return [measure for measure in self.measures if measure.key in keys]

    def _summarise(self, cases: Sequence[Case]) -> dict[str, dict[str, Estimate]]:
        summary = {}
        for method in cases[0].replies:
            estimates = {}
            for measure in self.measures:
                values = _values(cases, method, measure)
                if values:
                    estimates[measure.key] = measure.estimate(values)
            summary[method] = estimates
        return summary


def _header(first: str, measures: Sequence[Measure]) -> list[str]:
    return [first] + [measure.label for measure in measures]


def _in_group(cases: Sequence[Case], group: str) -> list[Case]:
    return [case for case in cases if group in case.groups]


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
    scored = []
    values = []
    for case in cases:
        scores = case.replies[method].scores
        if measure.key in scores:
            scored.append(case)
            values.append(float(scores[measure.key]))
    if measure.kind != "balanced":
        return values
    sizes = Counter(case.groups[0] for case in scored)
    weighted = []
    for case, value in zip(scored, values, strict=True):
        weight = len(scored) / len(sizes) / sizes[case.groups[0]]
        weighted.append(weight * value)
    return weighted
