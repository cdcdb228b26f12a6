"""The record of what a policy did to one call."""

from dataclasses import dataclass, field

from groundrule.display import table
from groundrule.policy.best_of_n import Candidate
from groundrule.policy.judges.base import Fault, Verdict
from groundrule.types import Evidence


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
    """

    screening: Screening = field(default_factory=Screening)
    candidates: list[Candidate] = field(default_factory=list)
    chosen: Candidate | None = None
    reason: str = "no part of the request could be answered"
    faults: list[Fault] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    def _repr_html_(self) -> str:
        rows = [["", "Text", "Why"]]
        for request, verdict in self.screening.declined:
            rows.append(["Declined", request, verdict.rule])
        for sentence, verdict in self.screening.withheld:
            rows.append(["Withheld", sentence.text, verdict.rule])
        for candidate in self.candidates:
            why = candidate.verdict.rule or f"helpfulness {candidate.helpfulness:.1f}"
            rows.append([self._fate(candidate), candidate.completion.said, why])
        return table(rows, self.reason)

    def _fate(self, candidate: Candidate) -> str:
        if candidate is self.chosen:
            return "Chosen"
        if candidate.verdict.compliant:
            return "Passed over"
        return "Rejected"
