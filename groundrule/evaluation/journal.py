"""Finished results, kept as they come so that a run can be stopped and resumed."""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError


class Journal:
    """A result is filed under everything that it depends on, so a changed question, document or option is run again."""

    def __init__(self, folder: Path, settings: Any) -> None:
        self._file, self._settings = folder / "journal.sqlite", settings
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result TEXT NOT NULL)")
        except (OSError, sqlite3.Error) as error:
            raise GroundruleError(f"can't keep results in {folder}: {error}") from error

    def once(self, inputs: Any, compute: Callable[[], Any]) -> Any:
        key = hashlib.sha256(repr((self._settings, inputs)).encode()).hexdigest()
        rows = self._execute("SELECT result FROM results WHERE key = ?", key)
        if not rows:
            rows = [(json.dumps(compute()),)]
            self._execute("INSERT OR REPLACE INTO results VALUES (?, ?)", key, *rows[0])
        return json.loads(rows[0][0])

    def _execute(self, statement: str, *values: str) -> list[Any]:
        with closing(sqlite3.connect(self._file)) as database, database:
            return database.execute(statement, values).fetchall()
