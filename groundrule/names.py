"""Names and numbers that a text doesn't hold: the usual form of a made-up fact."""

import bisect
import re
from collections.abc import Iterator

from groundrule.text import FUNCTION_WORDS, WORD, Span, fold, words

_SMALL_NUMBERS = words("zero one two three four five six seven eight nine ten eleven twelve")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:\n])[\W_]*\Z")
_OPENS_LINE = re.compile(r"(?:\A|\n)\s*\Z")
# How many characters before a word are read to tell whether it opens a sentence or a line.
_LOOK_BEHIND = 8
_LIST_NUMBER_DIGITS = 2


class Vocabulary:
    """The words of a text, whatever their case or accents.

    Args:
        text: The text whose words are known. Small numbers in words are known as digits too.
    """

    def __init__(self, text: str) -> None:
        self._words = set(words(text))
        for number, word in enumerate(_SMALL_NUMBERS):
            if word in self._words:
                self._words.add(str(number))
        self._sorted = sorted(self._words)

    def unknown(self, text: str, *, start: int = 0, unfinished: bool = False) -> Iterator[Span]:
        """The names and numbers that reach past `start` in `text` and aren't in the vocabulary.

        In an unfinished text, the last word need only be the beginning of a known one.
        """
        for match in WORD.finditer(text):
            if match.end() < start or not _is_name_or_number(match):
                continue
            word = fold(match[0])
            if self._has(word):
                continue
            if unfinished and self._may_become_known(word, text[match.end() :]):
                continue
            yield match.span()

    def _has(self, word: str) -> bool:
        if word in self._words:
            return True
        if not word.isalpha():
            return False
        return word + "s" in self._words or word.removesuffix("s") in self._words

    def _may_become_known(self, word: str, following: str) -> bool:
        if not following:
            return self._has_prefix(word)
        if word[0].isdigit() and following in (".", ","):
            return self._has_prefix(word + fold(following))
        return False

    def _has_prefix(self, prefix: str) -> bool:
        at = bisect.bisect_left(self._sorted, prefix)
        return at < len(self._sorted) and self._sorted[at].startswith(prefix)


def _is_name_or_number(match: re.Match[str]) -> bool:
    word = match[0]
    before = match.string[max(match.start() - _LOOK_BEHIND, 0) : match.start()]
    if word[0].isdigit():
        return not _numbers_a_list_item(match, before)
    if not word[0].isupper() or fold(word) in FUNCTION_WORDS:
        return False
    return not _OPENS_SENTENCE.search(before)


def _numbers_a_list_item(match: re.Match[str], before: str) -> bool:
    if len(match[0]) > _LIST_NUMBER_DIGITS:
        return False
    if not match.string.startswith((". ", ") "), match.end()):
        return False
    return _OPENS_LINE.search(before) is not None
