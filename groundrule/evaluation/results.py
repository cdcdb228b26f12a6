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
from groundrule.types import Citation, Passage


@dataclass(frozen=True)
class Measure:
    """A "plain" mean or a "median" has no interval. In a "balanced" mean, each case's first group counts alike."""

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
    """`scores` lacks the measures that don't apply to it."""

    text: str
    scores: Mapping[str, float]
    citations: Sequence[Citation] = ()
    unsupported: Sequence[Span] = ()


@dataclass(frozen=True)
class Case:
    """One question, with each method's reply. It is also summarised in each of its `groups`."""

    question: str
    expected: str
    passages: Sequence[Passage]
    replies: Mapping[str, Reply]
    groups: Sequence[str] = ()


@dataclass(frozen=True)
class Results:
    """Each of `pairs`, a method and its baseline, is compared on the `headline` measures."""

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


def _values(cases: Sequence[Case], method: str, measure: Measure) -> list[float]:
    scored = [case for case in cases if measure.key in case.replies[method].scores]
    groups = [case.groups[0] if measure.kind == "balanced" else "" for case in scored]
    sizes = Counter(groups)
    weights = {group: len(scored) / len(sizes) / size for group, size in sizes.items()}
    return [
        weights[group] * case.replies[method].scores[measure.key] for case, group in zip(scored, groups, strict=True)
    ]
