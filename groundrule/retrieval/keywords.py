"""Finding the rare words of a query: names, part numbers and error codes, which embeddings blur."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from groundrule.retrieval.database import Database
from groundrule.text import CJK, FUNCTION_WORDS
from groundrule.types import Passage

# A word in more passages than this says little, and following it would make a search cost more as the index grows.
_COMMON, _COMMON_IDENTIFIER = 200, 5000
_MOST_TERMS = 32
_WORDS_WEIGHT, _IDENTIFIER_WEIGHT = 0.5, 0.9

_APART = re.compile(rf"\d+|[{CJK}]")
_TERM = re.compile(rf"(?=([{CJK}]{{2}}))|([^\W{CJK}](?:[^\W{CJK}]|[\u0300-\u036f]|[-./](?=[^\W{CJK}]))*)")
_NAME = re.compile(r"(?=\b([A-Z]\w+) ([A-Z]\w+))")
_IDENTIFIER = re.compile(r"[^\W\d][-./]?\d|\d[A-Z]|\d{5}|\d-\d{3}|\w_\w")
_LABELLED_NUMBER = re.compile(r"(?:\b(?:error|code|part|model|form|order|ticket|number|no\.?|id) |#)(\d{3,})\b", re.I)


def add(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", _rows(passages))


def remove(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    database.executemany("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", _rows(passages))


def boosts(database: Database, query: str) -> dict[int, float]:
    """From 0 to 1, by passage number. One that holds the query's identifiers is near 1."""
    query, count = query[-2000:], database.get("count")
    terms = [pair or word for pair, word in _TERM.findall(query) if word.lower() not in FUNCTION_WORDS]
    identifiers = {*filter(_IDENTIFIER.search, terms), *_LABELLED_NUMBER.findall(query)}
    terms = sorted(dict.fromkeys(terms), key=lambda term: term not in identifiers)[:_MOST_TERMS]
    found = {term: _holders(database, term, _COMMON_IDENTIFIER if term in identifiers else _COMMON) for term in terms}
    for name in _NAME.findall(query)[:4]:
        if all(found.get(word, []) is None for word in name):
            found[" ".join(name)] = _holders(database, " ".join(name), _COMMON)

    def shares(wanted: Iterable[str], doubt: float) -> Counter[int]:
        weights = {term: math.log(1 + count / len(own)) for term in wanted if (own := found.get(term))}
        total, held = doubt + sum(weights.values()), Counter[int]()
        for term, weight in weights.items():
            held.update(dict.fromkeys(found[term] or (), weight / total))
        return held

    words, exact = shares(found, math.log(1 + count)), shares(identifiers, 0)
    return {n: 1 - (1 - _WORDS_WEIGHT * share) * (1 - _IDENTIFIER_WEIGHT * exact[n]) for n, share in words.items()}


def _holders(database: Database, term: str, most: int) -> list[int] | None:
    """None if the term is common. It goes in quotes and has none of its own, so it is never read as syntax."""
    rows = database.execute("SELECT rowid FROM words WHERE words MATCH ? LIMIT ?", (f'"{_spaced(term)}"', most + 1))
    numbers = [number for (number,) in rows]
    return numbers if len(numbers) <= most else None


def _rows(passages: Iterable[tuple[int, Passage]]) -> Iterable[tuple[int, str]]:
    return ((number, _spaced(f"{passage.heading}\n{passage.text}")) for number, passage in passages)


def _spaced(text: str) -> str:
    """ "AB1234" and "AB-1234" become the same two words, and each ideograph becomes one."""
    return _APART.sub(r" \g<0> ", text)
