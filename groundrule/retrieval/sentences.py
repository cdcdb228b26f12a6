"""A passage as sentences that each know the heading and the neighbours that they depend on."""

import re
from collections.abc import Iterator

from groundrule.text import LIST_MARK, TABLE_ROW, WORD, block_sentences, sections
from groundrule.types import Evidence, Passage, Span

_REFERS_BACK = re.compile(
    r"(?:[^,.]{1,30},\s+)?(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|however|instead|otherwise)\b",
    re.IGNORECASE,
)
_RULE = re.compile(r"[ \t|:]*-[-|: \t]*")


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


def with_openers(text: str, title: str = "") -> Iterator[tuple[str, Span, tuple[Span, ...]]]:
    """Each block under its heading, with the sentences that open it: a lead-in and outer items, or a table's header."""
    above: list[tuple[int, Span]] = []  # by indentation, with -1 for a lead-in
    header: tuple[Span, ...] = ()
    section, before = title, (0, 0)
    for heading, block in sections(text, title):
        start, end = block
        if heading != section:
            section, above, header = heading, [], ()
        if TABLE_ROW.match(text, start):
            if _RULE.fullmatch(text, start, end) and TABLE_ROW.match(text, before[0]) and not header:
                header = _worded(text, before)[:1]
            above = []
            yield heading, block, header
        elif LIST_MARK.match(text, start):
            indent = start - text.rfind("\n", 0, start) - 1
            above, header = [(depth, span) for depth, span in above if depth < indent], ()
            yield heading, block, tuple(span for _, span in above)
            above += [(indent, span) for span in _worded(text, block)[-1:]]
        else:
            yield heading, block, ()
            opens = text[start:end].rstrip("*_").endswith((":", "："))
            above, header = [(-1, span) for span in _worded(text, block)[-1:]] if opens else [], ()
        before = block


def _worded(text: str, block: Span) -> tuple[Span, ...]:
    return tuple(span for span in block_sentences(text, block) if WORD.search(text, *span))
