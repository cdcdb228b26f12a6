"""What every reader makes of a file: a list of blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


class UnreadableError(Exception):
    """Why a file can't be read, in words that follow its name."""


@dataclass(frozen=True)
class Place:
    """The start of a page, slide or sheet, which citations name. Headings and lists go on over a page."""

    name: str
    is_page: bool = False


@dataclass(frozen=True)
class Heading:
    """A heading. The outermost has `level` 1."""

    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    """Running text. A line end in it is one that the author made. An aside, such as a footer, ends no list."""

    text: str
    is_aside: bool = False


@dataclass(frozen=True)
class Item:
    """A list item. `label` is its number as shown, such as "2." or "(a)", and is empty for a bullet."""

    text: str
    label: str = ""
    depth: int = 0


@dataclass(frozen=True)
class Code:
    """Lines whose spacing matters."""

    text: str


@dataclass(frozen=True, eq=False)
class Cell:
    """A table's cell. A merged one is the same object in each place that it covers.

    Args:
        text: Its words.
        is_strong: Whether it is bold, or marked as a header.
    """

    text: str = ""
    is_strong: bool = False


Row = Sequence[Cell]


@dataclass(frozen=True)
class Table:
    """Rows as they are laid out, with any title and header among them.

    Args:
        rows: They may differ in length.
        expects_header: Whether tables begin with a header in this kind of file, as in CSV.
        may_continue: Whether it lines up with a table that ended the page before.
    """

    rows: Sequence[Row]
    expects_header: bool = False
    may_continue: bool = False


Block = Place | Heading | Paragraph | Item | Code | Table


@dataclass
class Document:
    """A file's blocks in reading order. `unread` says which parts of it were left out, and why."""

    blocks: list[Block]
    unread: list[str] = field(default_factory=list)


def term(text: str) -> Item:
    """A term of a definition list. What defines it is nested below, so that the two are never read apart."""
    return Item(f"{text.strip().removesuffix(':')}:")


def text_of(blocks: Iterable[Block]) -> str:
    """The words of some blocks as one line, for a cell or a note."""
    parts = []
    for block in blocks:
        if isinstance(block, Item):
            parts.append(f"{block.label or '•'} {block.text}")
        elif isinstance(block, Table):
            parts += [cell.text for row in block.rows for cell in dict.fromkeys(row)]
        elif not isinstance(block, Place):
            parts.append(block.text)
    return " ".join(parts).strip()
