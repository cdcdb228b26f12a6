"""Messages to token ids, and evidence to its place among them."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from groundrule.decoding.codec import Codec
from groundrule.decoding.template import render
from groundrule.decoding.tools import Tool
from groundrule.errors import GroundruleError
from groundrule.types import Evidence, Message, Span


@dataclass(frozen=True)
class Prompt:
    """`places` gives the token range of each evidence sentence."""

    text: str
    ids: list[int]
    places: list[tuple[Evidence, Span]]


def build_prompt(
    model: Codec, messages: Sequence[Message], evidence: Sequence[Evidence], tools: Sequence[Tool] = ()
) -> Prompt:
    text, bare = render(model, messages, tools), not model.tokenizer.chat_template
    return locate(model, text + "\nAnswer:\n" * bool(bare and evidence), evidence, add_special_tokens=bare)


def locate(model: Codec, text: str, evidence: Sequence[Evidence], *, add_special_tokens: bool = False) -> Prompt:
    encoding = model.codec.encode(text, add_special_tokens=add_special_tokens)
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
