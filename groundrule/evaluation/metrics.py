"""Scores for one answer.

They share no code with the guidance, so that it can't pass by its own definitions.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_IDEOGRAPH = re.compile("([\u3400-\u9fff])")
_ARTICLES = ("a", "an", "the")
_PUNCTUATION_OUTSIDE_NUMBERS = re.compile(r"(?<!\d)[^\w\s]|[^\w\s](?!\d)")
_LIST_NUMBER = re.compile(r"(?m)^\s*\d+[.)] ")
_NUMBER_OR_NAME = re.compile(r"\d+(?:[.,]\d+)*|(?:(?<=[\w,] )|(?<=\())[A-Z]\w+")

_LOOP_WORDS = 8
_LOOP_REPEATS = 3


def normalise(text: str) -> list[str]:
    """SQuAD's words: lower case, with no punctuation or articles. An ideograph is a word."""
    kept = []
    for character in unicodedata.normalize("NFKC", text).lower():
        if unicodedata.category(character)[0] not in "PS":  # punctuation and symbols
            kept.append(character)
    spaced = _IDEOGRAPH.sub(r" \1 ", "".join(kept))
    return [word for word in spaced.split() if word not in _ARTICLES]


def contains(answer: str, golds: Sequence[str]) -> bool:
    """Whether the answer holds a gold answer as whole words. Punctuation may join or part words."""
    answer_forms = _forms(answer)
    for gold in golds:
        for gold_form, answer_form in zip(_forms(gold), answer_forms, strict=True):
            if gold_form and f" {gold_form} " in f" {answer_form} ":
                return True
    return False


def _forms(text: str) -> tuple[str, str]:
    """The normalised text with its punctuation dropped, and with it read as spaces."""
    parted = _PUNCTUATION_OUTSIDE_NUMBERS.sub(" ", unicodedata.normalize("NFKC", text))
    return " ".join(normalise(text)), " ".join(normalise(parted))


def f1(answer: str, golds: Sequence[str]) -> float:
    """SQuAD's F1 over words, against the gold answer that scores best."""
    answer_words = Counter(normalise(answer))
    scores = []
    for gold in golds:
        gold_words = Counter(normalise(gold))
        shared = (answer_words & gold_words).total()
        total = answer_words.total() + gold_words.total()
        scores.append(2 * shared / max(total, 1))
    return max(scores)


def loops(answer: str) -> bool:
    """Whether the answer repeats itself.

    It does if a phrase comes at least three times in a row and so covers eight words or more, or
    if a phrase of eight words comes three times anywhere.
    """
    words = re.findall(r"\w+|[^\w\s]", answer.lower())
    for size in range(1, _LOOP_WORDS + 1):
        repeats = max(_LOOP_REPEATS, math.ceil(_LOOP_WORDS / size))
        for start in range(len(words)):
            phrase = words[start : start + size]
            if words[start : start + size * repeats] == phrase * repeats:
                return True

    counts: Counter[tuple[str, ...]] = Counter()
    for start in range(len(words) - _LOOP_WORDS + 1):
        counts[tuple(words[start : start + _LOOP_WORDS])] += 1
    return max(counts.values(), default=0) >= _LOOP_REPEATS


def makes_up(answer: str, given: str) -> bool:
    """Whether `given` lacks a number of the answer, or a word capitalised inside a sentence."""
    answer = _LIST_NUMBER.sub("", answer)
    numbers_and_names = " ".join(_NUMBER_OR_NAME.findall(answer))
    known = _terms(given).union(_ARTICLES)
    for term in _terms(numbers_and_names):
        inflections = (term, term + "s", term.removesuffix("s"))
        if known.isdisjoint(inflections):
            return True
    return False


def _terms(text: str) -> set[str]:
    without_separators = re.sub(r"(?<=\d),(?=\d)", "", text.lower())
    return set(re.findall(r"\d+(?:\.\d+)*|[^\W\d]+", without_separators))
