"""PowerPoint files. Hidden slides and the speaker's notes are left out, since the audience doesn't see them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from groundrule.retrieval.formats.document import Block, Cell, Document, Heading, Item, Paragraph, Place, Table, text_of
from groundrule.retrieval.formats.grid import Box, lay_out
from groundrule.retrieval.formats.inline import numeral, raised
from groundrule.retrieval.formats.package import check_package, name_of, parse_xml

_TRUE = ("1", "true")
_FALSE = ("0", "false")
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_REPEATED = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read(file: Path) -> Document:
    check_package(file)
    blocks: list[Block] = []
    for number, slide in enumerate(pptx.Presentation(str(file)).slides, 1):
        if slide.element.get("show") in _FALSE:
            continue
        blocks.append(Place(f"Slide {number}"))
        title = slide.shapes.title
        if title is not None:
            blocks.append(Heading(text_of(_text(title.text_frame)), 1))
        blocks += _shapes(shape for shape in slide.shapes if shape != title)
    return Document(blocks)


def _shapes(shapes: Iterable[Any]) -> list[Block]:
    """In the order in which a screen reader takes them."""
    blocks: list[Block] = []
    for shape in shapes:
        kind = shape.placeholder_format.type if shape.is_placeholder else None
        if kind in _REPEATED or shape.element.xpath("string(*/p:cNvPr/@hidden)") in _TRUE:
            continue
        if isinstance(shape, GroupShape):
            blocks += _shapes(shape.shapes)
        elif shape.has_text_frame:
            blocks += _text(shape.text_frame, kind in _BULLETED)
        elif getattr(shape, "has_table", False):
            blocks += _table(shape.table)
        elif getattr(shape, "has_chart", False):
            blocks += _chart(shape.chart)
        else:
            blocks += _diagram(shape)
    return blocks


def _text(frame: Any, has_bullets: bool = False) -> list[Block]:
    blocks: list[Block] = []
    counts: Counter[int] = Counter()
    for paragraph in frame.paragraphs:
        element = paragraph._p
        text = "".join(map(_run, element))
        if not text.strip():
            continue
        depth = paragraph.level
        counts = Counter({level: count for level, count in counts.items() if level <= depth})
        numbering = element.find("{*}pPr/{*}buAutoNum")
        if numbering is not None:
            number = int(numbering.get("startAt", 1)) + counts[depth]
            style = _NUMERALS.get(numbering.get("type", "")[: len("alphaLc")], "1")
            blocks.append(Item(text, f"{numeral(number, style)}.", depth))
            counts[depth] += 1
            continue
        counts[depth] = 0
        is_bulleted = has_bullets and element.find("{*}pPr/{*}buNone") is None
        if is_bulleted or element.find("{*}pPr/{*}buChar") is not None:
            blocks.append(Item(text, depth=depth))
        else:
            blocks.append(Paragraph(text))
    return blocks


def _run(run: Any) -> str:
    if name_of(run) == "br":
        return "\n"
    text: str = run.findtext("{*}t") or ""
    for properties in run.iterfind("{*}rPr"):
        if properties.get("strike", "noStrike") != "noStrike":
            return ""
        if float(properties.get("baseline", "0").rstrip("%")) > 0:
            return raised(text)
    return text


def _table(table: Any) -> list[Block]:
    rows: list[list[Box]] = []
    for row in table.rows:
        boxes = []
        for cell in row.cells:
            if cell.is_spanned:
                continue
            runs = [run for paragraph in cell.text_frame.paragraphs for run in paragraph.runs]
            is_strong = (table.first_row and not rows) or all(run.font.bold for run in runs)
            boxes.append(Box(_text(cell.text_frame), is_strong, cell.span_width, cell.span_height))
        rows.append(boxes)
    return lay_out(rows)


def _chart(chart: Any) -> list[Block]:
    """The figures behind a chart that has categories, with a row for each."""
    blocks: list[Block] = []
    if chart.has_title:
        blocks += _text(chart.chart_title.text_frame)
    for plot in chart.plots:
        columns = [["", *plot.categories]]
        for series in plot.series:
            columns.append([series.name, *("" if value is None else f"{value:.15g}" for value in series.values)])
        rows = [[Cell(str(text)) for text in row] for row in zip(*columns, strict=False)]
        if len(rows) > 1:
            blocks.append(Table(rows, expects_header=True))
    return blocks


def _diagram(shape: Any) -> list[Block]:
    """SmartArt keeps its text in a part of its own."""
    blocks: list[Block] = []
    for name in shape.element.xpath(".//*[local-name() = 'relIds']/@r:dm"):
        for paragraph in parse_xml(shape.part.related_part(name).blob).iter("{*}p"):
            blocks.append(Item("".join(map(_run, paragraph))))
    return blocks
