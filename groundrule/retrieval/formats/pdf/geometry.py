"""What is drawn on a page. Lengths are in points, and y grows down the page as it is read."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from groundrule.retrieval.formats.document import Row

# These are shares of the size of the type.
_SAME_LINE = 0.4
_GUTTER = 0.9
_GUTTER_BETWEEN_RUNS = 0.45  # a smaller gap will do between words that were drawn separately
_TOUCHING = 0.1
_HALF_HEIGHT = 0.3

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
BOXES = ("☐", "☒", "☑")
_CURRENCIES = ("$", "€", "£", "¥")
BULLET = re.compile("[•◦▪▫●○■‣∙·–*\\-\ue000-\uf8ff\x7f]")
LIST_NUMBER = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})\)|(?:\d{1,3}|[a-z]|[ivx]{1,5})\.|\d{1,2}(?:\.\d{1,2})+\.?")


@dataclass(slots=True)
class Word:
    """`order` is its place in the file. `begins_run` is whether it was drawn apart from the word before."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int
    is_bold: bool = False
    is_fixed_width: bool = False
    begins_run: bool = False

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return self.baseline - _HALF_HEIGHT * self.size


class Rule(NamedTuple):
    """A horizontal or vertical line, `at` a position across its own direction."""

    at: float
    start: float
    end: float


@dataclass
class Page:
    """Everything on one page. `top` and `bottom` are its edges, and `turned` is the text at another angle."""

    number: int
    top: float
    bottom: float
    words: list[Word]
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    turned: str = ""


class Line:
    """Words on one baseline, from left to right."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.words = sorted(words, key=lambda word: word.left)
        longest = max(self.words, key=lambda word: len(word.text))
        self.left = self.words[0].left
        self.right = max(word.right for word in self.words)
        self.baseline = longest.baseline
        self.size = longest.size

    @cached_property
    def text(self) -> str:
        if any(not word.text.isascii() and _RIGHT_TO_LEFT.search(word.text) for word in self.words):
            return " ".join(word.text for word in sorted(self.words, key=lambda word: word.order))
        text = self.words[0].text
        for before, word in pairwise(self.words):
            is_joined = abs(word.left - before.right) < _TOUCHING * word.size
            text += word.text if is_joined else f" {word.text}"
        return text

    @cached_property
    def phrases(self) -> list[Line]:
        """Its parts between wide gaps. A bullet or a currency sign stays with what follows it."""
        if self._is_justified():
            return [self]
        groups = [[self.words[0]]]
        for before, word in pairwise(self.words):
            has_wide_space = word.is_fixed_width or before.is_fixed_width
            gutter = _GUTTER_BETWEEN_RUNS if word.begins_run and not has_wide_space else _GUTTER
            is_sign = before.text in _CURRENCIES or (before is self.words[0] and _is_list_mark(before.text))
            is_apart = word.left - before.right > gutter * max(word.size, before.size)
            if is_apart and not is_sign:
                groups.append([])
            groups[-1].append(word)
        if len(groups) == 1:
            return [self]
        return [Line(group) for group in groups]

    def _is_justified(self) -> bool:
        """Whether it is prose whose spaces were all stretched alike."""
        gaps = [word.left - before.right for before, word in pairwise(self.words)]
        texts = {word.text for word in self.words}
        if len(gaps) < 2 or len(texts) < len(self.words) or not any(map(str.islower, texts)):
            return False
        return max(gaps) - min(gaps) < _TOUCHING * self.size

    @property
    def is_bold(self) -> bool:
        return all(word.is_bold for word in self.words)

    @property
    def is_fixed_width(self) -> bool:
        return all(word.is_fixed_width for word in self.words)


@dataclass
class PlacedTable:
    """A table, with the horizontal extent of each column. `order` is that of its first word."""

    rows: Sequence[Row]
    columns: Sequence[tuple[float, float]]
    baseline: float
    bottom: float
    order: int


def lines_of(words: Iterable[Word]) -> list[Line]:
    """From the top down."""
    groups: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if not groups or word.baseline - groups[-1][0].baseline > _SAME_LINE * min(word.size, groups[-1][0].size):
            groups.append([])
        groups[-1].append(word)
    return [Line(group) for group in groups]


def _is_list_mark(text: str) -> bool:
    return text in BOXES or bool(BULLET.fullmatch(text) or (text.endswith((".", ")")) and LIST_NUMBER.fullmatch(text)))
