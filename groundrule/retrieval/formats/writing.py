"""Blocks as the Markdown that is cut into passages, and that a citation's offsets refer to."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from groundrule.markdown import FENCE, HEADING, LIST_MARK
from groundrule.retrieval.formats.document import Block, Code, Heading, Item, Paragraph, Place, Table
from groundrule.retrieval.formats.inline import clean
from groundrule.retrieval.formats.tables import Written, write_table

_DEEPEST_HEADING = 6
_REPEATED_HEADINGS = 2
_LONGEST_HEADING = 200
_LONGEST_LEAD_IN = 600


def write_markdown(blocks: Iterable[Block]) -> str:
    tidied = list(_tidy(blocks))
    writer = _Writer()
    for block, following in zip(tidied, [*tidied[1:], None], strict=False):
        if isinstance(block, Heading) and not _heads(block, following):
            block = Paragraph(block.text)
        writer.write(block)
    return "".join(writer.parts).strip()


def _tidy(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Paragraph):
            block = replace(block, text="\n".join(filter(None, map(clean, block.text.splitlines()))))
        elif isinstance(block, Heading | Item):
            block = replace(block, text=clean(block.text))
        if isinstance(block, Place | Table) or block.text.strip():
            yield block


def _heads(heading: Heading, following: Block | None) -> bool:
    """A heading is only read with the text below it, so one that has none is written as text."""
    if following is None or len(heading.text) > _LONGEST_HEADING:
        return False
    if isinstance(following, Heading):
        return following.level > heading.level
    return not isinstance(following, Place) or following.is_page


class _Writer:
    """A new page repeats the headings that are open, and the sentence that opened a list which goes on."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._place: Place | None = None
        self._is_place_written = True
        self._headings: list[Heading] = []
        self._openers: list[Paragraph | Item] = []
        self._last_table: Written | None = None
        self._in_list = False
        self._is_list_broken = False

    def write(self, block: Block) -> None:
        if isinstance(block, Place):
            self._place = block
            self._is_place_written = False
            self._is_list_broken = True
            if not block.is_page:
                self._headings = []
                self._openers = []
            return
        if isinstance(block, Paragraph) and block.is_aside:
            self._write_place()
            self._write(block)
            self._is_list_broken = True
            return
        self._close(block)
        self._write_place()
        if self._is_list_broken:
            for opener in self._openers:
                self._write(opener)
        self._is_list_broken = False
        self._write(block)
        self._open(block)

    def _close(self, block: Block) -> None:
        if isinstance(block, Heading):
            self._headings = [each for each in self._headings if each.level < block.level]
        if isinstance(block, Item):
            self._openers = [each for each in self._openers if isinstance(each, Paragraph) or each.depth < block.depth]
        else:
            self._openers = []

    def _open(self, block: Block) -> None:
        if isinstance(block, Heading):
            self._headings.append(block)
        elif isinstance(block, Item) or (isinstance(block, Paragraph) and block.text.endswith(":")):
            self._openers.append(replace(block, text=block.text[-_LONGEST_LEAD_IN:]))

    def _write_place(self) -> None:
        if self._place and not self._is_place_written:
            self._add(f"# {clean(self._place.name)}")
            for heading in self._headings[-_REPEATED_HEADINGS:]:
                self._write(heading)
        self._is_place_written = True

    def _write(self, block: Block) -> None:
        if isinstance(block, Heading):
            level = block.level
            if self._place:
                level += 1
            self._add(f"{'#' * min(level, _DEEPEST_HEADING)} {block.text}")
        elif isinstance(block, Paragraph):
            self._add("\n".join(map(_plain, block.text.splitlines())))
        elif isinstance(block, Item):
            self._add(_item(block), is_item=True)
        elif isinstance(block, Code):
            fence = "~~~~" if "```" in block.text else "```"
            self._add("\n".join([fence, *block.text.strip("\r\n").splitlines(), fence]))
        elif isinstance(block, Table):
            for table in write_table(block, self._last_table):
                for title in table.titles:
                    self._add(_plain(title))
                self._add("\n".join(table.lines))
                self._last_table = table

    def _add(self, text: str, is_item: bool = False) -> None:
        self.parts += ["\n" if is_item and self._in_list else "\n\n", text]
        self._in_list = is_item


def _item(item: Item) -> str:
    text = f"{item.label} {item.text}".strip()
    if not item.label or not LIST_MARK.match(text):
        text = f"- {text}"
    return "  " * item.depth + text


def _plain(line: str) -> str:
    """Text that only looks like a heading or a fence, such as "# of staff", is kept from becoming one."""
    if HEADING.match(line) or FENCE.match(line):
        return f"\\{line}"
    return line
