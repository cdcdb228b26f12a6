"""Taking the words, rules and form values off a page, through PDFium."""

import ctypes
import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from groundrule.retrieval.formats.inline import check_box, raised
from groundrule.retrieval.formats.pdf.geometry import Page, Rule, Word

_QUARTER_TURN = 90
_SLANT = 5  # degrees, within which text counts as level
_SAMPLED_CHARACTERS = 25
_LINE_END_HYPHEN = "\x02"
_BOLD = re.compile(rb"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_FIXED_WIDTH = re.compile(rb"mono(?!type)|courier|consol|cmtt|sftt|NimbusMon|txtt", re.IGNORECASE)
_LONGEST_FONT_NAME = 256
_THICKEST_RULE = 3.0
_SHORTEST_RULE = 4.0
_MOST_SEGMENTS = 20_000  # more than this is a drawing
_SHORTEST_LEADER = 5  # dots
_FIELD_SIZE = 10.0
_MOST_OF_PAGE = 0.6
_TICKED_FIELDS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW

# These are shares of the size of the type.
_SCRIPT_SIZE = 0.9
_SCRIPT_RISE = (0.15, 0.7)
_SCRIPT_GAP = 0.5
_STRIKE_HEIGHT = (0.18, 0.42)


class _Font(NamedTuple):
    size: float
    is_bold: bool
    is_fixed_width: bool
    angle: float


def read_page(page: Any, number: int, forms: Any) -> Page:
    """The page, turned so that most of its text is upright."""
    characters = page.get_textpage()
    angle = _usual_angle(characters)
    upright = PdfMatrix().rotate(angle).scale(1, -1)
    _, top, _, bottom = upright.on_rect(*page.get_bbox())
    horizontals, verticals = _rules(page, upright)
    words, turned = _words(characters, upright, angle, horizontals)
    words = _with_scripts(_without_leaders(words))
    if forms:
        words += _fields(page, forms, upright, words)
    return Page(number, top, bottom, words, horizontals, verticals, turned)


def has_picture(page: Any, fills_page: bool) -> bool:
    """Whether the page has any picture, or one over most of it."""
    least = _MOST_OF_PAGE * page.get_width() * page.get_height() if fills_page else 0
    for picture in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if (right - left) * (top - bottom) >= least:
            return True
    return False


def _usual_angle(characters: Any) -> int:
    count = characters.count_chars()
    angles: Counter[int] = Counter()
    for at in range(0, count, count // _SAMPLED_CHARACTERS + 1):
        if not pdfium.FPDFText_IsGenerated(characters, at):
            angles[round(_font(characters, at).angle / _QUARTER_TURN) * _QUARTER_TURN % 360] += 1
    return max(angles, key=lambda angle: angles[angle], default=0)


def _font(characters: Any, at: int) -> _Font:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(characters, at, matrix)
    name = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
    pdfium.FPDFText_GetFontInfo(characters, at, name, _LONGEST_FONT_NAME, None)
    size = abs(pdfium.FPDFText_GetFontSize(characters, at)) * math.hypot(matrix.c, matrix.d)
    angle = math.degrees(math.atan2(matrix.b, matrix.a))
    return _Font(size or 1.0, bool(_BOLD.search(name.value)), bool(_FIXED_WIDTH.search(name.value)), angle)


def _words(characters: Any, upright: PdfMatrix, angle: int, horizontals: list[Rule]) -> tuple[list[Word], str]:
    """The level words in the file's order, and the text of the others. A change of height ends a word."""
    handle = characters.raw
    box = pdfium.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    from_x, _, from_y, _, _, _ = upright.get()
    words: list[Word] = []
    turned = ""
    word = None
    last_run = None
    for at in range(characters.count_chars()):
        letter = chr(pdfium.FPDFText_GetUnicode(handle, at))
        if letter.isspace():
            if turned and not turned.endswith(" "):
                turned += " "
            word = None
            continue

        run = bytes(pdfium.FPDFText_GetTextObject(handle, at))
        begins_run = run != last_run
        if begins_run:
            last_run = run
            font = _font(handle, at)
            is_level = abs((font.angle - angle + 180) % 360 - 180) <= _SLANT
            pdfium.FPDFText_GetCharOrigin(handle, at, x, y)
            baseline = upright.on_point(x.value, y.value)[1]
            strikes = _strikes(horizontals, baseline, font.size)
        if not is_level:
            turned += letter
            continue

        pdfium.FPDFText_GetLooseCharBox(handle, at, box)
        left, right = sorted((box.left * from_x + box.top * from_y, box.right * from_x + box.bottom * from_y))
        if strikes and any(rule.start < (left + right) / 2 < rule.end for rule in strikes):
            continue
        if word is None or _ends_word(word, left, right, baseline, font.size):
            word = Word("", left, right, baseline, font.size, at, font.is_bold, font.is_fixed_width, begins_run)
            words.append(word)
        word.text += "-" if letter == _LINE_END_HYPHEN else letter
        word.left = min(word.left, left)
        word.right = max(word.right, right)

    for word in words:
        if not word.text.isascii():  # PDFium may give the halves of a surrogate pair
            word.text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return words, turned.strip()


def _ends_word(word: Word, left: float, right: float, baseline: float, size: float) -> bool:
    gap = max(left - word.right, word.left - right)
    return gap > _SCRIPT_GAP * size or abs(baseline - word.baseline) > size * _SCRIPT_RISE[0]


def _without_leaders(words: list[Word]) -> list[Word]:
    """A row of dots only leads the eye to the next column."""
    kept = []
    for is_dots, group in groupby(words, key=lambda word: not word.text.strip(".")):
        run = list(group)
        if not is_dots or sum(len(word.text) for word in run) < _SHORTEST_LEADER:
            kept += run
    return kept


def _with_scripts(words: list[Word]) -> list[Word]:
    """Each superscript and subscript joins the word that it belongs to."""
    joined: list[Word] = []
    for word in words:
        before = joined[-1] if joined else None
        if before is None or not -word.size < word.left - before.right < _SCRIPT_GAP * max(before.size, word.size):
            joined.append(word)
        elif _is_script(word, before):
            script = raised(word.text) if word.baseline < before.baseline else word.text
            joined[-1] = replace(before, text=before.text + script, right=word.right)
        elif _is_script(before, word) and before.baseline < word.baseline:
            joined[-1] = replace(word, text=f"{raised(before.text)} {word.text}", left=before.left)
        else:
            joined.append(word)
    return joined


def _is_script(word: Word, base: Word) -> bool:
    lowest, highest = _SCRIPT_RISE
    rise = abs(base.baseline - word.baseline) / base.size
    return lowest < rise < highest and word.size < _SCRIPT_SIZE * base.size


def _strikes(horizontals: list[Rule], baseline: float, size: float) -> list[Rule]:
    """The rules that would strike out text on this baseline."""
    lowest, highest = _STRIKE_HEIGHT
    first = bisect(horizontals, (baseline - highest * size,))
    return horizontals[first : bisect(horizontals, (baseline - lowest * size,))]


def _rules(page: Any, upright: PdfMatrix) -> tuple[list[Rule], list[Rule]]:
    """The strokes, and the filled shapes that are as thin as strokes."""
    horizontals = []
    verticals = []
    for count, (left, top, right, bottom) in enumerate(_strokes(page.raw, upright)):
        if count > _MOST_SEGMENTS:
            return [], []
        if bottom - top <= _THICKEST_RULE and right - left >= _SHORTEST_RULE:
            horizontals.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= _THICKEST_RULE and bottom - top >= _SHORTEST_RULE:
            verticals.append(Rule((left + right) / 2, top, bottom))
    return _joined(horizontals), _joined(verticals)


def _strokes(parent: Any, outer: PdfMatrix, is_form: bool = False) -> Iterator[tuple[float, ...]]:
    count = pdfium.FPDFFormObj_CountObjects if is_form else pdfium.FPDFPage_CountObjects
    get = pdfium.FPDFFormObj_GetObject if is_form else pdfium.FPDFPage_GetObject
    for at in range(count(parent)):
        shape = get(parent, at)
        kind = pdfium.FPDFPageObj_GetType(shape)
        if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        own = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(shape, own)
        matrix = PdfMatrix.from_raw(own).multiply(outer)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _strokes(shape, matrix, is_form=True)
            continue
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(shape, fill, stroke)
        for points in _outlines(shape, matrix):
            for part in pairwise(points) if stroke.value else [points]:
                xs, ys = zip(*part, strict=True)
                yield min(xs), min(ys), max(xs), max(ys)


def _outlines(path: Any, matrix: PdfMatrix) -> list[list[tuple[float, float]]]:
    outlines: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for at in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, at)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines


def _joined(rules: list[Rule]) -> list[Rule]:
    """A line that was drawn in pieces becomes one."""
    levelled = []
    level = -math.inf
    for rule in sorted(rules):
        if rule.at - level > _THICKEST_RULE / 2:
            level = rule.at
        levelled.append(rule._replace(at=level))
    joined: list[Rule] = []
    for rule in sorted(levelled):
        if joined and joined[-1].at == rule.at and rule.start <= joined[-1].end + _THICKEST_RULE:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, rule.end))
        else:
            joined.append(rule)
    return joined


def _fields(page: Any, forms: Any, upright: PdfMatrix, labels: list[Word]) -> list[Word]:
    """What was filled in, as words in the places of the fields."""
    words = []
    order = labels[-1].order + 1 if labels else 0
    box = pdfium.FS_RECTF()
    for at in range(pdfium.FPDFPage_GetAnnotCount(page)):
        field = pdfium.FPDFPage_GetAnnot(page, at)
        is_shown = not pdfium.FPDFAnnot_GetFlags(field) & _NOT_SHOWN
        if is_shown and pdfium.FPDFAnnot_GetSubtype(field) == pdfium.FPDF_ANNOT_WIDGET:
            pdfium.FPDFAnnot_GetRect(field, box)
            left, top, right, bottom = upright.on_rect(box.left, box.bottom, box.right, box.top)
            if text := _value(forms, field):
                words.append(Word(text, left, right, _baseline(left, top, bottom, labels), _FIELD_SIZE, order + at))
        pdfium.FPDFPage_CloseAnnot(field)
    return words


def _baseline(left: float, top: float, bottom: float, labels: list[Word]) -> float:
    """That of the nearest label beside a field, so that the two are read together."""
    beside = [word for word in labels if top <= word.y <= bottom]
    if not beside:
        return min(top + _FIELD_SIZE, bottom)
    return min(beside, key=lambda word: abs(word.right - left)).baseline


def _value(forms: Any, field: Any) -> str:
    if pdfium.FPDFAnnot_GetFormFieldType(forms, field) in _TICKED_FIELDS:
        return check_box(bool(pdfium.FPDFAnnot_IsChecked(forms, field))).strip()
    if pdfium.FPDFAnnot_GetFormFieldFlags(forms, field) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD:
        return ""
    size = pdfium.FPDFAnnot_GetFormFieldValue(forms, field, None, 0)
    value = ctypes.create_string_buffer(size)
    pdfium.FPDFAnnot_GetFormFieldValue(forms, field, ctypes.cast(value, ctypes.POINTER(pdfium.FPDF_WCHAR)), size)
    return " ".join(value.raw.decode("utf-16-le", "replace").rstrip("\0").split())
