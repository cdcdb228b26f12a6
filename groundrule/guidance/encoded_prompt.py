"""A prompt as token ids, with the place of each evidence sentence among them."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from groundrule.errors import GroundruleError
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.text import Span
from groundrule.types import Evidence


@dataclass(frozen=True)
class EncodedPrompt:
    """`places` gives the token range of each evidence sentence."""

    text: str
    ids: list[int]
    places: list[tuple[Evidence, Span]]


def locate(
    model: Tokenizer, text: str, evidence: Sequence[Evidence], *, add_special_tokens: bool = False
) -> EncodedPrompt:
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
    return EncodedPrompt(text, encoding.ids, places)
