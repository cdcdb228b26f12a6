"""What a back end is asked to write: a conversation with a slot, and the evidence for that slot."""

import re
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from groundrule.text import WORD
from groundrule.types import Evidence, Message, Options, Style, Tool

# Stands in a prompt for the evidence that is yet to be chosen. No document can guess it.
SLOT = f"<evidence {uuid.uuid4().hex}>"

_LAYOUT = re.compile(r"[\s|:`~-]*")  # indentation, blank lines, fences and the rule under a table's header
_LONG_RULE = re.compile("-{4,}")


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
        tool_choice: "auto", "any" or a tool's name. A back end that guides gets this in the `schema` instead.
        graph: A `PairGraph`, for the paper's guidance.
        closing: Our own words for the end of the last message.
        file_names: Whether the evidence stands under the names of its files.
        streaming: Whether the caller wants the text as it comes.
    """

    messages: Sequence[Message]
    evidence: Sequence[Evidence] = ()
    instruction: str = ""
    style: Style = "free"
    options: Options = field(default_factory=Options)
    schema: Mapping[str, Any] | None = None
    tools: Sequence[Tool] = ()
    tool_choice: str = "auto"
    graph: Any = None
    closing: str = ""
    file_names: bool = False
    streaming: bool = False

    def prompt(self) -> list[Message]:
        """The messages for a chat model, with the instruction and the evidence in their places."""
        messages = fill(self.messages, render(self.evidence, file_names=self.file_names))
        if self.closing:
            messages[-1] = replace(messages[-1], content=f"{messages[-1].content}\n\n{self.closing}")
        if not self.instruction:
            return messages
        if messages[0].role != "system":
            return [Message("system", self.instruction), *messages]
        return [Message("system", f"{self.instruction}\n\n{messages[0].content}"), *messages[1:]]


def has_slot(messages: Sequence[Message]) -> bool:
    return any(SLOT in message.content for message in messages)


def fill(messages: Sequence[Message], context: str) -> list[Message]:
    return [replace(message, content=message.content.replace(SLOT, context)) for message in messages]


def render(evidence: Sequence[Evidence], *, file_names: bool = False) -> str:
    """The sentences under their headings, laid out as in their documents."""
    pieces = []
    previous = None
    for sentence in evidence:
        if previous and _same_section(previous, sentence):
            pieces.append(_gap(previous, sentence))
        else:
            pieces.append(_title(sentence, file_names))
        pieces.append(sentence.shown)
        previous = sentence
    return "".join(pieces).lstrip("\n")


def _same_section(previous: Evidence, sentence: Evidence) -> bool:
    if previous.passage == sentence.passage:
        return previous.heading == sentence.heading
    last_words = not WORD.search(previous.passage.text, previous.end)
    return last_words and sentence.start == 0 and sentence.passage.follows(previous.passage)


def _title(sentence: Evidence, file_names: bool) -> str:
    names = [sentence.heading]
    if file_names:
        names.insert(0, sentence.passage.file_name)
    title = " > ".join(filter(None, names))
    if title:
        return f"\n\n## {title}\n"
    return "\n\n"


def _gap(previous: Evidence, sentence: Evidence) -> str:
    """What stands between two sentences, unless it holds words, which may have been withheld."""
    if previous.passage != sentence.passage:
        return "\n"
    gap = sentence.passage.text[previous.end : sentence.start]
    if _LAYOUT.fullmatch(gap):
        return _LONG_RULE.sub("---", gap.replace("\r", ""))
    if "\n" in gap:
        return "\n"
    return " "
