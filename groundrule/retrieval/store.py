"""Passages with their vectors, words and tags, kept in step."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from groundrule.errors import GroundruleError
from groundrule.retrieval import filters, keywords
from groundrule.retrieval.database import Database
from groundrule.retrieval.vectors import Subset, Vectors
from groundrule.types import Passage

Filter = Mapping[str, Any] | Callable[[Passage], bool]

_SELECT = "SELECT number, text, source, start, heading, id, metadata FROM passages"
_REMEMBERED_FILTERS = 16
_KEYWORD_HITS = 32
_FIRST_TRY = 16  # times k: how many of the nearest a function is tried on, before it is tried on all


class Store:
    """Use it inside a transaction, and make a new one if the data was changed by anything else."""

    def __init__(self, database: Database) -> None:
        self.database, self.vectors = database, Vectors(database)
        self._subsets: dict[str, Subset] = {}

    def find(self, column: str, keys: Iterable[Any]) -> dict[int, Passage]:
        return dict(map(_entry, self.database.among(f"{_SELECT} WHERE {column} IN", keys)))

    def accepted(self, where: Filter | None) -> Iterator[tuple[int, Passage]]:
        if where is None or callable(where):
            entries = map(_entry, self.database.execute(f"{_SELECT} ORDER BY number"))
            return (entry for entry in entries if where is None or where(entry[1]))
        return iter(self.find("number", sorted(filters.matching(self.database, where))).items())

    def add(self, passages: Sequence[Passage], vectors: ArrayLike) -> None:
        last = {passage.id: row for row, passage in enumerate(passages)}
        matrix = self.vectors.unit(vectors, len(passages))[list(last.values())]
        self.remove(self.find("id", last))
        (first,) = self.database.execute("SELECT ifnull(max(seq), 0) + 1 FROM sqlite_sequence").fetchone()
        rows = [(number, *_row(passages[row])) for number, row in enumerate(last.values(), start=first)]
        columns = "number, text, source, start, heading, id, metadata"
        self.database.executemany(f"INSERT INTO passages ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        entries = list(map(_entry, rows))  # as they will be read back, so that removing them finds the same tags
        keywords.add(self.database, entries)
        filters.add(self.database, entries)
        self.vectors.add([number for number, _ in entries], matrix)
        self.vectors.regroup(self._recount(len(entries)))

    def remove(self, entries: Mapping[int, Passage]) -> None:
        self.database.executemany("DELETE FROM passages WHERE number = ?", ((number,) for number in entries))
        keywords.remove(self.database, entries.items())
        filters.remove(self.database, entries.items())
        self.vectors.remove(list(entries))
        self._recount(-len(entries))

    def search(self, text: str, vector: ArrayLike, k: int, where: Filter | None) -> list[tuple[Passage, float]]:
        """Keywords close a share of the gap between a passage's cosine score and 1."""
        k = min(k, self.database.get("count"))
        if not k:
            return []
        query = self.vectors.unit([vector], 1)  # type: ignore[arg-type]
        boosts = keywords.boosts(self.database, text) if text else {}
        if callable(where):
            cosines = self.vectors.nearest(query, _FIRST_TRY * k)
            allowed: Any = {n for n, passage in self.find("number", [*cosines, *boosts]).items() if where(passage)}
            cosines = {number: cosine for number, cosine in cosines.items() if number in allowed}
            if len(cosines) < k:
                cosines = self.vectors.nearest(query, k, self.vectors.among([n for n, _ in self.accepted(where)]))
        else:
            allowed = self._subset(where) if where else None
            cosines = self.vectors.nearest(query, k, allowed)
        named = sorted((n for n in boosts if allowed is None or n in allowed), key=lambda n: -boosts[n])
        named = [number for number in named[: max(k, _KEYWORD_HITS)] if number not in cosines]
        cosines.update(zip(named, (self.vectors.get(named) @ query[0]).tolist(), strict=True))
        scores = {n: 1 - min(max((1 - cosine) / 2, 0), 1) * (1 - boosts.get(n, 0)) for n, cosine in cosines.items()}
        best = sorted(scores, key=lambda number: (-scores[number], number))[:k]
        passages = self.find("number", best)
        return [(passages[number], scores[number]) for number in best]

    def _subset(self, where: Mapping[str, Any]) -> Subset:
        key = repr(dict(where))
        subset = self._subsets.pop(key, None) or self.vectors.among(list(filters.matching(self.database, where)))
        self._subsets = dict([*self._subsets.items()][1 - _REMEMBERED_FILTERS :]) | {key: subset}
        return subset

    def _recount(self, change: int) -> int:
        self._subsets.clear()
        count: int = self.database.get("count") + change
        self.database.set(count=count)
        return count


def _row(passage: Passage) -> tuple[Any, ...]:
    try:
        metadata = filters.to_json(dict(passage.metadata))
    except (TypeError, ValueError) as error:
        raise GroundruleError(f"the metadata of passage {passage.id!r} can't be kept: {error}") from error
    return passage.text, passage.source, passage.start, passage.heading, passage.id, metadata


def _entry(row: Sequence[Any]) -> tuple[int, Passage]:
    number, text, source, start, heading, key, metadata = row
    return number, Passage(text, source, start, heading, key, json.loads(metadata))
