"""The record of what a policy did to one call."""

import textwrap
from dataclasses import dataclass, field

from groundrule.display import table
from groundrule.policy.best_of_n import Candidate
from groundrule.policy.judges.base import Fault, Verdict
from groundrule.policy.rules import Rule
from groundrule.types import Evidence

_LONGEST_SHOWN = 160


@dataclass
class Screening:
    """What was kept from the model, each with its verdict: `declined` requests and `withheld` text."""

    declined: list[tuple[str, Verdict]] = field(default_factory=list)
    withheld: list[tuple[Evidence, Verdict]] = field(default_factory=list)


@dataclass
class Audit:
    """It holds withheld and rejected text, so it goes only to a sink that was asked for.

    Args:
        screening: What was kept from the model.
        candidates: Every reply that was judged.
        chosen: The one that was released.
        reason: Why it was.
        faults: What went wrong with a judge or the generator.
        seconds: The time spent on screening, generation and judging.
        notices: The notices that were added.
    """

    screening: Screening = field(default_factory=Screening)
    candidates: list[Candidate] = field(default_factory=list)
    chosen: Candidate | None = None
    reason: str = "no part of the request could be answered"
    faults: list[Fault] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    notices: list[Rule] = field(default_factory=list)

    @property
    def broken_rules(self) -> list[str]:
        """The rules for which a request was declined or a candidate rejected, where the judge named them."""
        verdicts = [verdict for _, verdict in self.screening.declined]
        verdicts += [candidate.verdict for candidate in self.candidates]
        return [verdict.rule for verdict in verdicts if verdict.rule]

    def __str__(self) -> str:
        """A few lines for an operator."""
        lines = []
        for fate, text, why in self.rows():
            lines.append(f"{fate}: {textwrap.shorten(text, _LONGEST_SHOWN)}")
            if why:
                lines.append(f"    {why}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return table([["", "Text", "Why"], *self.rows()], self.reason)

    def rows(self) -> list[list[str]]:
        """For each text that was judged or added: what became of it, the text, and why."""
        rows = []
        for request, verdict in self.screening.declined:
            rows.append(["Declined", request, _objection(verdict)])
        for sentence, verdict in self.screening.withheld:
            rows.append(["Withheld", sentence.text, _objection(verdict)])
        for candidate in self.candidates:
            why = _objection(candidate.verdict)
            if candidate.verdict.compliant:
                why = f"helpfulness {candidate.helpfulness:.1f}"
            rows.append([self._fate(candidate), candidate.completion.said, why])
        for notice in self.notices:
            rows.append(["Added", notice.reply, f"when {notice.subject}" if notice.subject else "always"])
        return rows

    def _fate(self, candidate: Candidate) -> str:
        if candidate is self.chosen:
            return "Chosen"
        if candidate.verdict.compliant:
            return "Passed over"
        return "Rejected"


def _objection(verdict: Verdict) -> str:
    if verdict.fault:
        return verdict.fault.cause
    if verdict.rule:
        return f"rule: {verdict.rule}"
    return ""
