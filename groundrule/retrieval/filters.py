"""Filters on metadata, answered from a table of every passage's values.

A test that admits passages is read narrowly, and one that excludes them is read widely. So `{"team": "hr"}` doesn't
admit the list `["hr", "it"]`, and `{"team": {"$ne": "hr"}}` doesn't either.
"""

import hashlib
import itertools
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np

from groundrule.errors import GroundruleError
from groundrule.retrieval.database import Database
from groundrule.types import Passage

Filter = Mapping[str, Any] | Callable[[Passage], bool]

# A value of {UNDECIDED: [a, b]} may be a or b. No filter admits it if it would reject either.
UNDECIDED = "$undecided"
LONGEST_TEXT = 200  # in the table, a longer one is a hash

_COMPARISONS = {"$gt": ">", "$gte": ">=", "$lt": "<", "$lte": "<="}
_OPPOSITES = {"$ne": "$eq", "$neq": "$eq", "$nin": "$in"}
_ITEM = "\x1f"  # after a key, it marks the items of a list
_POSSIBLE = "\x1e"  # after a key, it marks what an undecided value may be or hold
_INTEGER_LIMIT = 2**63  # SQLite's
_MOST_COMBINATIONS = 256  # a function rejects a passage whose undecided values have more


def add(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    """Record the values of numbered `passages` in `database`."""
    database.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?, ?)", _rows(passages))


def remove(database: Database, passages: Iterable[tuple[int, Passage]]) -> None:
    """Remove the values of numbered `passages` from `database`."""
    database.executemany("DELETE FROM tags WHERE key = ? AND value = ? AND number = ?", _rows(passages))


def checked(where: Any) -> Mapping[str, Any]:
    """`where`, if it is a dict."""
    if not isinstance(where, Mapping):
        raise GroundruleError(f"a filter is a dict or a function, not {where!r}")
    return where


def matching(database: Database, where: Any, *, excluding: bool = False) -> set[int]:
    """The numbers of the passages in `database` that match `where`. With `excluding`, they are to be left out."""
    parts = []
    for key, wanted in checked(where).items():
        if key in ("$and", "$or"):
            branches = [matching(database, each, excluding=excluding) for each in _listed(key, wanted)]
            if key == "$and":
                parts.append(_common(database, branches))
            else:
                parts.append(set().union(*branches))
        elif key == "$not":
            parts.append(_everything(database) - matching(database, wanted, excluding=not excluding))
        else:
            for operator, value in _tests(str(key), wanted).items():
                parts.append(_apply(database, str(key), operator, value, excluding))
    return _common(database, parts)


def passes(test: Callable[[Passage], bool], passage: Passage) -> bool:
    """Whether the function `test` accepts `passage`, whatever its undecided values turn out to be."""
    undecided = {}
    for key, value in passage.metadata.items():
        if is_undecided(value):
            undecided[key] = value[UNDECIDED]
    if not undecided:
        return test(passage)
    if math.prod(map(len, undecided.values())) > _MOST_COMBINATIONS:
        return False
    for values in itertools.product(*undecided.values()):
        metadata = dict(passage.metadata)
        for key, value in zip(undecided, values, strict=True):
            metadata[key] = value
            if value is None:
                del metadata[key]
        if not test(replace(passage, metadata=metadata)):
            return False
    return True


def is_undecided(value: Any) -> bool:
    """Whether a metadata `value` stands for several possible ones."""
    if not isinstance(value, dict) or list(value) != [UNDECIDED]:
        return False
    return isinstance(value[UNDECIDED], list) and len(value[UNDECIDED]) > 0


def to_json(value: Any) -> str:
    """`value` as JSON. Dates, paths and UUIDs become text, and NumPy's values become Python's."""
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, PurePath | UUID):
        return str(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise GroundruleError(f"a value of type {type(value).__name__} can't be stored as JSON")


def _tests(key: str, wanted: Any) -> Mapping[str, Any]:
    """The operators and values that a filter asks of one key."""
    if key.startswith("$") or (isinstance(wanted, Mapping) and not wanted):
        raise GroundruleError(f"the filter can't use {key}: {wanted!r}")
    if isinstance(wanted, Mapping):
        return wanted
    if _is_list(wanted):
        return {"$in": wanted}
    return {"$eq": wanted}


def _apply(database: Database, key: str, operator: str, value: Any, excluding: bool) -> set[int]:
    if operator in _OPPOSITES:
        return _everything(database) - _apply(database, key, _OPPOSITES[operator], value, not excluding)
    if operator == "$in":
        found = set()
        for each in _listed(operator, value):
            found |= _apply(database, key, "$eq", each, excluding)
        return found
    if operator == "$eq" and value is None:
        found = _everything(database) - _tagged(database, key)
        if excluding:
            found |= _equal(database, key + _POSSIBLE, None)
        return found
    if operator in ("$eq", "$contains") and excluding:
        return _holding(database, key, value)
    if operator == "$eq":
        return _equal(database, key, value)
    if operator == "$contains":
        return _equal(database, key + _ITEM, value)
    if operator in _COMPARISONS and isinstance(_tag(value), str | int | float):
        return _compare(database, key, _COMPARISONS[operator], _tag(value), excluding)
    known = ", ".join(["$eq", "$in", "$contains", *_OPPOSITES, *_COMPARISONS])
    raise GroundruleError(f"the filter on {key!r} can't use the operator {operator} with {value!r}: there are {known}")


def _holding(database: Database, key: str, value: Any) -> set[int]:
    """The passages that have the value in any form: alone, in a list, or as a possibility."""
    found = set()
    for each in _with_items(value):
        for form in (key, key + _ITEM, key + _POSSIBLE):
            found |= _equal(database, form, each)
    return found


def _compare(database: Database, key: str, sign: str, bound: str | float, excluding: bool) -> set[int]:
    # SQLite would put every text above every number.
    comparable = "typeof(value) IN ('integer', 'real')"
    if isinstance(bound, str):
        comparable = "typeof(value) = 'text'"
    if excluding:
        return _tagged(database, key, f"AND (value {sign} ? OR NOT {comparable})", bound)
    return _tagged(database, key, f"AND value {sign} ? AND {comparable}", bound)


def _equal(database: Database, key: str, value: Any) -> set[int]:
    return _tagged(database, key, "AND value = ?", _tag(value))


def _tagged(database: Database, key: str, condition: str = "", *values: Any) -> set[int]:
    rows = database.execute(f"SELECT number FROM tags WHERE key = ? {condition}", (key, *values))
    return {number for (number,) in rows}


def _rows(passages: Iterable[tuple[int, Passage]]) -> Iterator[tuple[str, Any, int]]:
    for number, passage in passages:
        values = {"source": passage.source or None, "heading": passage.heading or None, **passage.metadata}
        for key, value in values.items():
            if value is None:
                continue
            yield key, _tag(value), number
            if _is_list(value):
                for item in value:
                    yield key + _ITEM, _tag(item), number
            elif is_undecided(value):
                for possible in value[UNDECIDED]:
                    for each in _with_items(possible):
                        yield key + _POSSIBLE, _tag(each), number


def _tag(value: Any) -> Any:
    """A number or a short text as it is, and anything else as a hash."""
    if not isinstance(value, str | int | float):
        value = json.loads(to_json(value))
    if isinstance(value, str) and len(value) <= LONGEST_TEXT:
        return value
    if isinstance(value, int | float) and abs(value) < _INTEGER_LIMIT:
        return value
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()


def _with_items(value: Any) -> list[Any]:
    if _is_list(value):
        return [list(value), *value]
    return [value]


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset)


def _listed(operator: str, value: Any) -> list[Any]:
    if not _is_list(value):
        raise GroundruleError(f"the filter's {operator} takes a list, not {value!r}")
    return list(value)


def _common(database: Database, parts: list[set[int]]) -> set[int]:
    if not parts:
        return _everything(database)
    return set.intersection(*parts)


def _everything(database: Database) -> set[int]:
    return {number for (number,) in database.execute("SELECT number FROM vectors")}
