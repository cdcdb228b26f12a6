"""Adding, removing and searching passages, with their vectors, keywords and filter tags kept in step."""

import json
import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from numpy.typing import ArrayLike

from groundrule.errors import GroundruleError
from groundrule.markdown import FENCE, LIST_MARK, TABLE_ROW
from groundrule.retrieval import filters, keywords
from groundrule.retrieval.database import Database
from groundrule.retrieval.filters import Filter
from groundrule.retrieval.vectors import Matrix, Subset, Vectors
from groundrule.types import Passage

_COLUMNS = "number, text, source, start, heading, id, metadata"
_SELECT = f"SELECT {_COLUMNS} FROM passages"
_CACHED_FILTERS = 16
_KEYWORD_HITS = 32
_MOST_NEIGHBOURS = 16  # on each side, which is more than a model is given
_MOST_NAMED_CHUNKS = 12
_FILE_ENDING = re.compile(r"\w\.[A-Za-z]")
_FIRST_TRY = 16  # times k: how many of the nearest a function is tried on, before it is tried on all


class Collection:
    """The passages in `database`, each under a number.

    It caches what it reads. Use it inside a transaction, and make a new one if anything else has changed the data.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.vectors = Vectors(database)
        self._subsets: dict[str, Subset] = {}

    def count(self) -> int:
        """How many passages there are."""
        return int(self.database.get("count"))

    def find(self, column: str, keys: Iterable[Any]) -> dict[int, Passage]:
        """The passages whose `column` holds one of `keys`, by number."""
        return _passages(self.database.among(f"{_SELECT} WHERE {column} IN", keys))

    def of_file(self, source: str) -> dict[int, Passage]:
        """The passages cut from the file called `source`. Their ids are that name, "#" and an offset."""
        prefix = f"{source}#"
        rows = self.database.execute(f"{_SELECT} WHERE id >= ? AND id < ?", (f"{prefix}0", f"{prefix}:"))
        found = {}
        for number, passage in _passages(rows).items():
            offset = passage.id.removeprefix(prefix)
            if offset == str(passage.start) or (offset.isdigit() and not passage.source):
                found[number] = passage
        return found

    def get(self, ids: Sequence[str] | None, where: Filter | None) -> list[Passage]:
        """The passages under `ids`, in that order, or all if it is None, less those that `where` rejects."""
        if ids is None:
            return list(self._accepted(where).values())
        found = self.find("id", ids)
        if callable(where):
            found = _passing(found, where)
        elif where is not None:
            matching = filters.matching(self.database, where)
            found = {number: found[number] for number in matching.intersection(found)}
        by_id = {passage.id: passage for passage in found.values()}
        return [by_id[key] for key in ids if key in by_id]

    def vectors_of(self, ids: Sequence[str]) -> Matrix:
        """The unit vectors of the passages under `ids`, all of which must exist."""
        numbers = {}
        for number, passage in self.find("id", ids).items():
            numbers[passage.id] = number
        return self.vectors.get([numbers[key] for key in ids])

    def add(self, passages: Sequence[Passage], vectors: ArrayLike) -> None:
        """Add `passages` with their `vectors`, replacing any with the same id."""
        last_with_id = {}
        for position, passage in enumerate(passages):
            last_with_id[passage.id] = position
        positions = list(last_with_id.values())
        matrix = self.vectors.unit(vectors, len(passages))[positions]
        self.remove(self.find("id", last_with_id))

        (first,) = self.database.execute("SELECT ifnull(max(seq), 0) + 1 FROM sqlite_sequence").fetchone()
        rows = []
        for number, position in enumerate(positions, start=first):
            rows.append(_row(number, passages[position]))
        self.database.executemany(f"INSERT INTO passages ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        added = _passages(rows)  # as they will be read back, so that removing them finds the same tags
        keywords.add(self.database, added.items())
        filters.add(self.database, added.items())
        self.vectors.add(list(added), matrix)
        self._recount(len(added))
        self.vectors.regroup(self.count())

    def remove(self, passages: Mapping[int, Passage]) -> None:
        """Remove `passages`, as `find` or `of_file` returned them."""
        self.database.executemany("DELETE FROM passages WHERE number = ?", [(number,) for number in passages])
        keywords.remove(self.database, passages.items())
        filters.remove(self.database, passages.items())
        self.vectors.remove(list(passages))
        self._recount(-len(passages))

    def search(self, text: str, vector: ArrayLike, k: int, where: Filter | None) -> list[tuple[Passage, float]]:
        """The `k` best passages that `where` accepts, with scores from `vector` and the keywords in `text`."""
        k = min(k, self.count())
        if not k:
            return []
        query = self.vectors.unit([vector], 1)  # type: ignore[arg-type]
        boosts: dict[int, float] = {}
        if text:
            boosts = keywords.boosts(self.database, text)

        allowed: Container[int] | Subset
        if where is None or where == {}:
            allowed = boosts
            cosines = self.vectors.nearest(query, k)
        elif callable(where):
            allowed = _passing(self.find("number", boosts), where)
            cosines = self._nearest_passing(query, k, where)
        else:
            subset = self._subset(where)
            allowed = subset
            cosines = self.vectors.nearest(query, k, subset)

        keyword_hits = [number for number in boosts if number in allowed]
        keyword_hits.sort(key=boosts.__getitem__, reverse=True)
        unscored = [number for number in keyword_hits[: max(k, _KEYWORD_HITS)] if number not in cosines]
        their_cosines = self.vectors.get(unscored) @ query[0]
        cosines.update(zip(unscored, their_cosines.tolist(), strict=True))

        scores = {}
        for number in sorted(cosines):  # so that the older passage wins a tie
            scores[number] = _score(cosines[number], boosts.get(number, 0))
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:k]
        passages = self.find("number", best)
        return [(passages[number], scores[number]) for number in best]

    def named_in(self, query: str, where: Filter | None) -> list[Passage]:
        """The first chunks of each file whose name is in the query. A file's text seldom holds its own name."""
        if not _FILE_ENDING.search(query):
            return []
        chunks = []
        for (source,) in self.database.execute("SELECT source FROM files ORDER BY source").fetchall():
            if Passage("", source).is_named_in(query):
                ids = [passage.id for passage in sorted(self.of_file(source).values(), key=attrgetter("start"))]
                chunks += self.get(ids, where or None)
        return chunks[:_MOST_NAMED_CHUNKS]

    def rest_of(self, passage: Passage, where: Filter | None) -> list[Passage]:
        """The other chunks of any list, table or code that runs over a passage's ends."""
        rest = []
        for number in self.find("id", [passage.id]):
            # A file's chunks are added together, so they are numbered in order.
            nearby = self.find("number", range(number - _MOST_NEIGHBOURS, number + _MOST_NEIGHBOURS + 1))
            at = number
            while at - 1 in nearby and _goes_on(nearby[at - 1], nearby[at]):
                at -= 1
                rest.append(nearby[at])
            at = number
            while at + 1 in nearby and _goes_on(nearby[at], nearby[at + 1]):
                at += 1
                rest.append(nearby[at])
        if not where:
            return rest
        return self.get([each.id for each in rest], where)

    def _nearest_passing(self, query: Matrix, k: int, test: Callable[[Passage], bool]) -> dict[int, float]:
        cosines = self.vectors.nearest(query, _FIRST_TRY * k)
        passing = _passing(self.find("number", cosines), test)
        if len(passing) >= k:
            return {number: cosines[number] for number in passing}
        subset = self.vectors.among(list(self._accepted(test)))
        return self.vectors.nearest(query, k, subset)

    def _accepted(self, where: Filter | None) -> dict[int, Passage]:
        if where is not None and not callable(where):
            return self.find("number", sorted(filters.matching(self.database, where)))
        accepted = {}
        for row in self.database.execute(f"{_SELECT} ORDER BY number"):
            passage = _passage(row)
            if where is None or filters.passes(where, passage):
                accepted[row[0]] = passage
        return accepted

    def _subset(self, where: Mapping[str, Any]) -> Subset:
        """What a filter accepts. The filters used last are cached."""
        key = repr(dict(filters.checked(where)))
        subset = self._subsets.pop(key, None)
        if subset is None:
            subset = self.vectors.among(list(filters.matching(self.database, where)))
        self._subsets[key] = subset
        if len(self._subsets) > _CACHED_FILTERS:
            oldest = next(iter(self._subsets))
            del self._subsets[oldest]
        return subset

    def _recount(self, change: int) -> None:
        self._subsets.clear()
        self.database.set(count=self.count() + change)


def _goes_on(earlier: Passage, later: Passage) -> bool:
    opens_inside = LIST_MARK.match(later.text) or TABLE_ROW.match(later.text) or FENCE.match(later.text)
    return bool(opens_inside) and later.follows(earlier)


def _score(cosine: float, boost: float) -> float:
    """The cosine mapped to the range 0 to 1. Keywords close a share of the gap that is left."""
    gap = min(max((1 - cosine) / 2, 0), 1)
    return 1 - gap * (1 - boost)


def _passing(passages: Mapping[int, Passage], test: Callable[[Passage], bool]) -> dict[int, Passage]:
    return {number: passage for number, passage in passages.items() if filters.passes(test, passage)}


def _row(number: int, passage: Passage) -> tuple[Any, ...]:
    try:
        metadata = filters.to_json(dict(passage.metadata))
    except (TypeError, ValueError) as error:
        raise GroundruleError(f"the metadata of passage {passage.id!r} can't be kept: {error}") from error
    return number, passage.text, passage.source, passage.start, passage.heading, passage.id, metadata


def _passage(row: Sequence[Any]) -> Passage:
    _, text, source, start, heading, key, metadata = row
    return Passage(text, source, start, heading, key, json.loads(metadata))


def _passages(rows: Iterable[Sequence[Any]]) -> dict[int, Passage]:
    return {row[0]: _passage(row) for row in rows}
