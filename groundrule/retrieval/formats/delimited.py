"""CSV and TSV files."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.retrieval.formats.tables import as_lines, header_row, tidy


def read(file: Path) -> str:
    text = re.sub(r"\Asep=.\n", "", read_text(file))
    delimiter = max("\t;,|", key=lambda delimiter: _regularity(text, delimiter))
    if not _regularity(text, delimiter)[0]:  # one column, whose commas are its own
        delimiter = "\t"
    reader = _reader(text, delimiter, strict=True)
    try:
        rows = [(reader.line_num, row) for line in reader for row in tidy([line])]
    except csv.Error as error:
        raise GroundruleError(f"{file}, line {reader.line_num} has a stray or unclosed quote: {error}") from error
    at = header_row([row for _, row in rows]) if rows else 0
    for line, row in rows[at:]:
        if any(row[len(rows[at][1]) :]):
            raise GroundruleError(f"{file}, line {line} has more cells than the header on line {rows[at][0]}")
    return as_lines(row for _, row in rows)


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows have the commonest width above one, and that width."""
    widths = Counter(len(row) for row in _reader(text[:65_536], delimiter) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
