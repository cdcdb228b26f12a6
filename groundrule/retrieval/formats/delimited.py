"""CSV and TSV files."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.files import LARGEST_FILE, read_text
from groundrule.retrieval.formats.document import Cell, Document, Row, Table
from groundrule.retrieval.formats.grid import check_cells
from groundrule.retrieval.formats.headers import count_titles, filled, split_tables

_SAMPLE = 65_536  # characters, from which the delimiter is told

csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))


def read(file: Path) -> Document:
    text = re.sub(r"\Asep=.\n", "", read_text(file))
    delimiter = max("\t;,|", key=lambda delimiter: _regularity(text, delimiter))
    if not _regularity(text, delimiter)[0]:  # one column, whose commas are its own
        delimiter = "\t"
    check_cells(text.count(delimiter))

    reader = _reader(text, delimiter, strict=True)
    rows: list[Row] = []
    lines = {}
    try:
        for values in reader:
            rows.append([Cell(value.strip()) for value in values])
            lines[id(rows[-1])] = reader.line_num
    except csv.Error as error:
        raise GroundruleError(f"{file}, line {reader.line_num} has a stray or unclosed quote: {error}") from error

    for table in split_tables(rows):
        header, *body = table[count_titles(table) :]
        for row in body:
            if filled(row[len(header) :]):
                problem = f"line {lines[id(row)]} has more cells than the header on line {lines[id(header)]}"
                raise GroundruleError(f"{file}, {problem}")
    return Document([Table(rows, expects_header=True)])


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows have the commonest width above one, and that width."""
    widths = Counter(len(row) for row in _reader(text[:_SAMPLE], delimiter) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
