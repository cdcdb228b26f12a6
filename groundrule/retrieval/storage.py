"""An index on disk: one SQLite file that holds the passages and their vectors. docs/retrieval.md has the format."""

import json
import os
import sqlite3
import uuid
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from groundrule.errors import GroundruleError
from groundrule.types import Passage

FORMAT = 1
FILE_NAME = "index.sqlite"

Vectors = NDArray[np.float32]

_SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE passages (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL, source TEXT NOT NULL,
    start INTEGER NOT NULL, heading TEXT NOT NULL, metadata TEXT NOT NULL, vector BLOB NOT NULL
);
"""


def write(folder: Path, embedder: str, entries: Iterable[tuple[Passage, Vectors]]) -> None:
    """Write a new file and swap it in, so that a reader or a crash sees the old index or the new one."""
    rows = (
        (p.id, p.text, p.source, p.start, p.heading, _json(p), vector.astype("<f4").tobytes()) for p, vector in entries
    )
    draft = folder / f".{uuid.uuid4().hex}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as database:
                database.executescript(_SCHEMA)
                database.execute("INSERT INTO settings VALUES ('embedder', ?)", (embedder,))
                database.executemany("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", rows)
                database.commit()
            os.replace(draft, folder / FILE_NAME)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise GroundruleError(f"can't save the index in {folder}: {error}") from error


def read(folder: Path) -> tuple[str, list[Passage], Vectors]:
    """The embedder's name, the passages and their vectors."""
    file = folder / FILE_NAME
    if not file.is_file():
        raise GroundruleError(f"there is no index in {folder}")
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version != FORMAT:
                raise GroundruleError(f"{file} has format {version}, and this release reads format {FORMAT}")
            (embedder,) = database.execute("SELECT value FROM settings WHERE name = 'embedder'").fetchone()
            rows = database.execute(
                "SELECT text, source, start, heading, id, metadata, vector FROM passages"
            ).fetchall()
    except sqlite3.Error as error:
        raise GroundruleError(f"{file} is damaged or isn't an index: {error}") from error
    passages = [Passage(row[0], row[1], row[2], row[3], row[4], json.loads(row[5])) for row in rows]
    return embedder, passages, np.array([np.frombuffer(row[6], "<f4") for row in rows], np.float32)


def _json(passage: Passage) -> str:
    try:
        return json.dumps(dict(passage.metadata))
    except TypeError as error:
        raise GroundruleError(f"the metadata of passage {passage.id!r} can't be saved: {error}") from error
