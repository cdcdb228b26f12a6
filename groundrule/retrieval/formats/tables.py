"""A table as lines that each make sense alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from groundrule.retrieval.formats import headers
from groundrule.retrieval.formats.document import Cell, Row, Table
from groundrule.retrieval.formats.inline import clean
from groundrule.text import LONGEST_SENTENCE

_LONGEST_SUBJECT = 100
_SHORT_TABLE = 2  # rows, which are read together in any case


@dataclass
class Written:
    """One table as text. `names` are those of its columns, if they are known."""

    titles: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    names: Sequence[str] = ()
    last_row: Row = ()


def write_table(table: Table, before: Written | None = None) -> list[Written]:
    """Each of the tables that the rows hold. The first may continue the one `before`."""
    written = []
    expects_header = table.expects_header
    if not table.may_continue:
        before = None
    for rows in headers.split_tables(_tidy(table.rows, keeps_columns=bool(before))):
        if before and before.names and headers.continues(rows, before.last_row):
            written.append(Written([], _labelled(rows, before.names), before.names, rows[-1]))
        else:
            written.append(_write(rows, expects_header))
        expects_header = False
        before = None
    return written


def as_lines(rows: Iterable[Sequence[str]]) -> str:
    """The lines of a table whose first row is its header."""
    table = Table([[Cell(text) for text in row] for row in rows], expects_header=True)
    return "\n".join(line for part in write_table(table) for line in part.lines)


def _tidy(rows: Sequence[Row], keeps_columns: bool) -> list[Row]:
    """The rows with clean text, and without the columns that are empty throughout."""
    cleaned = {cell: Cell(clean(cell.text).replace("|", "\\|"), cell.is_strong) for row in rows for cell in row}
    used = {at for row in rows for at, cell in enumerate(row) if keeps_columns or cleaned[cell].text}
    return [[cleaned[cell] for at, cell in enumerate(row) if at in used] for row in rows]


def _write(rows: Sequence[Row], expects_header: bool) -> Written:
    top = headers.count_titles(rows)
    depth = headers.header_depth(rows[top:], expects_header)
    titles = [" ".join(cell.text for cell in headers.filled(row)) for row in rows[:top]]
    if not depth:
        return Written(titles, _as_laid_out(rows[top:]))
    header = [[cell.text for cell in row] for row in rows[top : top + depth]]
    names = headers.column_names(rows[top : top + depth])
    body = [row for row in rows[top + depth :] if [cell.text for cell in row] not in header]
    if not body:
        return Written(titles, _as_laid_out(rows[top:]))
    used = {at for row in body if not _is_band(row) for at, cell in enumerate(row) if cell.text}
    unused = [name for at, name in enumerate(names) if name and at not in used]
    if unused:
        titles.append(f"Empty columns: {', '.join(unused)}")
    return Written(titles, _labelled(body, names), names, body[-1])


def _is_band(row: Row) -> bool:
    """Whether it is one cell across the table."""
    return len(row) > 1 and row[0] is row[1] and headers.filled(row) == [row[0]]


def _labelled(rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    lines = []
    for row in rows:
        if _is_band(row):
            lines += _lines([row[0].text])
            continue
        labelled = []
        for name, cell in zip_longest(names[: len(row)], row):
            if cell.text:
                labelled.append(f"{name.rstrip(':')}: {cell.text}" if name else cell.text)
        lines += _lines(labelled)
    return lines


def _as_laid_out(rows: Sequence[Row]) -> list[str]:
    """A first row that may be a header is underlined, so that it is shown above any row that is found."""
    lines = []
    for row in rows:
        if len(headers.filled(row)) == 1 and row[0].text:
            row = row[:1]
        cells = [cell.text for cell in row]
        if len(row) == 2 and cells[0] and row[0].is_strong and not row[1].is_strong:
            cells[0] = f"{cells[0].rstrip(':')}:"
        lines += _lines(cells)
    if len(rows) > _SHORT_TABLE and headers.looks_like_header(rows[0]):
        lines.insert(1, "|" + " --- |" * len(rows[0]))
    return lines


def _lines(cells: Sequence[str]) -> list[str]:
    """A row too long to be one sentence is cut between cells, and each piece begins with the first cell."""
    first, *rest = cells
    lines = [f"| {first} |"]
    for cell in rest:
        if len(lines[-1]) + len(f" {cell} |") > LONGEST_SENTENCE and lines[-1] != f"| {first} |":
            lines.append(f"| {first[:_LONGEST_SUBJECT]} |")
        lines[-1] += f" {cell} |"
    return lines
