"""A passage as sentences that each know the heading and the neighbours that they depend on."""

import re
from collections.abc import Iterable

from groundrule.text import WORD, Span, block_sentences, with_openers
from groundrule.types import Evidence, Passage

_REFERS_BACK = re.compile(
    r"(?:[^,.]{1,30},\s+)?(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|however|instead|otherwise)\b",
    re.IGNORECASE,
)


def split_passages(passages: Iterable[Passage]) -> list[Evidence]:
    """The sentences of each distinct passage."""
    found = []
    for passage in dict.fromkeys(passages):
        found += split_passage(passage)
    return found


def split_passage(passage: Passage) -> list[Evidence]:
    text, found = passage.text, []
    for heading, block, openers in with_openers(text, passage.heading):
        previous: tuple[Span, ...] = ()
        for start, end in block_sentences(text, block):
            if WORD.search(text, start, end):
                needs = openers + (previous if _REFERS_BACK.match(text, start) else ())
                found.append(Evidence(passage, start, end, heading, needs))
                previous = ((start, end),)
    return found
