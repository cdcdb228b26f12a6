"""Names and numbers that a text doesn't hold: the usual form of a made-up fact."""

import bisect
import re
from collections.abc import Iterator

from groundrule.text import FUNCTION_WORDS, WORD, Span, fold, words

_SMALL_NUMBERS = words("zero one two three four five six seven eight nine ten eleven twelve")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:\n])[\W_]*\Z")
_OPENS_LINE = re.compile(r"(?:\A|\n)\s*\Z")


class Vocabulary:
    """The words of a text, whatever their case or accents."""

    def __init__(self, text: str) -> None:
        self._words = set(words(text))
        self._words |= {str(number) for number, word in enumerate(_SMALL_NUMBERS) if word in self._words}
        self._sorted = sorted(self._words)

    def unknown(self, text: str, *, start: int = 0, unfinished: bool = False) -> Iterator[Span]:
        """The names and numbers that reach past `start` in `text` and aren't in the vocabulary.

        In an unfinished text, the last word need only be the beginning of a known one.
        """
        for match in WORD.finditer(text):
            if match.end() < start or not _is_name_or_number(match):
                continue
            word, rest = fold(match[0]), text[match.end() :]
            if unfinished and word[0].isdigit() and rest in (".", ","):
                known = self._has(word) or self._begins(word + fold(rest))
            else:
                known = self._has(word) or (unfinished and not rest and self._begins(word))
            if not known:
                yield match.span()

    def _has(self, word: str) -> bool:
        forms = (word, word + "s", word.removesuffix("s")) if word.isalpha() else (word,)
        return not self._words.isdisjoint(forms)

    def _begins(self, prefix: str) -> bool:
        at = bisect.bisect_left(self._sorted, prefix)
        return at < len(self._sorted) and self._sorted[at].startswith(prefix)


def _is_name_or_number(match: re.Match[str]) -> bool:
    word, before = match[0], match.string[max(match.start() - 8, 0) : match.start()]
    if word[0].isdigit():
        rest = match.string[match.end() : match.end() + 2]
        return not (len(word) < 3 and rest in (". ", ") ") and _OPENS_LINE.search(before))  # a list's own numbering
    return word[0].isupper() and fold(word) not in FUNCTION_WORDS and not _OPENS_SENTENCE.search(before)
