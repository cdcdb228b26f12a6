"""Scores for one answer. They share no code with the guidance, so that it can't pass by its own definitions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_IDEOGRAPH = re.compile("([\u3400-\u9fff])")


def normalise(text: str) -> list[str]:
    """SQuAD's words: lower case, with no punctuation or articles. An ideograph is a word."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = "".join(char for char in text if unicodedata.category(char)[0] not in "PS")
    return [word for word in _IDEOGRAPH.sub(r" \1 ", text).split() if word not in ("a", "an", "the")]


def contains(answer: str, golds: Sequence[str]) -> bool:
    """Whether the answer holds a gold answer as whole words. Punctuation may join words or part them."""

    def forms(text: str) -> tuple[str, str]:
        parted = re.sub(r"(?<!\d)[^\w\s]|[^\w\s](?!\d)", " ", unicodedata.normalize("NFKC", text))
        return f" {' '.join(normalise(text))} ", f" {' '.join(normalise(parted))} "

    held = forms(answer)
    return any(form.strip() and form in held[at] for gold in golds for at, form in enumerate(forms(gold)))


def f1(answer: str, golds: Sequence[str]) -> float:
    said = Counter(normalise(answer))
    expected = [Counter(normalise(gold)) for gold in golds]
    return max(2 * (said & gold).total() / max(said.total() + gold.total(), 1) for gold in expected)


def loops(answer: str) -> bool:
    """Whether one run of words comes three times in a row, covering eight words or more, or any eight come thrice."""
    words = re.findall(r"\w+|[^\w\s]", answer.lower())
    for size in range(1, 9):
        times = max(3, -(-8 // size))
        if any(words[at : at + size * times] == words[at : at + size] * times for at in range(len(words))):
            return True
    return max(Counter(zip(*(words[at:] for at in range(8)), strict=False)).values(), default=0) >= 3


def makes_up(answer: str, given: str) -> bool:
    """Whether the answer has a number, or a capitalised word inside a sentence, that `given` lacks."""
    answer = re.sub(r"(?m)^\s*\d+[.)] ", "", answer)
    found = " ".join(re.findall(r"\d+(?:[.,]\d+)*|(?:(?<=[\w,] )|(?<=\())[A-Z]\w+", answer))
    known = _terms(given) | {"a", "an", "the"}
    return any(known.isdisjoint((term, term + "s", term.removesuffix("s"))) for term in _terms(found))


def _terms(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:\.\d+)*|[^\W\d]+", re.sub(r"(?<=\d),(?=\d)", "", text.lower())))
