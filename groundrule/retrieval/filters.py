"""Filters on metadata, answered from a table of every passage's values."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np

from groundrule.errors import GroundruleError
from groundrule.retrieval.database import Database
from groundrule.types import Passage

_COMPARISONS = {"$gt": ">", "$gte": ">=", "$lt": "<", "$lte": "<="}
_OPPOSITES = {"$ne": "$eq", "$neq": "$eq", "$nin": "$in"}
_ITEM = "\x1f"  # after a key, it marks the items of a list


def add(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    database.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?, ?)", _rows(passages))


def remove(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    database.executemany("DELETE FROM tags WHERE key = ? AND value = ? AND number = ?", _rows(passages))


def matching(database: Database, where: Any) -> set[int]:
    if not isinstance(where, Mapping):
        raise GroundruleError(f"a filter is a dict or a function, not {where!r}")
    found = []
    for key, wanted in where.items():
        if key in ("$and", "$or"):
            parts = [matching(database, each) for each in _listed(key, wanted)]
            found.append(set().union(*parts) if key == "$or" else _common(database, parts))
        elif key == "$not":
            found.append(_everything(database) - matching(database, wanted))
        elif str(key).startswith("$") or wanted == {}:
            raise GroundruleError(f"the filter can't use {key}: {wanted!r}")
        else:
            tests = wanted if isinstance(wanted, Mapping) else {"$in" if _is_list(wanted) else "$eq": wanted}
            found += [_test(database, key, operator, value) for operator, value in tests.items()]
    return _common(database, found)


def _test(database: Database, key: str, operator: str, value: Any) -> set[int]:
    def tagged(key: str, test: str = "", *values: Any) -> set[int]:
        return {n for (n,) in database.execute(f"SELECT number FROM tags WHERE key = ? {test}", (key, *values))}

    if operator in _OPPOSITES:
        return _everything(database) - _test(database, key, _OPPOSITES[operator], value)
    if operator == "$in":
        return set().union(*(_test(database, key, "$eq", each) for each in _listed(operator, value)))
    if operator == "$eq" and value is None:
        return _everything(database) - tagged(key)
    if operator in ("$eq", "$contains"):
        return tagged(key + _ITEM * (operator == "$contains"), "AND value = ?", _tag(value))
    if operator in _COMPARISONS and isinstance(bound := _tag(value), str | int | float):
        # SQLite would put every text above every number.
        kinds = "'text'" if isinstance(bound, str) else "'integer', 'real'"
        return tagged(key, f"AND value {_COMPARISONS[operator]} ? AND typeof(value) IN ({kinds})", bound)
    known = ", ".join(["$eq", "$in", "$contains", *_OPPOSITES, *_COMPARISONS])
    raise GroundruleError(f"the filter on {key!r} can't use the operator {operator} with {value!r}: there are {known}")


def _rows(passages: Iterable[tuple[int, Passage]]) -> Iterator[tuple[str, Any, int]]:
    for number, passage in passages:
        place = {"source": passage.source or None, "heading": passage.heading or None}
        for key, value in {**place, **passage.metadata}.items():
            if value is not None:
                yield key, _tag(value), number
                yield from ((key + _ITEM, _tag(item), number) for item in (value if _is_list(value) else ()))


def _tag(value: Any) -> Any:
    """A number or a short text as it is, and anything else as a hash."""
    if not isinstance(value, str | int | float):
        value = json.loads(to_json(value))
    if (isinstance(value, str) and len(value) <= 200) or (isinstance(value, int | float) and abs(value) < 2**63):
        return value
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()


def to_json(value: Any) -> str:
    """Dates, paths and UUIDs become text, and NumPy's values become Python's."""

    def plain(value: Any) -> Any:
        if isinstance(value, date | PurePath | UUID):
            return value.isoformat() if isinstance(value, date) else str(value)
        if isinstance(value, np.generic | np.ndarray):
            return value.tolist()
        raise GroundruleError(f"a value of type {type(value).__name__} can't be stored as JSON")

    return json.dumps(value, default=plain)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset)


def _listed(operator: str, value: Any) -> Iterable[Any]:
    if not _is_list(value):
        raise GroundruleError(f"the filter's {operator} takes a list, not {value!r}")
    return list(value)


def _common(database: Database, parts: list[set[int]]) -> set[int]:
    return set.intersection(*parts) if parts else _everything(database)


def _everything(database: Database) -> set[int]:
    return {number for (number,) in database.execute("SELECT number FROM vectors")}
