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
    """A prompt, ready for a model.

    Args:
        text: The whole prompt, with the chat template applied.
        ids: Its tokens.
        places: Each evidence sentence that it holds, with that sentence's range of tokens.
    """

    text: str
    ids: list[int]
    places: list[tuple[Evidence, Span]]


def locate(
    tokenizer: Tokenizer,
    text: str,
    evidence: Sequence[Evidence],
    *,
    add_special_tokens: bool = False,
) -> EncodedPrompt:
    """Encode `text` and find the evidence in it. A sentence that isn't there is left out."""
    encoding = tokenizer.backend.encode(text, add_special_tokens=add_special_tokens)
    if not len(encoding):
        raise GroundruleError("the prompt is empty")
    token_ends = [end for _, end in encoding.offsets]
    places = []
    cursor = 0
    for sentence in evidence:
        needle = tokenizer.defuse(sentence.shown)
        start = text.find(needle, cursor)
        if start < 0:
            start = text.find(needle)
        if start < 0:
            continue
        cursor = start + len(needle)
        places.append((sentence, _token_range(token_ends, start, cursor)))
    return EncodedPrompt(text, encoding.ids, places)


def _token_range(token_ends: Sequence[int], start: int, end: int) -> Span:
    """The tokens that cover a range of characters. Several may share one character."""
    first = bisect.bisect_right(token_ends, start)
    past_last_inside = bisect.bisect_right(token_ends, end)
    first_to_reach_end = bisect.bisect_left(token_ends, end)
    return first, max(past_last_inside, first_to_reach_end + 1)
