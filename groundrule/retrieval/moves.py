"""Telling a folder that has moved from another folder of the same name, and a renamed file from a new one.

A shared name is never enough: the first folder may only be unmounted.
"""

import filecmp
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from groundrule.retrieval.folders import highest_missing, is_missing
from groundrule.retrieval.manifest import File, is_within, rebased


class Anchor(NamedTuple):
    """How a relative source was reached. For docs/a.md at /hr/docs/a.md, these are docs, /hr/docs and /hr."""

    name: str
    top: str
    base: str


@dataclass
class Moves:
    """Indexed `files` with their new paths, by source, and the old and new paths of the `folders` that moved."""

    files: dict[str, File] = field(default_factory=dict)
    folders: set[tuple[str, str]] = field(default_factory=set)


def anchor(file: File) -> Anchor | None:
    """The anchor of `file`, or None if its source is a full path or its path is unknown."""
    if not file.path or os.path.isabs(file.source):
        return None
    parts = os.path.normpath(file.source).split(os.sep)
    length = parts.count(os.pardir) + 1
    top = file.path
    for _ in parts[length:]:
        top = os.path.dirname(top)
    return Anchor(os.sep.join(parts[:length]), top, os.path.dirname(top))


def moved_with_index(indexed: Sequence[File], old_home: str | None, home: str | None) -> Moves:
    """The `indexed` files that were moved or copied along with the index, from the folder `old_home` to `home`."""
    moves = Moves()
    if not old_home or not home or old_home == home:
        return moves
    taken = {file.path for file in indexed}
    for base, files in _by_base(indexed).items():
        try:
            new_base = os.path.normpath(os.path.join(home, os.path.relpath(base, old_home)))
        except ValueError:  # they are on different drives
            continue
        if new_base == base or not any(_arrived(file.path, rebased(file.path, base, new_base)) for file, _ in files):
            continue
        for file, top in files:
            if is_missing(base) or not is_missing(rebased(top, base, new_base)):
                _move(moves, file, base, new_base, taken)
    return moves


def moved_alone(indexed: Sequence[File], found: Mapping[str, File]) -> Moves:
    """The `indexed` files whose folder has gone, and is among those `found`, with the same name and inodes."""
    by_source = {file.source: file for file in indexed}
    taken = {file.path for file in indexed}
    proven: dict[Anchor, Anchor] = {}
    for file in found.values():
        old = by_source.get(file.source)
        if old is None or file.path in taken or not old.stamp.same_version(file.stamp):
            continue
        before = anchor(old)
        after = anchor(file)
        if before and after and old.stamp.inode in ("", file.stamp.inode) and is_missing(before.top):
            proven[before] = after

    moves = Moves()
    if not proven:
        return moves
    groups = _by_base(indexed)
    for before, after in proven.items():
        if is_missing(before.base):
            for file, _ in groups.pop(before.base, []):
                _move(moves, file, before.base, after.base, taken)
            continue
        for file, top in groups[before.base]:
            if top == before.top:
                _move(moves, file, before.top, after.top, taken)
    return moves


def located(indexed: Sequence[File], found: Mapping[str, File], roots: Sequence[str]) -> Moves:
    """Paths for the `indexed` files that have none, if their sources lead to `found` files under one of `roots`."""
    moves = Moves()
    taken = {file.path for file in indexed}
    for root in roots:
        guesses = []
        for file in indexed:
            if not file.path and is_within(os.path.abspath(file.source), root):
                guesses.append(replace(file, path=os.path.abspath(file.source)))
        if any(guess.path in found and guess.path not in taken for guess in guesses):
            for guess in guesses:
                moves.files[guess.source] = guess
    return moves


def origins(indexed: Sequence[File], new_files: Sequence[File]) -> dict[str, File]:
    """The `indexed` file that each of `new_files` was before, by path: one that has gone, or that it is a link to."""
    if not new_files:
        return {}
    by_mark = defaultdict(list)
    for file in indexed:
        if file.path:
            for mark in _marks(file):
                by_mark[mark].append(file)
    earlier = {}
    for file in new_files:
        twins = by_mark[(file.stamp.size, file.stamp.modified)].copy()
        for mark in _marks(file):
            twins += by_mark[mark]
        twin = _closest(file, twins)
        if twin:
            earlier[file.path] = twin
    return earlier


def renamed_folders(
    indexed: Sequence[File], new_files: Sequence[File], earlier: Mapping[str, File]
) -> list[tuple[str, str]]:
    """The old and new paths of the `indexed` folders that were renamed, given what `new_files` were `earlier`."""
    twins: Counter[tuple[str, str]] = Counter()
    same_inodes = set()
    for file in new_files:
        origin = earlier.get(file.path)
        if origin is None:
            continue
        old, new = _differing_folders(origin.path, file.path)
        if old != origin.path and is_missing(old):
            twins[old, new] += 1
            if origin.stamp.inode == file.stamp.inode:
                same_inodes.add((old, new))

    renames = []
    for old, new in sorted(twins):
        if any(is_within(file.path, new) for file in indexed):
            continue  # the files went into another folder, which keeps its own metadata
        held = [file for file in indexed if is_within(file.path, old)]
        # Unrelated folders may share a file or two, such as a licence.
        if (old, new) in same_inodes or twins[old, new] > len(held) / 2:
            renames.append((old, new))
    return renames


def missing_namesakes(indexed: Sequence[File], found: Iterable[File]) -> set[str]:
    """The missing folders that `indexed` files came from, which had the same name as a folder of the `found` files."""
    names = set()
    for file in found:
        reached = anchor(file)
        if reached:
            names.add(reached.name)
    tops = set()
    for file in indexed:
        reached = anchor(file)
        if reached and reached.name in names:
            tops.add(reached.top)
    return {highest_missing(top) for top in tops if is_missing(top)}


def _by_base(indexed: Sequence[File]) -> dict[str, list[tuple[File, str]]]:
    groups = defaultdict(list)
    for file in indexed:
        reached = anchor(file)
        if reached:
            groups[reached.base].append((file, reached.top))
    return groups


def _move(moves: Moves, file: File, old: str, new: str, taken: set[str]) -> None:
    path = rebased(file.path, old, new)
    if path not in taken:
        moves.files[file.source] = replace(file, path=path)
        moves.folders.add((old, new))


def _arrived(old: str, new: str) -> bool:
    """Whether a file is at its new path, and has either left the old one or is a copy of what is there."""
    if not os.path.isfile(new):
        return False
    try:
        return is_missing(old) or filecmp.cmp(old, new, shallow=False)
    except OSError:
        return False


def _marks(file: File) -> list[tuple[str, ...]]:
    """What a file can be recognised by in another place: its content, or its name and inode."""
    if not file.stamp.digest:
        return [(file.stamp.size, file.stamp.modified)]
    return [(file.stamp.digest,), ("inode", file.stamp.inode, os.path.basename(file.path))]


def _closest(file: File, twins: Sequence[File]) -> File | None:
    """Of the twins that have gone or are the file itself, one with the same name if there is one."""
    closest = None
    for twin in twins:
        if not is_missing(twin.path) and os.path.realpath(twin.path) != os.path.realpath(file.path):
            continue
        if os.path.basename(twin.path) == os.path.basename(file.path):
            return twin
        closest = closest or twin
    return closest


def _differing_folders(old: str, new: str) -> tuple[str, str]:
    """Two paths without the ending that they share."""
    while os.path.basename(old) and os.path.basename(old) == os.path.basename(new):
        old = os.path.dirname(old)
        new = os.path.dirname(new)
    return old, new
