"""The blocks of a Markdown text, by offset."""

import itertools
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# In "# of staff", the sign stands for "number".
HEADING = re.compile(r" {0,3}(?!# of )(#{1,6})[ \t]+(\S.{0,200}?)[ \t#]*(?=[\r\n]|\Z)")
LIST_MARK = re.compile(r"[ \t]*(?:[-*+•]|\d{1,3}[.)-])[ \t]+")
TABLE_ROW = re.compile(r"[ \t]*\|")
FENCE = re.compile(r"[ \t]*(?:```|~~~)")

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_UNDERLINE = re.compile(r"[ \t]*(?:={3,}|-{3,})\s*")
_FRONT_MATTER = re.compile(r"---[ \t\r]*\n((?:[\w -][^\n]*\n){1,50}?)---[ \t\r]*(?:\n|\Z)")
_TITLE = re.compile(r"""^(?:title|date):[ \t]*["']?(.{1,200}?)["']?[ \t\r]*$""", re.MULTILINE)
_WEB_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((?:https?:|[#/{])[^()\n]{0,600}\)")

Kind = Literal["paragraph", "heading", "item", "row", "code"]


class Block(NamedTuple):
    """A paragraph, heading, list item, table row or fenced code. A heading has a `level` and a `title`."""

    kind: Kind
    start: int
    end: int
    level: int = 0
    title: str = ""


def read_blocks(text: str) -> Iterator[Block]:
    """The blocks hold all of the text but its white space. A wrapped line stays in its block."""
    lines = _LINE.findall(text)
    starts = [0, *itertools.accumulate(map(len, lines))]
    structures = _structures(text, lines)
    at = 0
    while at < len(lines):
        block = structures.get(at) or _loose_block(lines, at, structures)
        written = text[starts[at] : starts[block.end]]
        if written.strip():
            start = starts[at] + len(written) - len(written.lstrip())
            yield block._replace(start=start, end=starts[at] + len(written.rstrip()))
        at = block.end


def document_title(text: str) -> str:
    """The title and the date in a text's front matter, if it has them."""
    front_matter = _FRONT_MATTER.match(text)
    if not front_matter:
        return ""
    return ", ".join(_TITLE.findall(front_matter[1]))


def without_addresses(text: str) -> str:
    """The text with each link as its label alone."""
    return _WEB_LINK.sub(r"\1", text)


def _structures(text: str, lines: list[str]) -> dict[int, Block]:
    """What takes a parser to find: code, underlined headings and tables. The blocks count in lines."""
    found: dict[int, Block] = {}
    front_matter = _FRONT_MATTER.match(text)
    if front_matter:
        found[0] = Block("paragraph", 0, len(_LINE.findall(front_matter[0])))
    if len(lines) < 2:
        return found
    for token in _parser().parse(text):
        start, end = token.map or (0, 0)
        if token.type == "fence" and end - start > 1 and FENCE.match(lines[end - 1]):
            found[start] = Block("code", start, end)
        elif token.type == "tr_open":
            found[start] = Block("row", start, end)
        elif token.type == "heading_open" and end - start == 2 and _UNDERLINE.fullmatch(lines[start + 1]):
            found[start] = Block("heading", start, end, int(token.tag[1]), lines[start].strip())
    return found


def _loose_block(lines: list[str], at: int, structures: dict[int, Block]) -> Block:
    """People write lists and tables that CommonMark doesn't know, such as "•" and rows with no header."""
    line = lines[at]
    heading = HEADING.match(line)
    if heading:
        return Block("heading", at, at + 1, len(heading[1]), heading[2])
    if _stands_alone(line) or structures.get(at - 1, Block("paragraph", 0, 0)).kind == "row":
        return Block("row", at, at + 1)
    end = at + 1
    while end < len(lines) and end not in structures and not _stands_alone(lines[end]):
        if LIST_MARK.match(lines[end]):
            break
        end += 1
    if LIST_MARK.match(line):
        return Block("item", at, end)
    return Block("paragraph", at, end)


def _stands_alone(line: str) -> bool:
    return bool(not line.strip() or HEADING.match(line) or TABLE_ROW.match(line))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # imported late, so that decoding needs only torch and transformers

    # Indented lines are seldom code outside a manual, and tags don't end a paragraph for a reader.
    return MarkdownIt().enable("table").disable(["code", "html_block", "reference", "inline", "text_join"])
