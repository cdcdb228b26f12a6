"""Reading an index of an earlier format."""

import json

import numpy as np

from groundrule.retrieval.collection import Collection
from groundrule.retrieval.database import Database
from groundrule.types import Passage

_BATCH = 10_000  # passages held in memory at once


def from_format_1(old: Database) -> Database:
    """A private copy of `old` in the current format. The old file is only read."""
    new = Database()
    with old.transaction():
        new.create(old.get("embedder"))
        rows = old.execute("SELECT text, source, start, heading, id, metadata, vector FROM passages ORDER BY number")
        with new.transaction(write=True):
            collection = Collection(new)
            while batch := rows.fetchmany(_BATCH):
                passages = []
                vectors = []
                for text, source, start, heading, key, metadata, vector in batch:
                    passages.append(Passage(text, source, start, heading, key, json.loads(metadata)))
                    vectors.append(np.frombuffer(vector, "<f4"))
                collection.add(passages, vectors)
            # Format 1 has no list of its files, but a file's passages are known by their ids.
            new.execute(
                "INSERT INTO files SELECT DISTINCT source, '', '' FROM passages WHERE id = source || '#' || start"
            )
    return new
