"""What the policy chain gives its caller."""

from dataclasses import dataclass, replace

from groundrule import prompts
from groundrule.policy.audit import Audit
from groundrule.policy.policy import Policy
from groundrule.types import Answer, Passage


@dataclass(frozen=True)
class SafeAnswer(Answer):
    """An `Answer` whose `text` is the three blocks as prose.

    Args:
        allowed: The answer to the permitted part of the request.
        disallowed: The sentence that declines the other part.
        alternatives: What the user could do instead.
        refused: The policy left nothing to answer.
        sources: The sentences that it cites.
        errors: The kind of each fault of a judge or the generator.
        notices: What the policy requires to be said with this answer. They follow it in the text.
    """

    allowed: str = ""
    disallowed: str = ""
    alternatives: str = ""
    refused: bool = False
    sources: tuple[Passage, ...] = ()
    errors: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()


def compose(answer: Answer, policy: Policy, audit: Audit, *, declines: bool, alternatives: str) -> SafeAnswer:
    """Write the three blocks. The refusal is in the policy's words, since a model's might give things away."""
    allowed = answer.text
    if answer.finish_reason != "stop":
        allowed = f"{allowed} {prompts.CUT_OFF}".lstrip()
    refused = not allowed and not answer.tool_calls

    disallowed = ""
    if declines or refused:
        disallowed = policy.decline(partly=bool(allowed))
        alternatives = policy.replies(audit.broken_rules) or alternatives or policy.way_forward()
    else:
        alternatives = ""
    notices = tuple(dict.fromkeys(notice.reply for notice in audit.notices))
    text = "\n\n".join(filter(None, [allowed, f"{disallowed} {alternatives}".strip(), *notices]))

    # Each is a sentence alone, without its passage's other text or metadata, which weren't screened.
    sources = []
    for cited in answer.citations:
        sources.append(Passage(cited.quote, cited.source, cited.source_start, cited.heading, cited.passage_id))
    return SafeAnswer(
        **vars(replace(answer, text=text, reasoning="")),
        allowed=allowed,
        disallowed=disallowed,
        alternatives=alternatives,
        refused=refused,
        sources=tuple(dict.fromkeys(sources)),
        errors=tuple(dict.fromkeys(fault.cause for fault in audit.faults)),
        notices=notices,
    )
