"""A passage as sentences that each know the heading and the neighbours that they depend on."""

import re
from collections.abc import Iterable

from groundrule.markdown import Block
from groundrule.text import Span, sentences_with_words, with_openers
from groundrule.types import Evidence, Passage

_REFERS_BACK = re.compile(
    r"(?:[^,.]{1,30},\s+)?(?:he|she|it|they|his|her|its|their"
    r"|this|these|that|those|such|both|however|instead|otherwise)\b",
    re.IGNORECASE,
)


def split_passages(passages: Iterable[Passage]) -> list[Evidence]:
    """The sentences of each distinct passage."""
    found = []
    for passage in dict.fromkeys(passages):
        found += split_passage(passage)
    return found


def split_passage(passage: Passage) -> list[Evidence]:
    """A passage's sentences, each with the spans that it can't be understood without."""
    found = []
    for heading, block, openers in with_openers(passage.text, passage.heading):
        found += block_evidence(passage, heading, block, openers)
    return found


def block_evidence(passage: Passage, heading: str, block: Block, openers: tuple[Span, ...]) -> list[Evidence]:
    """The sentences of one block, as `with_openers` gave it."""
    found = []
    previous: Span | None = None
    for start, end in sentences_with_words(passage.text, (block.start, block.end)):
        needs = openers
        if previous is not None and _REFERS_BACK.match(passage.text, start):
            needs = (*openers, previous)
        found.append(Evidence(passage, start, end, heading, needs))
        previous = (start, end)
    return found
