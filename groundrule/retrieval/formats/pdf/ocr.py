"""Scanned pages, if the `ocr` extra is installed."""

from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from groundrule.retrieval.formats.pdf.geometry import Page, Word

_LONGEST_SIDE = 2000  # pixels
_LEAST_SCORE = 0.8
_TYPE_SIZE = 0.8  # of the height of a line's box


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def recognise(page: Any, number: int) -> tuple[Page, bool]:
    """The page's text, and whether all of it was legible."""
    scale = _LONGEST_SIDE / max(page.get_size())
    found = _engine()(page.render(scale=scale).to_numpy())
    if found.txts is None:
        return Page(number, 0, page.get_height(), []), True

    boxes = found.boxes / scale
    size = float(np.median(np.ptp(boxes[:, :, 1], axis=1))) * _TYPE_SIZE  # one box's height depends on its letters
    words: list[Word] = []
    for box, text, score in zip(boxes, found.txts, found.scores, strict=True):
        if score < _LEAST_SCORE:
            continue
        left = float(box[:, 0].min())
        letter = float(np.ptp(box[:, 0])) / (len(text) + 1)
        baseline = float(box[:, 1].mean()) + size / 2
        for word in text.split():
            words.append(Word(word, left, left + len(word) * letter, baseline, size, len(words)))
            left += (len(word) + 1) * letter
    return Page(number, 0, page.get_height(), words), min(found.scores) >= _LEAST_SCORE


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})
