"""What a back end is asked to write: a conversation with a slot, and the evidence for that slot."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from groundrule.types import Evidence, Message, Options, Style, Tool

# Stands in a prompt for the evidence that is yet to be chosen. No document can guess it.
SLOT = f"<evidence {uuid.uuid4().hex}>"


@dataclass(frozen=True)
class Task:
    """All that a generator may know. `prompt()` gives it as messages.

    Args:
        messages: The conversation, which may hold a slot for the evidence.
        evidence: The sentences to answer from. Without a slot, the messages hold them already.
        instruction: Our own words for the system message.
        style: How far guidance may shape the answer.
        options: How to generate.
        schema: The JSON schema that the answer must fit.
        tools: The tools that the model may call.
        graph: A `PairGraph`, for the paper's guidance.
    """

    messages: Sequence[Message]
    evidence: Sequence[Evidence] = ()
    instruction: str = ""
    style: Style = "free"
    options: Options = field(default_factory=Options)
    schema: Mapping[str, Any] | None = None
    tools: Sequence[Tool] = ()
    graph: Any = None

    def prompt(self) -> list[Message]:
        """The messages for a chat model, with the instruction and the evidence in their places."""
        messages = fill(self.messages, render(self.evidence))
        if not self.instruction:
            return messages
        if messages[0].role != "system":
            return [Message("system", self.instruction), *messages]
        return [Message("system", f"{self.instruction}\n\n{messages[0].content}"), *messages[1:]]


def has_slot(messages: Sequence[Message]) -> bool:
    return any(SLOT in message.content for message in messages)


def fill(messages: Sequence[Message], context: str) -> list[Message]:
    return [replace(message, content=message.content.replace(SLOT, context)) for message in messages]


def render(evidence: Sequence[Evidence]) -> str:
    """The sentences as text, under their headings, with lists and tables still in lines."""
    pieces = []
    previous = None
    for sentence in evidence:
        pieces += [_separator(previous, sentence), sentence.text]
        previous = sentence
    return "".join(pieces).lstrip("\n")


def _separator(previous: Evidence | None, sentence: Evidence) -> str:
    if previous and (previous.passage, previous.heading) == (sentence.passage, sentence.heading):
        if "\n" in sentence.passage.text[previous.end : sentence.start]:
            return "\n"
        return " "
    if sentence.heading:
        return f"\n\n## {sentence.heading}\n"
    return "\n\n"
