"""The metadata of a file's passages: what is set for the file and its folders, and what its old passages had."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.retrieval.filters import UNDECIDED, is_undecided, to_json
from groundrule.types import Passage

Metadata = Mapping[str, Any]


def as_stored(metadata: Metadata) -> dict[str, Any]:
    """`metadata` as it will be read back from an index."""
    if not isinstance(metadata, Mapping):
        raise GroundruleError(f"metadata is a dict, not {metadata!r}")
    try:
        return dict(json.loads(to_json(dict(metadata))))
    except (TypeError, ValueError) as error:
        raise GroundruleError(f"the metadata can't be kept: {error}") from error


def set_for(path: str, records: Mapping[str, Metadata]) -> dict[str, Any]:
    """What `records`, by path, set for the file at `path`. The nearest record that has a key decides it."""
    values: dict[str, Any] = {}
    if not records:
        return values
    for folder in reversed(Path(path).parents):
        values.update(records.get(str(folder), {}))
    values.update(records.get(path, {}))
    return values


def revised(own: Metadata, before: Metadata, after: Metadata, given: Collection[str]) -> dict[str, Any]:
    """A passage's `own` metadata, once what is set for its file has gone from `before` to `after`.

    Only a setting that changes replaces the passage's value, so repeating a command strips no tag. A key that has just
    been `given` also settles an undecided value.
    """
    values = {**after, **own}
    for key in before:
        if key not in after and values.get(key) == before[key]:
            del values[key]
    for key, value in after.items():
        if before.get(key) != value or (key in given and is_undecided(values[key])):
            values[key] = value
    return values


def inherit(
    new: Sequence[Passage], old: Sequence[Passage], retired: Mapping[str, Metadata], settings: Metadata
) -> list[Passage]:
    """A file's `new` passages, with its `settings` and the metadata of the `old` passages that each may come from.

    Text that is unchanged keeps its own, as does text that comes back and is among the `retired`. Other text may come
    from any passage that has gone, or from one under the same heading; if there are none, from any in the file.
    """
    by_text = defaultdict(list)
    by_heading = defaultdict(list)
    for passage in old:
        by_text[passage.text].append(passage)
        by_heading[passage.heading].append(passage.metadata)
    gone = [passage.metadata for passage in _gone(old, new)]
    if gone:
        gone = [_combined(gone)]
    whole_file = [passage.metadata for passage in old]
    if not old:  # it is new, or was deleted and is back
        whole_file = [settings]
        for tags in retired.values():
            whole_file.append({**settings, **tags})
    whole_file = [_combined(whole_file)]

    for_edits: dict[str, Metadata] = {}
    heirs = []
    for passage in new:
        metadata: Metadata
        if passage.text in by_text:
            same_text = by_text[passage.text]
            same_heading = [each for each in same_text if each.heading == passage.heading]
            same_place = [each for each in same_heading if each.start == passage.start]
            metadata = _combined([each.metadata for each in same_place or same_heading or same_text])
        elif retired and _digest(passage) in retired:
            metadata = {**settings, **retired[_digest(passage)]}
        else:
            if passage.heading not in for_edits:
                candidates = gone + by_heading[passage.heading]
                for_edits[passage.heading] = _combined(candidates or whole_file)
            metadata = for_edits[passage.heading]
        heirs.append(replace(passage, metadata=metadata))
    return heirs


def retire(
    retired: Mapping[str, Metadata], old: Sequence[Passage], new: Sequence[Passage], settings: Metadata
) -> dict[str, Metadata]:
    """The `retired` tags of a file after its passages go from `old` to `new`. The file's `settings` aren't tags."""
    remembered = dict(retired)
    for passage in _gone(old, new):
        tags = {}
        for key, value in passage.metadata.items():
            if settings.get(key) != value:
                tags[key] = value
        if tags:
            remembered[_digest(passage)] = tags
    for passage in new:
        remembered.pop(_digest(passage), None)
    return remembered


def undecided_keys(passages: Sequence[Passage]) -> list[str]:
    """The keys that have an undecided value in any of `passages`."""
    keys = set()
    for passage in passages:
        for key, value in passage.metadata.items():
            if is_undecided(value):
                keys.add(key)
    return sorted(keys)


def _gone(old: Sequence[Passage], new: Sequence[Passage]) -> list[Passage]:
    texts = {passage.text for passage in new}
    return [passage for passage in old if passage.text not in texts]


def _combined(candidates: Sequence[Metadata]) -> dict[str, Any]:
    """The values that the candidates agree on. Where they differ, either may be the restriction, so all are kept."""
    keys: dict[str, Any] = {}
    for candidate in candidates:
        keys.update(candidate)
    combined = {}
    for key in keys:
        distinct = {}
        for candidate in candidates:
            for value in _possibilities(candidate.get(key)):
                distinct[json.dumps(value, sort_keys=True)] = value
        values = [distinct[text] for text in sorted(distinct)]
        if len(values) == 1:
            combined[key] = values[0]
        else:
            combined[key] = {UNDECIDED: values}
    return combined


def _possibilities(value: Any) -> list[Any]:
    if is_undecided(value):
        return list(value[UNDECIDED])
    return [value]


def _digest(passage: Passage) -> str:
    return hashlib.sha256(passage.text.encode()).hexdigest()
