"""Messages to token ids, and evidence to its place among them."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from jinja2 import TemplateError

from groundrule.decoding.model import Model
from groundrule.errors import GroundruleError
from groundrule.types import Evidence, Message, Span


@dataclass(frozen=True)
class Prompt:
    """`places` gives the token range of each evidence sentence."""

    text: str
    ids: list[int]
    places: list[tuple[Evidence, Span]]


def build_prompt(model: Model, messages: Sequence[Message], evidence: Sequence[Evidence]) -> Prompt:
    messages = [Message(message.role, model.defuse(message.content)) for message in messages]
    templated = bool(model.tokenizer.chat_template)
    text = _chat(model, messages) if templated else "\n\n".join(message.content for message in messages)
    if not templated and evidence:
        text += "\nAnswer:\n"
    encoding = model.codec.encode(text, add_special_tokens=not templated)
    if not len(encoding):
        raise GroundruleError("the prompt is empty")
    ends = [end for _, end in encoding.offsets]
    places, cursor = [], 0
    for sentence in evidence:
        needle = model.defuse(sentence.text)
        start = text.find(needle, cursor)
        start = start if start >= 0 else text.find(needle)
        if start >= 0:
            cursor = start + len(needle)
            last = bisect.bisect_left(ends, cursor)
            places.append(
                (sentence, (bisect.bisect_right(ends, start), max(bisect.bisect_right(ends, cursor), last + 1)))
            )
    return Prompt(text, encoding.ids, places)


def _chat(model: Model, messages: Sequence[Message]) -> str:
    def render(turns: Sequence[Message]) -> str:
        conversation = [{"role": turn.role, "content": turn.content} for turn in turns]
        return str(model.tokenizer.apply_chat_template(conversation, tokenize=False, add_generation_prompt=True))

    try:
        return render(messages)
    except TemplateError:
        pass
    # Some templates take only user and assistant turns, strictly in alternation.
    turns = groupby(messages, lambda message: "assistant" if message.role == "assistant" else "user")
    try:
        return render([Message(role, "\n\n".join(message.content for message in run)) for role, run in turns])
    except TemplateError as error:
        raise GroundruleError(f"the model's chat template refuses these messages: {error}") from error
