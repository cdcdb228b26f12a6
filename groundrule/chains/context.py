"""Putting evidence into a conversation, and finding evidence that the caller has already put there."""

import re
import uuid
from collections.abc import Sequence
from dataclasses import replace

from groundrule import prompts
from groundrule.text import blocks
from groundrule.types import Evidence, Message, Passage

# Stands in a caller's own template for the evidence that is yet to be chosen. No document can guess it.
SLOT = f"<evidence {uuid.uuid4().hex}>"

_LABELLED = re.compile(r"^[ \t#*]*(?:question|query)\W{0,3}:\**\s*(.+)", re.IGNORECASE | re.MULTILINE)


def render(evidence: Sequence[Evidence]) -> str:
    """The sentences as text, under their headings, with lists and tables still in lines."""
    pieces = []
    for previous, sentence in zip([None, *evidence], evidence, strict=False):
        if previous and (previous.passage, previous.heading) == (sentence.passage, sentence.heading):
            pieces.append("\n" if "\n" in sentence.passage.text[previous.end : sentence.start] else " ")
        else:
            pieces.append(f"\n\n## {sentence.heading}\n" if sentence.heading else "\n\n")
        pieces.append(sentence.text)
    return "".join(pieces).lstrip("\n")


def with_slot(messages: Sequence[Message], *, task: bool = False) -> list[Message]:
    """The conversation with a place for evidence before its last question, and an instruction if it has none."""
    if any(SLOT in message.content for message in messages):
        return list(messages)
    at = last_user_turn(messages)
    content = (prompts.TASK if task else prompts.QUESTION).format(context=SLOT, question=messages[at].content)
    instruction = [] if task or messages[0].role == "system" else [Message("system", prompts.GROUNDED)]
    return [*instruction, *messages[:at], Message("user", content), *messages[at + 1 :]]


def fill(messages: Sequence[Message], context: str) -> list[Message]:
    return [replace(message, content=message.content.replace(SLOT, context)) for message in messages]


def last_user_turn(messages: Sequence[Message]) -> int:
    return max(at for at, message in enumerate(messages) if message.role == "user")


def find_inline(messages: Sequence[Message]) -> tuple[str, list[Passage]]:
    """The question and the text around it, in a prompt into which a chain or an agent has flattened its documents."""
    if not any(message.role == "user" for message in messages):
        return "", []
    at = last_user_turn(messages)
    text = messages[at].content
    spans = list(blocks(text))
    if labelled := list(_LABELLED.finditer(text)):
        start, end = labelled[-1].span(1)
    else:
        asking = [span for span in spans[-1:] + spans[:1] if text[span[1] - 1] in "?？"]
        start, end = asking[0] if asking else (0, len(text))
    others = [(n, 0, m.content) for n, m in enumerate(messages) if m.role in ("system", "tool")]
    found = [*others, (at, 0, text[:start]), (at, end, text[end:])]
    return text[start:end], [
        Passage(part, f"message {n}", begins, metadata={"message": n, "role": messages[n].role})
        for n, begins, part in found
        if part.strip()
    ]
