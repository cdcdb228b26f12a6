"""Building a table from cells that hold blocks and span rows or columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from groundrule.retrieval.formats.document import Block, Cell, Heading, Table, UnreadableError, text_of

MOST_CELLS = 5_000_000
_WIDEST_SPAN = 100
_EMPTY = Cell()


@dataclass(frozen=True)
class Box:
    """A cell as a file describes it. The places that it covers have no box of their own."""

    blocks: Sequence[Block]
    is_strong: bool = False
    across: int = 1
    down: int = 1


def lay_out(rows: Sequence[Sequence[Box]]) -> list[Block]:
    """A table, or else the blocks of one that is only there to arrange the page."""
    blocks = [block for row in rows for box in row for block in box.blocks]
    if any(_is_section(box) for row in rows for box in row) or all(len(row) < 2 for row in rows):
        return blocks

    grid: list[dict[int, Cell]] = [{} for _ in rows]
    size = 0
    for at, row in enumerate(rows):
        column = 0
        for box in row:
            while column in grid[at]:
                column += 1
            cell = Cell(text_of(box.blocks), box.is_strong)
            across = range(column, column + min(max(box.across, 1), _WIDEST_SPAN))
            for covered in grid[at : at + max(box.down, 1)]:
                covered.update(dict.fromkeys(across, cell))
                size += len(across)
            check_cells(size)
    check_cells(sum(max(row, default=0) for row in grid))
    return [Table([[row.get(column, _EMPTY) for column in range(max(row, default=-1) + 1)] for row in grid])]


def _is_section(box: Box) -> bool:
    """A heading alone in a cell is only the cell's style."""
    if any(isinstance(block, Table) for block in box.blocks):
        return True
    return len(box.blocks) > 1 and any(isinstance(block, Heading) for block in box.blocks)


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise UnreadableError(f"has a table with more than the limit of {MOST_CELLS:,} cells")
