"""Running headers, footers and page numbers, which would otherwise land in the middle of sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundrule.retrieval.formats.pdf.geometry import Line, Page, Word, lines_of

_MARGIN = 0.12  # of the page's height
_MOST_LINES = 3
_GAP = 2.0  # of the size of the type
_SAME_HEIGHT = 4.0
_NUMBER = re.compile(r"(?<![\d$€£.,])\d{1,4}(?![.,]?\d)")
_ONLY_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?\W*", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class MarginLine:
    """A line near the top or the bottom of a page, and apart from the rest."""

    page: int
    text: str
    height: int
    is_footer: bool
    line: Line


def margin_lines(page: Page, words: Sequence[Word]) -> Iterator[MarginLine]:
    lines = lines_of(words)
    depth = _MARGIN * (page.bottom - page.top)
    for edge, inward in ((page.top, lines), (page.bottom, lines[::-1])):
        near = [line for line in inward[:_MOST_LINES] if abs(line.baseline - edge) < depth]
        while near and len(near) < len(inward) and not _is_apart(near[-1], inward[len(near)]):
            near.pop()
        for line in near:
            height = round(abs(line.baseline - edge) / _SAME_HEIGHT)
            yield MarginLine(page.number, line.text, height, edge != page.top, line)


def find_running(lines: Sequence[MarginLine], pages: int) -> dict[MarginLine, bool]:
    """The lines that recur, each with whether it is kept as an aside.

    One that is on most pages is kept once. One that differs between pages may say whose page it is, so it is kept on
    each, unless it only counts them.
    """
    repeated: dict[object, list[MarginLine]] = defaultdict(list)
    counting: dict[object, list[MarginLine]] = defaultdict(list)
    numbered: dict[object, list[MarginLine]] = defaultdict(list)
    for line in lines:
        for phrase in line.line.phrases:
            if _NUMBER.fullmatch(phrase.text):
                numbered[line.is_footer, line.height, int(phrase.text) - line.page].append(line)
        repeated[line.is_footer, line.height, line.text].append(line)
        for number in _NUMBER.finditer(line.text):
            around = (line.text[: number.start()], line.text[number.end() :])
            counting[line.is_footer, line.height, around, int(number[0]) - line.page].append(line)

    running = {line: True for same in numbered.values() if len(same) > 1 for line in same}
    for same in repeated.values():
        if len(same) > 1:
            running |= {line: line is same[0] or len(same) <= pages / 2 for line in same}
    for same in counting.values():
        if len(same) > 1:
            running |= {line: line is same[0] or not _counts_pages(line) for line in same}
    return running | {line: False for line in lines if _is_page_number(line)}


def _counts_pages(line: MarginLine) -> bool:
    """Whether its number stands apart or is called a page, unlike that of "Invoice 1042"."""
    return "page" in line.text.lower() or any(_ONLY_NUMBER.fullmatch(phrase.text) for phrase in line.line.phrases)


def _is_page_number(line: MarginLine) -> bool:
    return bool(_ONLY_NUMBER.fullmatch(line.text)) and not re.search(r"[$€£%]", line.text)


def _is_apart(line: Line, other: Line) -> bool:
    return abs(line.baseline - other.baseline) > _GAP * min(line.size, other.size)
