"""PDF files. Each page becomes a section, so that a citation's heading names it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from groundrule.errors import GroundruleError, PartlyReadError
from groundrule.retrieval.formats.tables import as_lines, header_row, plain, tidy
from groundrule.text import WORD

_BULLET = re.compile(r"\A(?:[•◦▪●\uf0b7\uf0a7]|\(cid:\d+\) )\s*")


def read(file: Path) -> str:
    sections, header, unread = [], [""], []
    try:
        with pdfplumber.open(file) as document:
            for page in document.pages:
                text, header = _page(page, header)
                if WORD.search(re.sub(r"\(cid:\d+\)", "", text)):
                    sections.append(f"# Page {page.page_number}\n\n{text}")
                elif page.images or "(cid:" in text:
                    unread.append(str(page.page_number))
                page.close()
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise GroundruleError(f"{file} is encrypted: save a copy with no password") from error
        raise
    if unread and not sections:
        raise GroundruleError(f"{file} is scanned, or its fonts hide its text: run it through OCR first")
    if unread:
        message = f"{file}: page(s) {', '.join(unread)} hold only pictures or hidden text, and are left out"
        raise PartlyReadError(f"{message}: run it through OCR", "\n\n".join(sections))
    return "\n\n".join(sections)


def _page(page: Any, carried: Sequence[str]) -> tuple[str, list[str]]:
    """The page's text, and the header of a table that ends it, which may go on over the page."""
    tables = [(table.bbox, rows) for table in page.find_tables() if len((rows := tidy(table.extract()) or [[]])[0]) > 1]

    def outside(thing: dict[str, Any]) -> bool:
        x, y = (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2
        return not any(left <= x <= right and top <= y <= bottom for (left, top, right, bottom), _ in tables)

    # In the order in which the words were drawn, two columns aren't read across.
    blocks = list(_paragraphs(page.filter(outside).extract_words(use_text_flow=True, x_tolerance_ratio=0.15)))
    header: list[str] = []
    for number, ((_, top, _, bottom), rows) in enumerate(tables):
        goes_on = (
            not number and len(rows[0]) == len(carried) and all(at > top or at < 0.08 * page.height for at, _ in blocks)
        )
        header = list(carried if goes_on else rows[header_row(rows)])
        text = as_lines(rows, carried if goes_on else ())
        blocks.insert(next((n for n, (at, _) in enumerate(blocks) if at > top), len(blocks)), (top, text))
        header *= all(at < bottom or at > 0.92 * page.height for at, _ in blocks)
    return "\n\n".join(text for _, text in blocks), header


def _paragraphs(words: Sequence[dict[str, Any]]) -> Iterator[tuple[float, str]]:
    """Each paragraph with its height on the page. A gap, or a change in the size of the type, begins another."""
    lines: list[list[dict[str, Any]]] = []
    for word in words:
        if not lines or abs(word["bottom"] - lines[-1][-1]["bottom"]) > word["height"] / 2:
            lines.append([])
        lines[-1].append(word)
    top, texts = 0.0, list[str]()
    for before, line in zip([None, *lines], lines, strict=False):
        first = line[0]
        near = before and first["top"] - before[0]["bottom"] < 0.6 * first["height"]
        if texts and not (before and near and abs(first["height"] - before[-1]["height"]) < 1):
            yield top, "\n".join(texts)
            texts = []
        top = top if texts else first["top"]
        texts.append(plain(_BULLET.sub("- ", " ".join(word["text"] for word in line))))
    if texts:
        yield top, "\n".join(texts)
