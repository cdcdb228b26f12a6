"""What a grounded answer is to be made from: the messages, the evidence and the style."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from groundrule import prompts
from groundrule.chains import context
from groundrule.evidence.selection import merge, select_evidence
from groundrule.subqueries import read_request, split_request
from groundrule.types import Evidence, Message, Options, Passage, Style


@dataclass(frozen=True)
class Plan:
    """The messages hold the evidence, or a slot for it."""

    messages: Sequence[Message]
    question: str
    evidence: Sequence[Evidence]
    style: Style = "free"
    unanswerable: bool = False

    def asking_for(self, schema: Mapping[str, Any]) -> Self:
        *earlier, last = self.messages
        content = prompts.SCHEMA.format(request=last.content, schema=json.dumps(schema, ensure_ascii=False))
        return replace(self, messages=[*earlier, replace(last, content=content)])


def plan_inline(messages: Sequence[Message], options: Options) -> Plan:
    question, passages = context.find_inline(messages)
    parts = split_request(question) if passages and options.guidance != "off" else []
    evidence = merge(select_evidence(part, passages).evidence for part in parts)
    return Plan(messages, question, [sentence for sentence in evidence if sentence.relevance])


def plan_from(passages: Sequence[Passage], messages: Sequence[Message], question: str | None, options: Options) -> Plan:
    parts = read_request(messages) if question is None else split_request(question)
    selections = [select_evidence(part, passages) for part in parts]
    evidence = merge(selection.evidence for selection in selections)
    own_style = question is not None or messages[0].role == "system"
    return Plan(
        context.with_slot(messages, task=any(part.kind == "task" for part in parts)) if evidence else messages,
        " ".join(part.query for part in parts),
        evidence,
        "terse" if len(parts) == 1 and not parts[0].wants_detail and not own_style else "free",
        (options.guidance == "quote" and not evidence) or all(selection.unanswerable for selection in selections),
    )
