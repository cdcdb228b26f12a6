"""PDF files. PDFium gives the words and rules, and the modules here find their structure."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pypdfium2

from groundrule.forking import ForkSafeLock
from groundrule.retrieval.formats.document import Document, UnreadableError
from groundrule.retrieval.formats.pdf import ocr, ruled, unruled
from groundrule.retrieval.formats.pdf.columns import split_columns
from groundrule.retrieval.formats.pdf.drawing import has_picture, read_page
from groundrule.retrieval.formats.pdf.flow import Sheet, to_blocks
from groundrule.retrieval.formats.pdf.geometry import Line, Page, PlacedTable, lines_of
from groundrule.retrieval.formats.pdf.margins import MarginLine, find_running, margin_lines
from groundrule.retrieval.formats.pdf.paragraphs import group_lines

_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_STAMP_WORDS = 20  # a scanner may add this many to a picture of a page
_LEGIBLE_SHARE = 0.5
_NO_OCR = "page(s) {} are scanned, or their fonts hide their text, and are left out: install the ocr extra to read them"
_ILLEGIBLE = "page(s) {} are scanned, and some of their text is illegible and left out"

_pdfium = ForkSafeLock()  # it isn't safe in threads


def read(file: Path) -> Document:
    with _pdfium.lock:
        pages, unread = _read_pages(file)

    tables = {}
    margins: list[MarginLine] = []
    for page in pages:
        tables[page.number], page.words = ruled.take_tables(page)
        margins += margin_lines(page, page.words)
    running: dict[int, dict[MarginLine, bool]] = defaultdict(dict)
    for line, is_kept in find_running(margins, len(pages)).items():
        running[line.page][line] = is_kept
    sheets = [_sheet(page, tables[page.number], running[page.number]) for page in pages]

    message = _ILLEGIBLE if ocr.is_installed() else _NO_OCR
    return Document(to_blocks(sheets), [message.format(", ".join(map(str, unread)))] if unread else [])


def _read_pages(file: Path) -> tuple[list[Page], list[int]]:
    try:
        document = pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnreadableError("is encrypted: save a copy with no password") from error
        raise
    pages = []
    unread = []
    with document:
        document.init_forms()
        for number, source in enumerate(document, 1):
            page = read_page(source, number, document.formenv)
            is_read = not _needs_ocr(page, source)
            if not is_read and ocr.is_installed():
                seen, is_read = ocr.recognise(source, number)
                page = max(page, seen, key=lambda each: len(each.words))
            if not is_read:
                unread.append(number)
            pages.append(page)
            source.close()
    return pages, unread


def _needs_ocr(page: Page, source: Any) -> bool:
    """Whether it is a picture of a page, or its fonts don't say which letters they draw."""
    text = "".join(word.text for word in page.words)
    if sum(map(str.isprintable, text)) < _LEGIBLE_SHARE * len(text):
        page.words = []
        return True
    return len(page.words) <= _STAMP_WORDS and has_picture(source, fills_page=bool(page.words))


def _sheet(page: Page, tables: Sequence[PlacedTable], running: dict[MarginLine, bool]) -> Sheet:
    sheet = Sheet(page.number, page.top, page.bottom, [])
    for line, is_kept in running.items():
        if is_kept:
            (sheet.footers if line.is_footer else sheet.headers).append(line.text)
    sheet.footers.append(page.turned)

    in_margins = {word.order for line in running for word in line.line.words}
    columns = split_columns([word for word in page.words if word.order not in in_margins])
    tables = list(tables)
    for at in reversed(range(len(columns))):
        own = [table for table in tables if not at or table.order > columns[at][0].order]
        tables = [table for table in tables if table not in own]
        found: list[Line | PlacedTable] = []
        lines = lines_of(columns[at])
        for table in sorted(own, key=lambda table: table.baseline):
            above = [line for line in lines if line.baseline < table.baseline]
            lines = lines[len(above) :]
            found += [*unruled.find_tables(above, page.horizontals), table]
        found += unruled.find_tables(lines, page.horizontals)
        sheet.columns.insert(0, group_lines(found))
    return sheet
