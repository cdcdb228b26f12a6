"""Delimited text, Markdown tables and labelled rows. The csv module gives no offsets, so cells are found here."""

import re
from collections.abc import Sequence

from groundrule.markdown import HEADING, LIST_MARK, TABLE_ROW
from groundrule.policy.records.fields import Field, link_record
from groundrule.text import WORD

Row = list[Field]

_DELIMITERS = "\t|;,"
_CELLS = {mark: re.compile(rf' *+"((?:[^"]|"")*+)" *+(?=[{mark}\r\n]|\Z)|[^{mark}\r\n]*+') for mark in _DELIMITERS}
_ALIGNED_CELL = re.compile(r"\S++(?: \S++)*+")
_PIPE_CELL = re.compile(r"(?:[^|\\\r\n]|\\[^\r\n]?)*+")
_LINE = re.compile(r"[^\r\n]*")
_LINE_BREAKS = re.compile(r"(?:[ \t]*+[\r\n])*+")
_RULE = re.compile(r"[ \t|:+=]*+-[-|:+= \t]*+")
_LABEL = re.compile(r"(.{1,200}?): +(?=\S)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_QUANTITY = re.compile(r"[-+$€£]?(?!(?:19|20)\d\d\b)\d[\d.,% -]*+")  # not a year, which often names a column
_INDEX = Field(0, 0, "index", "label")
_HEADER_WORDS = 3
_LEAST_SPACED_CELLS = 6


def read_table(text: str, start: int, header: str = "") -> tuple[list[Field], int] | None:
    """The fields of a table that begins on this line, and its end. `header` is for rows that were cut from theirs."""
    if TABLE_ROW.match(text, start):
        rows, end, ruled = _pipe_rows(text, start)
        if header and not ruled:
            names = _pipe_rows(header, 0)[0][0]
            return _with_header(_labels(names), rows), end
        return _fields(rows, has_header=ruled), end

    line = _line(text, start)
    for delimiter in _DELIMITERS:
        if delimiter in _THOUSANDS.sub("", line) and not HEADING.match(line) and not LIST_MARK.match(line):
            found = _delimited_rows(text, start, delimiter)
            if found:
                rows, end = found
                return _fields(rows, has_header=not _is_data(rows[0])), end
    return _aligned_table(text, start)


def label_rows(header: Sequence[Field], rows: Sequence[Row], inherited: tuple[Field, ...] = ()) -> None:
    """Name each cell by its column. A row that is too wide ends under the last name."""
    for row in rows:
        for column, cell in enumerate(row):
            if header:
                cell.labels = (*cell.labels, header[min(column, len(header) - 1)])
        link_record([cell for cell in row if cell.text], inherited)


def _fields(rows: list[Row], *, has_header: bool) -> list[Field]:
    if has_header and rows and not _is_labelled(rows[0]):
        header = _labels(rows[0])
        return header + _with_header(header, rows[1:])

    fields = []
    for row in rows:
        for cell in row:
            fields += _take_label(cell)
        fields += _with_header([], [row])
    return fields


def _with_header(header: list[Field], rows: list[Row]) -> list[Field]:
    label_rows(header, rows)
    return [cell for row in rows for cell in row]


def _labels(row: Row) -> Row:
    for cell in row:
        cell.role = "label"
    return row


def _take_label(cell: Field) -> list[Field]:
    """Part "Price: 4.50" into a label and a value."""
    match = _LABEL.match(cell.text)
    if not match or cell.quote:
        return []
    label = Field(cell.start, cell.start + match.end(1), match[1], "label")
    cell.start += match.end()
    cell.text = cell.text[match.end() :]
    cell.labels = (label,)
    return [label]


def _is_labelled(row: Row) -> bool:
    return all(_LABEL.match(cell.text) for cell in row)


def _is_data(row: Row) -> bool:
    return any(_QUANTITY.fullmatch(cell.text) for cell in row)


def _line(text: str, start: int) -> str:
    return text[start : _match_end(_LINE, text, start)]


def _match_end(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _cell(text: str, start: int, end: int) -> Field:
    raw = text[start:end]
    start += len(raw) - len(raw.lstrip())
    return Field(start, start + len(raw.strip()), raw.strip())


def _pipe_rows(text: str, start: int) -> tuple[list[Row], int, bool]:
    """Rows that open with a bar, their end, and whether a rule sets the first apart as a header."""
    rows: list[Row] = []
    ruled = False
    at = end = start
    while TABLE_ROW.match(text, at):
        end = at + len(_line(text, at))
        if _RULE.fullmatch(text, at, end):
            ruled = ruled or len(rows) == 1
        else:
            rows.append(_pipe_row(text, text.index("|", at) + 1, end))
        at = end + len("\r\n") if text.startswith("\r\n", end) else end + 1
    if len(rows) > 1 and not _is_data(rows[0]) and not any(_LABEL.match(cell.text) for cell in rows[0]):
        ruled = True
    return rows or [[]], end, ruled


def _pipe_row(text: str, at: int, end: int) -> Row:
    row = []
    while at < end:
        cell_end = _match_end(_PIPE_CELL, text, at)
        row.append(_cell(text, at, cell_end))
        at = cell_end + 1
    return row


def _delimited_rows(text: str, start: int, delimiter: str) -> tuple[list[Row], int] | None:
    first, end = _delimited_row(text, start, delimiter)
    spaced = _is_spaced(text[start:end], delimiter)
    if spaced:
        first = _join_thousands(text, first)
    if not _could_open_table(first, spaced=spaced and delimiter != "|"):
        return None

    rows = [first]
    while end < len(text):
        at = _match_end(_LINE_BREAKS, text, end)
        row, row_end = _delimited_row(text, at, delimiter)
        if _RULE.fullmatch(text, at, row_end) and len(rows) == 1:
            end = row_end
            continue
        if len(row) > len(first):
            row = _join_thousands(text, row)
        after_gap = text.count("\n", end, at) > 1
        like_prose = _is_spaced(text[at:row_end], delimiter)
        if len(row) < 2 or (len(row) != len(first) and (after_gap or like_prose)):
            break
        if after_gap and like_prose:
            break
        if len(rows) == 1 and len(row) > len(first) and not _is_data(row):  # the first line was a title
            break
        rows.append(row)
        end = row_end

    too_few = spaced and delimiter != "|" and len(rows) * len(first) < _LEAST_SPACED_CELLS
    if len(rows) < 2:
        return None
    if _is_labelled(first):
        same_labels = first[0].text.partition(":")[0] == rows[1][0].text.partition(":")[0]
        return (rows, end) if same_labels else None
    if too_few:
        return None
    return rows, end


def _aligned_table(text: str, start: int) -> tuple[list[Field], int] | None:
    """Columns set apart by runs of spaces, as pandas prints them. Its index has no name."""
    header, end = _aligned_row(text, start)
    if _is_labelled(header[:1]) or _is_data(header) or not _could_open_table(header, spaced=True):
        return None
    if HEADING.match(text, start) or LIST_MARK.match(text, start):
        return None

    fields = _labels(header).copy()
    while end < len(text):
        at = _match_end(_LINE_BREAKS, text, end)
        row, row_end = _aligned_row(text, at)
        if not _RULE.fullmatch(text, at, row_end):
            if len(row) < 2 or text.count("\n", end, at) > 1:
                break
            has_index = len(row) > len(header)
            label_rows([_INDEX, *header] if has_index else header, [row])
            fields += row
        end = row_end
    return (fields, end) if len(fields) > len(header) else None


def _aligned_row(text: str, at: int) -> tuple[Row, int]:
    end = _match_end(_LINE, text, at)
    return [Field(*match.span(), match[0]) for match in _ALIGNED_CELL.finditer(text, at, end)], end


def _is_spaced(line: str, delimiter: str) -> bool:
    """Whether a space follows every delimiter, as it does in prose."""
    line = _THOUSANDS.sub("", line)
    return delimiter != "\t" and line.count(delimiter) == (line + " ").count(delimiter + " ")


def _could_open_table(row: Row, *, spaced: bool) -> bool:
    filled = [cell for cell in row if WORD.search(cell.text)]
    if len(row) < 2 or len(filled) < max(len(row) / 2, 2 if row[0].text else 1):
        return False
    if _is_labelled(row):
        return True
    if row[0].text.endswith(":") or (spaced and _LABEL.match(row[0].text)):
        return False
    if not spaced and (row[0].text or len(row) > 2):
        return True
    for cell in row:
        if not cell.text or len(cell.text.split()) > _HEADER_WORDS or cell.text.endswith((".", "?", "!")):
            return False
    return True


def _delimited_row(text: str, at: int, delimiter: str) -> tuple[Row, int]:
    row = []
    while True:
        match = _CELLS[delimiter].match(text, at)
        assert match  # the pattern accepts an empty cell
        if match[1] is None:
            row.append(_cell(text, at, match.end()))
        else:
            row.append(Field(*match.span(1), match[1].replace('""', '"'), quote='""'))
        if not text.startswith(delimiter, match.end()):
            return row, match.end()
        at = match.end() + 1


def _join_thousands(text: str, row: Row) -> Row:
    """Mend a number such as 148,000 that was written without quotes."""
    spans = [[row[0], row[0]]]
    for cell in row[1:]:
        last = spans[-1][1]
        if cell.start == last.end + 1 and _THOUSANDS.match(text, last.end):
            spans[-1][1] = cell
        else:
            spans.append([cell, cell])
    return [first if first is last else _cell(text, first.start, last.end) for first, last in spans]
