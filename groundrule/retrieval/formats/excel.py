"""Excel workbooks, with each value as it is displayed. Hidden sheets, rows and columns are left out."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import range_boundaries

from groundrule.retrieval.formats.document import Cell, Document, Place, Row, Table
from groundrule.retrieval.formats.grid import check_cells
from groundrule.retrieval.formats.inline import raised
from groundrule.retrieval.formats.number_formats import display
from groundrule.retrieval.formats.package import check_package, name_of

_TRUE = ("1", "true")
_EMPTY = Cell()

# The cells that have text, by row and then by column, both counted from 1.
Cells = dict[int, dict[int, Cell]]


def read(file: Path) -> Document:
    check_package(file)
    document = Document([])
    with file.open("rb") as stream, zipfile.ZipFile(file) as archive, warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, rich_text=True)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            layout = _Layout(archive.open(sheet._worksheet_path))
            document.blocks.append(Place(f"Sheet {sheet.title}"))
            document.blocks += _tables(_cells(sheet, layout))
            if layout.uncalculated:
                problem = f"sheet {sheet.title} has formulas with no saved value, from {layout.uncalculated}"
                document.unread.append(f"{problem}: open it in a spreadsheet program, and save it")
    return document


class _Layout:
    """What openpyxl doesn't tell of a sheet that it streams."""

    def __init__(self, stream: Any) -> None:
        self.merged: list[tuple[Any, ...]] = []
        self.hidden_rows: set[int] = set()
        self.hidden_columns: list[range] = []
        self.uncalculated = ""
        tags = ("{*}row", "{*}col", "{*}mergeCell", "{*}f", "{*}autoFilter")
        is_filtered = False
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
            name = name_of(element)
            if name == "mergeCell":
                self.merged.append(range_boundaries(element.get("ref")))
            elif name == "autoFilter":
                is_filtered = len(element) > 0
            elif name == "f":
                cell = element.getparent()
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    self.uncalculated = self.uncalculated or cell.get("r", "a cell")
            elif element.get("hidden") in _TRUE and name == "col":
                self.hidden_columns.append(range(int(element.get("min")), int(element.get("max")) + 1))
            elif element.get("hidden") in _TRUE:
                self.hidden_rows.add(int(element.get("r", 0)))
            if name == "row":
                element.clear()
        if is_filtered:  # a filter is a passing view, and a total of the rows that it shows would be wrong
            self.hidden_rows = set()

    def shows(self, row: int, column: int) -> bool:
        return row not in self.hidden_rows and not any(column in hidden for hidden in self.hidden_columns)


def _cells(sheet: Any, layout: _Layout) -> Cells:
    cells: Cells = {}
    count = 0
    sheet.reset_dimensions()  # some programs record the wrong size
    for row in sheet.iter_rows():
        count += len(row)
        check_cells(count)
        for cell in row:
            if cell.value is not None and layout.shows(cell.row, cell.column) and (text := _text(cell)):
                cells.setdefault(cell.row, {})[cell.column] = Cell(text, bool(cell.font.b))

    last_row = max(cells, default=0)
    last_column = max((max(row) for row in cells.values()), default=0)
    for left, top, right, bottom in layout.merged:
        if left in cells.get(top, {}):
            columns = range(left, min(right, last_column) + 1)
            for number in range(top, min(bottom, last_row) + 1):
                cells.setdefault(number, {}).update(dict.fromkeys(columns, cells[top][left]))
                count += len(columns)
                check_cells(count)
    return cells


def _text(cell: Any) -> str:
    if not isinstance(cell.value, CellRichText):
        return "" if cell.font.strike else display(cell.value, cell.number_format).strip()
    text = ""
    for part in cell.value:
        font = getattr(part, "font", cell.font)
        if not font.strike:
            text += raised(str(part)) if font.vertAlign == "superscript" else str(part)
    return text


def _tables(cells: Cells) -> Iterator[Table]:
    """Tables that stand side by side are read one after the other."""
    for columns in _side_by_side(cells):
        check_cells(len(cells) * len(columns))
        rows: list[Row] = []
        for number in sorted(cells):
            if number - 1 not in cells:
                rows.append(())
            rows.append([cells[number].get(column, _EMPTY) for column in columns])
        yield Table(rows, expects_header=True)


def _side_by_side(cells: Cells) -> list[list[int]]:
    """The used columns, cut at an empty one if what follows has labels of its own."""
    rows_of: dict[int, set[int]] = {}
    for number, row in cells.items():
        for column in row:
            rows_of.setdefault(column, set()).add(number)
    groups: list[list[int]] = []
    for column in sorted(rows_of):
        is_apart = column - 1 not in rows_of and column + 1 in rows_of
        has_labels = all(cells[number][column].text[:1].isalpha() for number in rows_of[column])
        if not groups or (is_apart and has_labels and len(groups[-1]) > 1):
            groups.append([])
        groups[-1].append(column)
    return groups
