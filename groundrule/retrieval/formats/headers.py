"""Telling a table's titles, header and data apart. A wrong label is worse than none, so a header needs evidence."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import batched, pairwise

from groundrule.retrieval.formats.document import Cell, Row

_DEEPEST_HEADER = 5
_LONGEST_NAME = 200
_WIDE_TABLE = 4  # columns, from which a header may lack one name
_SAMPLED_ROWS = 50
_SHORT_LIST = 3  # rows, below which like values are no evidence of a header
_VALUED_SHARE = 0.8  # of a column's cells, for it to be a column of values

_CURRENCY = r"[A-Z]{0,3}[$€£¥₹]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|RMB) "
_NUMBER = r"\.?\d(?:[\d.,'’ ]*\d)?"
_NOTE = r" ?[\[(]\w{1,2}[\])]"
_QUANTITY = re.compile(rf"[-−–+(~<> ]*+(?:{_CURRENCY})?[-−( ]*{_NUMBER}\)? ?(?:[%$€£]|[^\W\d]+)?\)?(?:{_NOTE})?")
_PERIOD = re.compile(r"(?<![\d$€£.])(?:19|20)\d\d(?![\d%]|[.,]\d)")
_BARE_YEAR = re.compile(r"(?:19|20)\d\d")
_RECENT_YEAR = re.compile(r"20(?:0[1-9]|[1-4]\d)\b")
_UNIT = re.compile(r"[^\w\s]?\W?000s?\W?")  # such as £'000, which heads a column of thousands
_SIGNS = ("$", "€", "£", "¥", "%")
_NO_VALUE = re.compile(r"\W*|n\W?[am]\W?|nil|none|null|nan|tb[acd]|unknown", re.IGNORECASE)
_MEASURE = re.compile(
    r"\b(?:price|cost|fee|rate|amount|total|value|sum|balance|budget|salary|pay|sale|revenue|limit|allowance|charge|"
    r"count|number|qty|quantity|stock|unit|size|population|headcount|age|grade|level|score|mark|rank|share|percent|"
    r"day|hour|week|month|year|minute|time|mile|weight|length|distance)s?\b|[%$€£]",
    re.IGNORECASE,
)
_CODED = re.compile(r"[\d@]")
_DIGITS = re.compile(r"[\d\s.,()−-]+")


def is_quantity(text: str) -> bool:
    """Whether a cell is an amount, and not a name or a year."""
    return bool(_QUANTITY.fullmatch(text)) and not _RECENT_YEAR.match(text) and not _UNIT.fullmatch(text)


def filled(row: Row) -> list[Cell]:
    """The cells that have text, each merged one once."""
    return [cell for cell in dict.fromkeys(row) if cell.text]


def split_tables(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """The rows that have text, cut wherever a new header follows data."""
    table: list[Row] = []
    data: Row = ()
    after_blank = False
    for row in rows:
        cells = filled(row)
        if not cells:
            after_blank = True
            continue
        if len(cells) > 1 or not row[0].text:
            if data and _is_new_header(row, data, after_blank):
                titles: list[Row] = []
                while len(filled(table[-1])) == 1 and table[-1] is not data:
                    titles.insert(0, table.pop())
                yield table
                table = titles
                data = ()
            elif _has_quantity(row) or (table and _is_strong(table[-1]) and not _is_strong(row) and row[0].text):
                data = row
            after_blank = False
        table.append(row)
    if table:
        yield table


def count_titles(rows: Sequence[Row]) -> int:
    """How many of the first rows stand above the table, since they are narrower than it."""
    widths = [len(filled(row)) for row in rows[:_SAMPLED_ROWS]]
    if max(widths) < 2:
        return 0
    usual = statistics.median_high([width for width in widths if width > 1])
    needed = usual - 1 if usual >= _WIDE_TABLE else usual
    single = 0
    while widths[single] == 1 and rows[single][0].text:
        single += 1
    for at in range(single, len(widths)):
        row = rows[at]
        if not row[0].text or sum(bool(cell.text) for cell in row) >= needed:
            return single if _has_quantity(row) else at
    return single


def header_depth(rows: Sequence[Row], is_expected: bool) -> int:
    """How many of the first rows surely name the columns."""
    depth = 1
    while depth < min(_DEEPEST_HEADER, len(rows) - 1) and _extends_header(rows[depth - 1], rows[depth]):
        depth += 1
    header = rows[:depth]
    body = rows[depth : depth + _SAMPLED_ROWS]
    if not body or not all(map(_could_be_names, header)):
        return 0
    if len(filled(header[-1])) == 2 and _names_its_value(header[-1]):
        return 0
    stands_out = _is_strong(header[-1]) and not all(map(_is_strong, body))
    has_corner = not header[0][0].text and any(row[0].text for row in body)
    has_groups = depth > 1 and any(left is right and left.text for left, right in pairwise(header[0]))
    if is_expected or stands_out or has_corner or has_groups or _differs_from_body(header[-1], body):
        return depth
    return 0


def column_names(header: Sequence[Row]) -> list[str]:
    """One name for each column, from all of the header's rows."""
    width = max(map(len, header))
    rows = [[cell.text for cell in row] + [""] * (width - len(row)) for row in header]
    for row in rows[:-1]:
        row[1:] = _spread(row[1:], rows[-1][1:])
    return [" ".join(dict.fromkeys(filter(None, column))) for column in zip(*rows, strict=True)]


def _spread(groups: list[str], names: list[str]) -> list[str]:
    """A name that was typed over one column goes to all of its group, if the names below show where groups end."""
    count = len(list(filter(None, groups)))
    if not count or len(names) % count:
        return groups
    size = len(names) // count
    repeats = count > 1 and names == names[:size] * count
    are_periods = count == 1 and all(map(_PERIOD.search, names)) and not _PERIOD.search("".join(groups))
    parts = [list(filter(None, part)) for part in batched(groups, size, strict=True)]
    if not (repeats or are_periods) or not all(parts):
        return groups
    return [name for (name,) in parts for _ in range(size)]


def continues(rows: Sequence[Row], last_row: Row) -> bool:
    """Whether rows that begin a page are more data like `last_row`, with amounts in the same columns."""
    if max(map(len, rows)) != len(last_row) or (_is_strong(rows[0]) and not _is_strong(last_row)):
        return False
    for row in rows[:_SHORT_LIST]:
        for cell, before in zip(row, last_row, strict=False):
            are_given = _says_something(cell) and _says_something(before)
            if are_given and is_quantity(cell.text) != is_quantity(before.text):
                return False
    return True


def looks_like_header(row: Row) -> bool:
    """Whether a row that isn't surely a header is worth showing above the others."""
    if len(filled(row)) < 2 or (len(filled(row)) == 2 and _names_its_value(row)):
        return False
    return _is_strong(row) or (_could_be_names(row) and _has_one_case(row))


def _could_be_names(row: Row) -> bool:
    return not _has_quantity(row) and all(len(cell.text) <= _LONGEST_NAME for cell in row)


def _has_quantity(row: Row) -> bool:
    years = [cell for cell in row if _BARE_YEAR.fullmatch(cell.text)]
    if len(years) < 2:
        years = []
    return any(is_quantity(cell.text) and cell not in years for cell in row)


def _is_strong(row: Row) -> bool:
    return all(cell.is_strong for cell in row if cell.text)


def _has_one_case(row: Row) -> bool:
    return len({cell.text[0].isupper() for cell in filled(row) if cell.text[0].isalpha()}) < 2


def _names_its_value(row: Row) -> bool:
    name, value = filled(row)
    return (name.text.endswith(":") and not value.text.endswith(":")) or (name.is_strong and not value.is_strong)


def _extends_header(above: Row, row: Row) -> bool:
    """Whether `row` names the columns further, as years do under "Leave"."""
    others = [cell for cell in row if cell is not row[0]]
    if _has_quantity(row) or not any(_says_something(cell) or cell.text in _SIGNS for cell in others):
        return False
    names = [cell.text for cell in above[1:]]
    has_groups = any(left.text and left.text == right.text for left, right in pairwise(above))
    has_gaps = not above[0].text and (len(row) > len(above) or not all(names))
    return not row[0].text or row[0] is above[0] or has_groups or has_gaps


def _differs_from_body(header: Row, body: Sequence[Row]) -> bool:
    """Whether a word or a period stands over a column of values that are alike."""
    if not _has_one_case(header) and len(header) == 2:
        return False
    for at, name in enumerate(header):
        cells = [row[at] for row in body if at < len(row) and len(filled(row)) > 1]
        values = [cell.text for cell in cells if _says_something(cell)]
        if not values or not _says_something(name):
            continue
        if _CODED.search(name.text):
            alike = [value for value in values if is_quantity(value) and _PERIOD.search(name.text)]
        elif len(header) == 2 and len(values) < _SHORT_LIST and not _MEASURE.search(name.text):
            alike = []  # "Client | Ash" above "Total | $5" has the shape of a header too
        elif len(header) == 2:  # a list of names and values has values of many kinds
            alike = [value for value in values if is_quantity(value) and _unit(value) == _unit(values[0])]
        else:
            alike = [value for value in values if _CODED.search(value)]
        if len(alike) >= _VALUED_SHARE * len(values):
            return True
    return False


def _unit(value: str) -> str:
    return _DIGITS.sub("", value.partition("[")[0]).removesuffix("s")


def _is_new_header(row: Row, data: Row, after_blank: bool) -> bool:
    """Whether `row` has names where the last row of `data` had amounts, or stands out after a gap."""
    if _has_quantity(row):
        return False
    over_amounts = [cell for cell, value in zip(row[1:], data[1:], strict=False) if is_quantity(value.text)]
    names = [cell for cell in over_amounts if _says_something(cell)]
    if _is_strong(row) and not _is_strong(data):
        return after_blank or bool(names)
    if not names:
        return False
    periods = [cell for cell in names if _PERIOD.search(cell.text)]
    return not row[0].text or len(periods) > 1 or (after_blank and len(names) == len(over_amounts))


def _says_something(cell: Cell) -> bool:
    return not _NO_VALUE.fullmatch(cell.text)
