"""The pages as one document: sentences and tables that run on, and headings ranked by their size."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import cast

from groundrule.retrieval.formats.document import Block, Code, Heading, Item, Paragraph, Place, Table, term
from groundrule.retrieval.formats.pdf.geometry import BULLET, Line, PlacedTable
from groundrule.retrieval.formats.pdf.paragraphs import TextBlock
from groundrule.retrieval.formats.pdf.wrapping import join_lines

_HEADING_SIZE = 1.12  # of the body's size
_NOTE_SIZE = 0.92
_LONGEST_HEADING = 120
_PAGE_END = 0.25  # of the page's height, within which a table may have run out of room
_TYPEWRITTEN = 0.9  # of the text in fixed-width type, for that not to mean code
_INDENT = 6.0
_SAME_INDENT = 1.5
_TERM_PITCH = 1.6  # of the size of the type, from a term down to its definition
_CHARACTER_WIDTH = 0.6  # of the size of fixed-width type
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SENTENCE_END = re.compile(r"[.!?][\"”’)]?(?: (?=[A-Z])|\Z)|[。！？]")
_STATEMENT = re.compile(r"[.,;:!]\Z|: .*\d")


@dataclass
class Sheet:
    """One page's columns, and the text in its margins that is worth keeping."""

    number: int
    top: float
    bottom: float
    columns: list[list[TextBlock | PlacedTable]]
    headers: list[str] = field(default_factory=list)
    footers: list[str] = field(default_factory=list)


def to_blocks(sheets: Sequence[Sheet]) -> list[Block]:
    flow = _Flow(sheets)
    for sheet in sheets:
        flow.add(sheet)
    return flow.blocks


class _Flow:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        texts = [each for sheet in sheets for column in sheet.columns for each in column if isinstance(each, TextBlock)]
        sizes: Counter[float] = Counter()
        fixed_width = 0
        self._vocabulary: set[str] = set()
        for text in texts:
            for at, line in enumerate(text.lines):
                sizes[round(line.size * 2) / 2] += len(line.text)
                if line.is_fixed_width:
                    fixed_width += len(line.text)
                words = _WORD.findall(line.text.lower())
                if at and text.lines[at - 1].text.endswith("-"):  # the halves of a broken word are no words
                    words = words[1:]
                if line.text.endswith("-"):
                    words = words[:-1]
                self._vocabulary.update(words)
        self._body_size = max(sizes, key=lambda size: sizes[size], default=0)
        self._is_typewritten = fixed_width > _TYPEWRITTEN * sizes.total()
        self._heading_sizes = sorted({round(text.lines[0].size) for text in texts if self._is_heading(text)})
        self.blocks: list[Block] = []
        self._open: tuple[TextBlock, int] | None = None  # the last text of a column, and where its block is
        self._table: PlacedTable | None = None  # one that ended the last page
        self._indents: list[float] = []
        self._definition_left: float | None = None  # of the text that defines the last term

    def add(self, sheet: Sheet) -> None:
        self.blocks.append(Place(f"Page {sheet.number}", is_page=True))
        self.blocks += [Paragraph(text, is_aside=True) for text in sheet.headers]
        for column in sheet.columns:
            for at, (each, following) in enumerate(zip_longest(column, column[1:])):
                if isinstance(each, PlacedTable):
                    self._add_table(each, sheet)
                elif isinstance(following, TextBlock) and self._is_term(each, following):
                    self._add_term(each, following)
                else:
                    self._add_text(each, is_first=not at)
        if not any(sheet.columns):
            self._open = None
            self._table = None
        self.blocks += [Paragraph(text, is_aside=True) for text in sheet.footers]

    def _add_table(self, table: PlacedTable, sheet: Sheet) -> None:
        before = self._table
        is_new_page = before is not None and table.baseline < before.bottom
        self.blocks.append(Table(table.rows, may_continue=is_new_page and _line_up(table, before)))
        self._open = None
        self._table = None
        if table.bottom > sheet.bottom - _PAGE_END * (sheet.bottom - sheet.top):
            self._table = table

    def _is_term(self, text: TextBlock, following: TextBlock) -> bool:
        """Whether it is a line that stands out, just above an indented paragraph, and is no heading."""
        line, below = text.lines[0], following.lines[0]
        stands_out = line.is_bold or (text.is_code and not self._is_typewritten)
        if len(text.lines) > 1 or not stands_out or text.mark or following.mark or following.is_code:
            return False
        is_just_above = below.baseline - line.baseline <= _TERM_PITCH * line.size
        return is_just_above and below.left > line.left + _INDENT and (text.is_code or not self._is_heading(text))

    def _add_term(self, text: TextBlock, definition: TextBlock) -> None:
        self.blocks.append(term(self._words(text)))
        self._indents = [text.lines[0].left]
        self._definition_left = definition.lines[0].left
        self._open = None
        self._table = None

    def _add_text(self, text: TextBlock, is_first: bool) -> None:
        if is_first and self._open and self._runs_on(self._open[0], text):
            self._finish_sentence(text, self._open[1])
            return
        block = self._block(text)
        is_note = not is_first and text.lines[0].size < _NOTE_SIZE * self._body_size
        if is_note and isinstance(block, Paragraph) and not block.text.endswith(":"):
            block = replace(block, is_aside=True)
        self.blocks.append(block)
        if not is_note and isinstance(block, Heading | Paragraph):
            self._definition_left = None
        if not is_note or not self._open:
            self._open = (text, len(self.blocks) - 1)
        if not is_note:
            self._table = None

    def _runs_on(self, earlier: TextBlock, later: TextBlock) -> bool:
        if not self._is_typewritten and (earlier.is_code or later.is_code):
            return False
        return earlier.runs_into(later.lines[0], not self._is_heading(later))

    def _finish_sentence(self, text: TextBlock, at: int) -> None:
        """The rest of a sentence joins its beginning, on the earlier page. What follows stays on its own."""
        words = self._words(text)
        end = _SENTENCE_END.search(words)
        cut = end.end() if end else len(words)
        begun = cast(Paragraph | Heading | Item, self.blocks[at])
        whole = join_lines([begun.text, words[:cut].strip()], self._vocabulary)
        self.blocks[at] = replace(begun, text=whole) if isinstance(begun, Item) else Paragraph(whole)
        if words[cut:]:
            self.blocks.append(Paragraph(words[cut:]))
            at = len(self.blocks) - 1
        self._open = (text, at)

    def _block(self, text: TextBlock) -> Block:
        first = text.lines[0]
        if text.is_code and not self._is_typewritten:
            left = min(line.left for line in text.lines)
            return Code("\n".join(_spaced(line, left) for line in text.lines))
        if self._is_heading(text):
            return Heading(self._words(text), len(self._heading_sizes) - self._heading_sizes.index(round(first.size)))
        if not text.mark and self._definition_left and abs(first.left - self._definition_left) < _SAME_INDENT:
            return Item(self._words(text), depth=1)
        if not text.mark:
            self._indents = []
            return Paragraph(self._words(text))
        self._indents = [left for left in self._indents if left < first.left - _INDENT] + [first.left]
        label = "" if BULLET.fullmatch(text.mark) else text.mark
        return Item(self._words(text).removeprefix(text.mark), label, len(self._indents) - 1)

    def _is_heading(self, text: TextBlock) -> bool:
        first = text.lines[0]
        words = " ".join(line.text for line in text.lines)
        if len(words) > _LONGEST_HEADING or _STATEMENT.search(words) or BULLET.fullmatch(text.mark):
            return False
        is_bold = all(line.is_bold for line in text.lines) and first.size > _NOTE_SIZE * self._body_size
        stands_out = is_bold or first.size > _HEADING_SIZE * self._body_size
        return stands_out and len(first.phrases) <= 2 and words[0] == words[0].upper() and any(map(str.isalpha, words))

    def _words(self, text: TextBlock) -> str:
        """A line end stays where the author made it."""
        runs = [[text.lines[0].text]]
        for at, line in enumerate(text.lines[1:]):
            so_far = TextBlock(text.lines[at : at + 1], text.is_wrapped[at : at + 1])
            if not text.is_wrapped[at] and not so_far.runs_into(line, True):
                runs.append([])
            runs[-1].append(line.text)
        return "\n".join(join_lines(run, self._vocabulary) for run in runs)


def _spaced(line: Line, left: float) -> str:
    text = ""
    for word in line.words:
        column = round((word.left - left) / (_CHARACTER_WIDTH * word.size))
        gap = max(column - len(text), 1 if text else 0)
        text += " " * gap + word.text
    return text


def _line_up(table: PlacedTable, other: PlacedTable | None) -> bool:
    if other is None or len(table.columns) != len(other.columns):
        return False
    shift = other.columns[0][0] - table.columns[0][0]  # it may have moved to another column of the page
    pairs = zip(table.columns, other.columns, strict=True)
    return all(own[0] + shift < its[1] and its[0] < own[1] + shift for own, its in pairs)
