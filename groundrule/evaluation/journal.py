"""Finished results, kept as they come so that a run can be stopped and resumed."""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError

_SCHEMA = "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result TEXT NOT NULL)"


class Journal:
    """Results on disk, each filed under everything that it depends on.

    A changed question, document or option is therefore run again.

    Args:
        folder: Where journal.sqlite is kept.
        settings: What every result depends on, such as the model. Its `repr` is part of each key.
    """

    def __init__(self, folder: Path, settings: Any) -> None:
        self._file = folder / "journal.sqlite"
        self._settings = settings
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._execute(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise GroundruleError(f"can't keep results in {folder}: {error}") from error

    def once(self, inputs: Any, compute: Callable[[], Any]) -> Any:
        """The result kept for `inputs`, or else that of `compute`, as read back from JSON."""
        key = hashlib.sha256(repr((self._settings, inputs)).encode()).hexdigest()
        rows = self._execute("SELECT result FROM results WHERE key = ?", key)
        if rows:
            result = rows[0][0]
        else:
            result = json.dumps(compute())
            self._execute("INSERT OR REPLACE INTO results VALUES (?, ?)", key, result)
        return json.loads(result)

    def _execute(self, statement: str, *values: str) -> list[Any]:
        with closing(sqlite3.connect(self._file)) as database, database:
            return database.execute(statement, values).fetchall()
