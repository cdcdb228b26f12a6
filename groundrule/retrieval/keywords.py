"""Finding the rare words of a query: names, part numbers and error codes, which embeddings blur."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from groundrule.retrieval.database import Database
from groundrule.text import CJK, FUNCTION_WORDS
from groundrule.types import Passage

# A word in more passages than this says little, and following it would make a search cost more as the index grows.
_COMMON = 200
_COMMON_IDENTIFIER = 5000
# What is read of a query.
_LAST_CHARACTERS = 2000
_MOST_TERMS = 32
_MOST_NAMES = 4
# The most that each kind of term can add to a passage's boost.
_WORDS_WEIGHT = 0.5
_IDENTIFIER_WEIGHT = 0.9

_OWN_WORD = re.compile(rf"\d+|[{CJK}]")
_TERM = re.compile(rf"(?=([{CJK}]{{2}}))|([^\W{CJK}](?:[^\W{CJK}]|[\u0300-\u036f]|[-./](?=[^\W{CJK}]))*)")
_NAME = re.compile(r"(?=\b([A-Z]\w+) ([A-Z]\w+))")
_IDENTIFIER = re.compile(r"[^\W\d][-./]?\d|\d[A-Z]|\d{5}|\d-\d{3}|\w_\w")
_LABELLED_NUMBER = re.compile(r"(?:\b(?:error|code|part|model|form|order|ticket|number|no\.?|id) |#)(\d{3,})\b", re.I)


def add(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    """Record the words of numbered `passages` in `database`."""
    database.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", _rows(passages))


def remove(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    """Remove the words of numbered `passages` from `database`."""
    database.executemany("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", _rows(passages))


def boosts(database: Database, query: str) -> dict[int, float]:
    """From 0 to 1, for each passage in `database` with a rare word of `query`. One with its identifiers is near 1."""
    query = query[-_LAST_CHARACTERS:]
    terms = []
    for ideographs, word in _TERM.findall(query):
        if word.lower() not in FUNCTION_WORDS:
            terms.append(ideographs or word)
    identifiers = set(_LABELLED_NUMBER.findall(query))
    identifiers.update(filter(_IDENTIFIER.search, terms))
    terms = list(dict.fromkeys(terms))
    terms.sort(key=identifiers.__contains__, reverse=True)

    holders = {}
    common = set()
    for term in terms[:_MOST_TERMS]:
        most = _COMMON
        if term in identifiers:
            most = _COMMON_IDENTIFIER
        numbers = _holders(database, term, most)
        if numbers is None:
            common.add(term)
        else:
            holders[term] = numbers
    for words in _NAME.findall(query)[:_MOST_NAMES]:
        if common.issuperset(words):  # a full name may be rare though both of its words are common
            name = " ".join(words)
            holders[name] = _holders(database, name, _COMMON) or []

    count = database.get("count")
    word_shares = _shares(holders, holders, count, doubt=math.log(1 + count))
    identifier_shares = _shares(identifiers, holders, count, doubt=0)
    result = {}
    for number, share in word_shares.items():
        result[number] = 1 - (1 - _WORDS_WEIGHT * share) * (1 - _IDENTIFIER_WEIGHT * identifier_shares[number])
    return result


def _shares(terms: Iterable[str], holders: Mapping[str, list[int]], count: int, doubt: float) -> Counter[int]:
    """The share of the terms' weight that each passage holds. Rarer terms weigh more, and none holds the `doubt`."""
    weights = {}
    for term in terms:
        if holders.get(term):
            weights[term] = math.log(1 + count / len(holders[term]))
    total = doubt + sum(weights.values())
    shares = Counter[int]()
    for term, weight in weights.items():
        shares.update(dict.fromkeys(holders[term], weight / total))
    return shares


def _holders(database: Database, term: str, most: int) -> list[int] | None:
    """None if the term is common. It goes in quotes and has none of its own, so it is never read as syntax."""
    rows = database.execute("SELECT rowid FROM words WHERE words MATCH ? LIMIT ?", (f'"{_spaced(term)}"', most + 1))
    numbers = [number for (number,) in rows]
    if len(numbers) > most:
        return None
    return numbers


def _rows(passages: Iterable[tuple[int, Passage]]) -> Iterator[tuple[int, str]]:
    for number, passage in passages:
        yield number, _spaced(f"{passage.heading}\n{passage.text}")


def _spaced(text: str) -> str:
    """ "AB1234" and "AB-1234" become the same two words, and each ideograph becomes one."""
    return _OWN_WORD.sub(r" \g<0> ", text)
