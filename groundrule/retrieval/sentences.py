"""A passage as sentences that each know the heading and the neighbours that they depend on."""

import re

from groundrule.text import LIST_MARK, TABLE_ROW, WORD, block_sentences, sections
from groundrule.types import Evidence, Passage, Span

_REFERS_BACK = re.compile(
    r"(?:[^,.]{1,30},\s+)?(?:he|she|it|they|his|her|its|their|this|these|that|those|such|both|however|instead|otherwise)\b",
    re.IGNORECASE,
)


def split_passage(passage: Passage) -> list[Evidence]:
    text = passage.text
    found: list[Evidence] = []
    opener: tuple[Span, ...] = ()  # the lead-in of the current list, or the header of the current table
    in_table = False
    for heading, block in sections(text, passage.heading):
        if found and found[-1].heading != heading:
            opener = ()
        is_row = bool(TABLE_ROW.match(text, block[0]))
        is_member = in_table if is_row else bool(LIST_MARK.match(text, block[0]))
        previous: tuple[Span, ...] = ()
        for start, end in block_sentences(text, block):
            if WORD.search(text, start, end):
                needs = (opener if is_member else ()) + (previous if _REFERS_BACK.match(text, start) else ())
                found.append(Evidence(passage, start, end, heading, needs))
                previous = ((start, end),)
        if not is_member:
            opener = previous if is_row or text[block[0] : block[1]].rstrip("*_").endswith((":", "：")) else ()
        in_table = is_row
    return found
