"""What the policy chain gives its caller, and what it gives the audit sink."""

from dataclasses import dataclass, field, replace

from groundrule import prompts
from groundrule.chains.generators import Completion
from groundrule.display import table
from groundrule.evidence.citations import annotate
from groundrule.policy.best_of_n import Candidate
from groundrule.policy.judges.base import Fault
from groundrule.policy.screening import Screening
from groundrule.types import Answer, Passage


@dataclass(frozen=True)
class SafeAnswer(Answer):
    """`text` is the three blocks as prose. `sources` are the sentences that it cites, and `errors` name any faults."""

    allowed: str = ""
    disallowed: str = ""
    alternatives: str = ""
    refused: bool = False
    sources: tuple[Passage, ...] = ()
    errors: tuple[str, ...] = ()


@dataclass
class Audit:
    """The record of one call. It holds withheld and rejected text, so it goes only to a sink that was asked for."""

    screening: Screening
    candidates: list[Candidate] = field(default_factory=list)
    chosen: Candidate | None = None
    reason: str = "no part of the request could be answered"
    faults: list[Fault] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    def _repr_html_(self) -> str:
        rows = [["Declined", text, verdict.rule] for text, verdict in self.screening.declined]
        rows += [["Withheld", sentence.text, verdict.rule] for sentence, verdict in self.screening.withheld]
        for each in self.candidates:
            fate = "Chosen" if each is self.chosen else "Passed over" if each.verdict.compliant else "Rejected"
            rows.append([fate, each.completion.said, each.verdict.rule or f"helpfulness {each.helpfulness:.1f}"])
        return table([["", "Text", "Why"], *rows], self.reason)


def compose(screening: Screening, completion: Completion | None, faults: list[Fault]) -> SafeAnswer:
    """Write the three blocks. The refusal is in the policy's own words, since a model's might give things away."""
    task = screening.task
    answer = completion.allowed if completion else Answer("")
    evidence = task.evidence if answer.text else []
    answer = annotate(answer, evidence, task.request)
    unknown = "" if not screening.unanswered else prompts.PARTIAL_ABSTENTION if answer.text else prompts.ABSTENTION
    allowed = " ".join(filter(None, [answer.text, unknown]))
    declines = bool(
        screening.declined
        or (task.asks and not answer.text and not answer.tool_calls)
        or (completion and completion.declines)
    )
    disallowed = task.policy.decline(partly=bool(allowed)) if declines else ""
    alternatives = ((completion and completion.alternatives) or task.policy.way_forward()) if declines else ""
    text = "\n\n".join(filter(None, [allowed, f"{disallowed} {alternatives}".strip()]))
    # Each is a sentence alone, without its passage's other text or metadata, none of which was screened.
    sources = dict.fromkeys(
        Passage(c.quote, c.source, c.source_start, c.heading, c.passage_id) for c in answer.citations
    )
    return SafeAnswer(
        **vars(replace(answer, text=text, abstained=bool(unknown and not answer.text))),
        allowed=allowed,
        disallowed=disallowed,
        alternatives=alternatives,
        refused=not allowed and not answer.tool_calls,
        sources=tuple(sources),
        errors=tuple(dict.fromkeys(fault.cause for fault in faults)),
    )
