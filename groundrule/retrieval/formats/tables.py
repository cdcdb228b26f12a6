"""A table as lines that each make sense alone."""

import re
import statistics
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from groundrule.markdown import HEADING
from groundrule.text import LONGEST_SENTENCE

_LONGEST_NAME = 200
_QUANTITY = re.compile(r"[$€£]?(?!(?:19|20)\d\d\b)\d")  # not a year, which often names a column


def as_lines(table: Iterable[Sequence[str | None]], header: Sequence[str] = ()) -> str:
    """Unless a `header` is given, it is the first row that is about as full as the rest. Those above it are a title."""
    rows = tidy(table)
    if not rows:
        return ""
    at = -1 if header else header_row(rows)
    header = header or rows[at]
    titles = [plain(" ".join(filter(None, row))) for row in rows[: max(at, 0)]]
    body = [row for row in rows[at + 1 :] if row != header]
    headless = not body or _is_data(header)
    lines = [
        line for row in ([header, *body] if headless else body) for line in _lines(row, () if headless else header)
    ]
    return "\n\n".join([*titles, "\n".join(lines)])


def tidy(table: Iterable[Sequence[str | None]]) -> list[list[str]]:
    rows = ([" ".join((cell or "").split()) for cell in row] for row in table)
    return [row for row in rows if any(map(str.isalnum, "".join(row)))]


def header_row(rows: Sequence[Sequence[str]]) -> int:
    filled = [len([cell for cell in row if cell]) for row in rows]
    usual = statistics.median_high([count for count in filled if count > 1] or [1])
    # One name may be missing: that of a first column of labels, or of any column in a wide table.
    needed = (max(usual - 1, 2) if usual > 3 or (usual > 1 and not row[0]) else usual for row in rows)
    return next(at for at, (count, least) in enumerate(zip(filled, needed, strict=True)) if count >= least)


def plain(line: str) -> str:
    """Text that only looks like a heading, such as "# of staff", is kept from becoming one."""
    return f"\\{line}" if HEADING.match(line) else line


def _is_data(row: Sequence[str]) -> bool:
    """Whether a first row is no header: it is prose, or opens a list of names and values."""
    valued = len(row) == 2 and (row[0].endswith(":") or bool(_QUANTITY.match(row[1])))
    return valued or any(len(cell) > _LONGEST_NAME for cell in row)


def _lines(row: Sequence[str], header: Sequence[str]) -> list[str]:
    """A row too long to be one sentence is cut between cells, and each piece begins with the first cell."""
    first, *rest = [f"{name}: {cell}" if name else cell for name, cell in zip_longest(header, row) if cell]
    lines = [f"| {first} |"]
    for cell in rest:
        if len(lines[-1]) + len(cell) + 3 > LONGEST_SENTENCE and lines[-1] != f"| {first} |":
            lines.append(f"| {first[:100]} |")
        lines[-1] += f" {cell} |"
    return lines
