"""Reading an index of an earlier format."""

import json

import numpy as np

from groundrule.retrieval.database import Database
from groundrule.retrieval.store import Store
from groundrule.types import Passage


def from_format_1(old: Database) -> Database:
    """A private copy in the current format. The old file is only read."""
    new = Database()
    with old.transaction():
        new.create(old.get("embedder"))
        rows = old.execute("SELECT text, source, start, heading, id, metadata, vector FROM passages ORDER BY number")
        with new.transaction(write=True):
            store = Store(new)
            while some := rows.fetchmany(10_000):
                passages = [Passage(row[0], row[1], row[2], row[3], row[4], json.loads(row[5])) for row in some]
                store.add(passages, [np.frombuffer(row[6], "<f4") for row in some])
            # Format 1 kept no list of its files, but a file's passages are known by their ids.
            new.execute(
                "INSERT INTO files SELECT DISTINCT source, '', '' FROM passages WHERE id = source || '#' || start"
            )
    return new
