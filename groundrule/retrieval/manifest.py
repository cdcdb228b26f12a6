"""What an index remembers about the files that it was built from."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from groundrule.retrieval.database import Database

# The kinds of record that are kept for a path. Each is a setting named "<kind>:<full path>".
METADATA = "metadata"  # what the user has set for a file or folder
RETIRED = "retired"  # the tags of passages that have left a file, in case they come back
# This one is kept for a file's source.
_READERS = "readers"  # the version of the readers that its passages came from


@dataclass(frozen=True)
class Stamp:
    """Tells one version of a file from another. A part that isn't known is empty."""

    size: str = ""
    modified: str = ""
    changed: str = ""
    inode: str = ""
    digest: str = ""

    @classmethod
    def of(cls, status: os.stat_result) -> Self:
        """The stamp of a file with this `status`, without a digest."""
        return cls(str(status.st_size), str(status.st_mtime_ns), str(status.st_ctime_ns), str(status.st_ino))

    def same_version(self, other: Stamp) -> bool:
        """Whether `other` has the same size and times. Inodes don't count: some file systems renumber them."""
        return (self.size, self.modified, self.changed) == (other.size, other.modified, other.changed)

    def __str__(self) -> str:
        return " ".join([self.size, self.modified, self.changed, self.inode, self.digest]).strip()


@dataclass(frozen=True)
class File:
    """A document. `source` is the name that citations show, and `path` is its full path, or empty if unknown."""

    source: str
    path: str
    stamp: Stamp


class Manifest:
    """The indexed files in `database`, and the records kept for their paths. Use it inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def files(self) -> list[File]:
        """Every indexed file."""
        files = []
        for source, path, stamp in self._database.execute("SELECT source, path, stamp FROM files"):
            files.append(File(source, path, Stamp(*stamp.split())))
        return files

    def put(self, file: File) -> None:
        """Record `file`, in place of any with its source."""
        self._database.execute(
            "INSERT OR REPLACE INTO files VALUES (?, ?, ?)", (file.source, file.path, str(file.stamp))
        )

    def remove(self, file: File) -> None:
        """Take `file` off the list."""
        self._database.execute("DELETE FROM files WHERE source = ?", (file.source,))
        self.set_record(_READERS, file.source, {})

    def note_readers(self, file: File, version: int) -> None:
        """Record the `version` of the readers that has just read `file`."""
        self.set_record(_READERS, file.source, {"version": version})

    def read_by(self, version: int) -> set[str]:
        """The sources of the files that this `version` of the readers read."""
        return {source for source, record in self.records(_READERS).items() if record["version"] == version}

    def record(self, kind: str, path: str) -> dict[str, Any]:
        """The record of this `kind` for `path`, which is empty if there is none."""
        return dict(json.loads(self._database.get(f"{kind}:{path}", "{}")))

    def records(self, kind: str) -> dict[str, dict[str, Any]]:
        """Every record of this `kind`, by path."""
        records = {}
        query = "SELECT name, value FROM settings WHERE name GLOB ?"
        for name, value in self._database.execute(query, (f"{kind}:*",)):
            records[name.removeprefix(f"{kind}:")] = json.loads(value)
        return records

    def set_record(self, kind: str, path: str, record: Mapping[str, Any]) -> None:
        """Keep `record` as the one of this `kind` for `path`. An empty one removes it."""
        name = f"{kind}:{path}"
        if record:
            self._database.set(**{name: json.dumps(record)})
        else:
            self._database.execute("DELETE FROM settings WHERE name = ?", (name,))

    def copy_records(self, old: str, new: str) -> None:
        """Give the path `new`, and the paths below it, the records of those at and below `old`. Their own win."""
        for kind in (METADATA, RETIRED):
            for path, record in self.records(kind).items():
                if is_within(path, old):
                    target = rebased(path, old, new)
                    self.set_record(kind, target, record | self.record(kind, target))


def is_within(path: str, folder: str) -> bool:
    """Whether the full `path` is `folder` or lies below it."""
    return path == folder or path.startswith(os.path.join(folder, ""))


def rebased(path: str, old: str, new: str) -> str:
    """Where `path` is once the folder `old` has become `new`."""
    return str(Path(new) / Path(path).relative_to(old))
