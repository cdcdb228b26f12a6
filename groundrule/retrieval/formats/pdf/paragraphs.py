"""A page's lines as paragraphs, headings, list items and code."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from groundrule.retrieval.formats.inline import clean, is_raised
from groundrule.retrieval.formats.pdf.geometry import BOXES, BULLET, LIST_NUMBER, Line, PlacedTable
from groundrule.text import FUNCTION_WORDS

# These are shares of the size of the type.
_WIDEST_PITCH = 2.9  # double spacing
_TIGHT_PITCH = 1.45
_SAME_SIZE = 0.08
_SHORTEST_FULL_LINE = 12
_NARROWEST_COLUMN = 6

_TALL_COLUMN = 20  # lines
_RAGGED_SHARE = 0.2  # of a column's width, that a full line may leave empty
_PITCH_TOLERANCE = 1.12
_SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)]?(?:\[\w+\])*\Z")
_FILLED_IN = re.compile(r": \W?\d[\d.,]*\Z")  # as in "Total: $500"
_MAY_END_LINE = {"and", "or", "no", "yes", "one", "s", "t"}
_LAST_WORDS = (FUNCTION_WORDS | {"never", "cannot", "without", "unless", "except"}) - _MAY_END_LINE


@dataclass
class TextBlock:
    """Lines that are read together.

    Args:
        lines: Its lines, of which some may be on the next page.
        is_wrapped: For each line, whether it ends only because the column does.
    """

    lines: list[Line]
    is_wrapped: list[bool] = field(default_factory=list)

    @property
    def mark(self) -> str:
        """The bullet or the number that it begins with."""
        first = self.lines[0].words[0].text
        if len(self.lines[0].words) > 1 and (BULLET.fullmatch(first) or LIST_NUMBER.fullmatch(first)):
            return first
        return ""

    @property
    def is_code(self) -> bool:
        return all(line.is_fixed_width for line in self.lines)

    @property
    def is_unfinished(self) -> bool:
        return not _SENTENCE_END.search(clean(self.lines[-1].text))

    def runs_into(self, line: Line, is_near: bool) -> bool:
        """Whether its last sentence goes on in `line`."""
        last = self.lines[-1]
        if not self.is_unfinished or not is_same_size(last, line) or BULLET.fullmatch(line.words[0].text):
            return False
        last_word = clean(last.words[-1].text)
        if _FILLED_IN.search(last.text) and not self.is_wrapped[-1]:
            return False
        must_go_on = last_word in _LAST_WORDS or last_word.endswith("-") or last_word == "NOT"
        if _begins_item(line):
            return must_go_on and line.words[0].text[0].isdigit() and not line.words[0].text.endswith((".", ")"))
        leaves_bold = last.is_bold and not line.is_bold
        if must_go_on or (line.text[0].islower() and not leaves_bold) or last_word.endswith(","):
            return True
        return is_near and self.is_wrapped[-1] and last.is_bold == line.is_bold


def is_same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) <= _SAME_SIZE * line.size


def group_lines(found: Sequence[Line | PlacedTable]) -> list[TextBlock | PlacedTable]:
    """One column's lines and tables, from the top down."""
    lines = [line for line in found if isinstance(line, Line)]
    pitch = _usual_pitch(lines)
    right = max((line.right for line in lines), default=0)
    shortest = _SHORTEST_FULL_LINE
    if len(lines) >= _TALL_COLUMN:
        shortest = _NARROWEST_COLUMN
    groups: list[TextBlock | PlacedTable] = []
    for line in found:
        if not isinstance(line, Line):
            groups.append(line)
            continue
        block = groups[-1] if groups else None
        if isinstance(block, TextBlock):
            last = block.lines[-1]
            room = right - last.right
            block.is_wrapped[-1] = _width(last) > shortest and room < line.words[0].right - line.left + line.size
        if not isinstance(block, TextBlock) or not _continues(block, line, pitch):
            block = TextBlock([])
            groups.append(block)
        block.lines.append(line)
        block.is_wrapped.append(_width(line) > shortest and right - line.right < (right - line.left) * _RAGGED_SHARE)
    return groups


def _width(line: Line) -> float:
    return (line.right - line.left) / line.size


def _usual_pitch(lines: Sequence[Line]) -> float:
    """The commonest distance below a line that ends in the middle of a sentence, over the size of the type."""
    pitches: Counter[float] = Counter()
    for upper, lower in pairwise(lines):
        pitch = round((lower.baseline - upper.baseline) / upper.size, 1)
        if 0 < pitch <= _WIDEST_PITCH and lower.text[0].islower():
            pitches[pitch] += 1
    return max(pitches, key=lambda pitch: pitches[pitch], default=0)


def _continues(block: TextBlock, line: Line, usual_pitch: float) -> bool:
    last = block.lines[-1]
    pitch = (line.baseline - last.baseline) / last.size
    is_tight = 0 < pitch <= max(usual_pitch * _PITCH_TOLERANCE, _TIGHT_PITCH)
    if block.is_code or line.is_fixed_width:
        if block.is_code and line.is_fixed_width:
            return is_tight or block.runs_into(line, False)
        return is_tight and (block.is_wrapped[-1] or not block.is_code)
    if block.runs_into(line, is_tight or (not usual_pitch and pitch <= _WIDEST_PITCH)):
        return True
    if not is_tight or not is_same_size(last, line) or last.is_bold != line.is_bold or _begins_item(line):
        return False
    leaves_item = block.mark and line.left <= block.lines[0].left + 1 and not block.is_wrapped[-1]
    return not leaves_item


def _begins_item(line: Line) -> bool:
    first = line.words[0].text
    return bool(TextBlock([line]).mark) or first in BOXES or is_raised(first)
