"""Web pages, and the HTML that Word files are turned into."""

import re
import warnings
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, UnusualUsageWarning
from markdownify import MarkdownConverter

from groundrule.retrieval.formats.tables import as_lines, plain

_UNSEEN = "head, script, style, template, noscript, svg, nav, img, [hidden]"
_WIDEST_SPAN = 100


class _Converter(MarkdownConverter):
    def convert_table(self, el: Any, text: str, parent_tags: Any) -> str:
        caption = [[el.caption.get_text(" ")]] if el.caption else []
        return f"\n\n{as_lines(caption + _grid(el))}\n\n"

    def convert_p(self, el: Any, text: str, parent_tags: Any) -> str:
        return str(super().convert_p(el, plain(text.strip()), parent_tags))  # type: ignore[misc]


def read(file: Path) -> str:
    return to_markdown(file.read_bytes())


def to_markdown(page: str | bytes) -> str:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        soup = BeautifulSoup(page, "lxml")
    for element in soup.select(_UNSEEN):
        element.decompose()
    for long_list in soup.select("ol:has(> li:nth-child(1000))"):
        long_list.name = "ul"  # the converter numbers an item by counting those before it
    # A table that holds headings or other tables is there for the layout.
    for table in soup.select("table:has(table, h1, h2, h3)"):
        own = [each for each in table.find_all(["tr", "td", "th"]) if each.find_parent("table") is table]
        for element in [table, *own]:
            element.name = "div"
    unmarked = ["a", "b", "strong", "i", "em", "code", "hr", "blockquote"]
    converter = _Converter(
        heading_style="atx", bullets="-", strip=unmarked, escape_asterisks=False, escape_underscores=False
    )
    return re.sub(r"\n{3,}", "\n\n", converter.convert_soup(soup).replace("\r\n", "\n").replace("\xa0", " ")).strip()


def _grid(table: Any) -> list[list[str]]:
    """The rows, with a merged cell in each place that it covers. Header rows are joined into one."""
    rows = table.find_all("tr")
    grid: list[dict[int, str]] = [{} for _ in rows]
    for at, row in enumerate(rows):
        cells, column = row.find_all(["td", "th"], recursive=False), 0
        for cell in cells:
            while column in grid[at]:
                column += 1
            across = range(column, column + (_span(cell, "colspan") if len(cells) > 1 else 1))
            for covered in grid[at : at + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(across, cell.get_text(" ")))
    width = max((max(row, default=-1) + 1 for row in grid), default=0)
    lines = [[row.get(column, "") for column in range(width)] for row in grid]
    if width == 2 and all(row.th and row.td for row in rows):  # each row is a name and its value
        return [[f"{name.strip().rstrip(':')}:", value] for name, value in lines]
    heads = [at for at, row in enumerate(rows[:3]) if not row.td and len(grid[at]) > 1]
    if 1 < len(heads) < len(rows):
        joined = [" ".join(dict.fromkeys(names)) for names in zip(*(lines[at] for at in heads), strict=True)]
        lines[heads[0] : heads[-1] + 1] = [joined]
    return lines


def _span(cell: Any, name: str) -> int:
    value = str(cell.get(name, "")).strip()
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
