"""Numbered lines that are laid out as headings, with no Markdown to say so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundrule.markdown import HEADING, LIST_MARK
from groundrule.text import phrasing

_LONGEST_TITLE = 4  # words
_LINE = re.compile(r"(?P<indent>[ \t]*+)(?P<text>[^\r\n]+)")
_NUMBERED = re.compile(r"[*_]*(?P<number>\d{1,3}(?:\.\d{1,3})+|\d{1,3}(?=[.)]))[.)]?[*_]*[ \t]+(?P<title>.+)")
_UNFINISHED = phrasing(r"[.,;:!?]\Z|\b(?:a|an|the|of|to|for|on|about|with|and|or)\Z")
_OPENS_LIST = phrasing(r"(?::|\bthese)\W*\Z|\b(?:following|below|listed)\b")


@dataclass(frozen=True)
class Section:
    """A numbered heading runs from `start` to `body`, and what it heads runs on to `end`."""

    title: str
    start: int
    body: int
    end: int


@dataclass(frozen=True)
class _Line:
    start: int
    indent: int
    text: str
    number: tuple[int, ...] = ()
    title: str = ""


def numbered_sections(text: str) -> dict[int, Section]:
    """By their starts, the short numbered lines that have text of their own below, and aren't items of a list."""
    lines = list(_lines(text))
    sections = {}
    next_items: set[tuple[int, tuple[int, ...]]] = set()
    for at, line in enumerate(lines):
        if not line.number:
            continue
        is_item = (line.indent, line.number) in next_items or (at > 0 and _OPENS_LIST.search(lines[at - 1].text))
        next_items.discard((line.indent, line.number))
        is_short = len(line.title.split()) <= _LONGEST_TITLE and not _UNFINISHED.search(line.title)
        if is_short and not is_item and at + 1 < len(lines) and _begins_body(line, lines[at + 1]):
            end = _section_end(lines, at, len(text))
            sections[line.start] = Section(line.title, line.start, line.start + len(line.text), end)
        elif is_item or is_short:
            next_items.add((line.indent, (*line.number[:-1], line.number[-1] + 1)))
    return sections


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        start, indent, written = match.start("text"), len(match["indent"]), match["text"].rstrip()
        numbered = _NUMBERED.fullmatch(written)
        if numbered:
            number = tuple(map(int, numbered["number"].split(".")))
            yield _Line(start, indent, written, number, numbered["title"].strip("*_"))
        else:
            yield _Line(start, indent, written)


def _begins_body(heading: _Line, line: _Line) -> bool:
    """A line in lower case is the rest of a wrapped sentence."""
    if _ends_section(heading, line):
        return False
    return bool(LIST_MARK.match(line.text)) or not line.text[:1].islower()


def _ends_section(heading: _Line, line: _Line) -> bool:
    if HEADING.match(line.text):
        return True
    return 0 < len(line.number) <= len(heading.number) and line.indent <= heading.indent


def _section_end(lines: Sequence[_Line], at: int, length: int) -> int:
    for later in range(at + 1, len(lines)):
        if _ends_section(lines[at], lines[later]):
            return lines[later].start
    return length
