"""The database that holds all of an index, so that one transaction covers it. docs/retrieval.md has the format."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError

FORMAT = 2
FILE_NAME = "index.sqlite"
WRITER_WAITS = 30  # seconds

_SCHEMA = (
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL)",
    """CREATE TABLE passages (
        number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL, source TEXT NOT NULL,
        start INTEGER NOT NULL, heading TEXT NOT NULL, metadata TEXT NOT NULL)""",
    "CREATE INDEX passages_by_source ON passages (source)",
    "CREATE TABLE vectors (place INTEGER PRIMARY KEY, number INTEGER NOT NULL UNIQUE, vector BLOB NOT NULL)",
    "CREATE TABLE tags (key TEXT, value, number INTEGER, PRIMARY KEY (key, value, number)) WITHOUT ROWID",
    "CREATE TABLE files (source TEXT PRIMARY KEY, path TEXT NOT NULL, stamp TEXT NOT NULL)",
    "CREATE INDEX files_by_path ON files (path)",
    "CREATE VIRTUAL TABLE words USING fts5 (text, content='', tokenize='porter unicode61 remove_diacritics 2')",
)


class Database:
    """Without a `folder`, it is a private one that SQLite keeps in an unnamed temporary file. Threads take turns."""

    def __init__(self, folder: Path | None = None) -> None:
        self.file = folder / FILE_NAME if folder else None
        self._lock = threading.RLock()
        self._seen = None
        with _naming(self.file):
            self._connection = _connect(self.file)
        self.execute, self.executemany = self._connection.execute, self._connection.executemany

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()

    @property
    def format(self) -> int:
        """0 for a database that has nothing in it yet."""
        with self.transaction():
            (version,) = self.execute("PRAGMA user_version").fetchone()
            if not version and self.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise GroundruleError(f"{self.file} is a database, but not an index")
        if version > FORMAT:
            raise GroundruleError(f"{self.file} has format {version}, and this release reads formats up to {FORMAT}")
        return int(version)

    def create(self, embedder: str) -> None:
        with self._lock, _naming(self.file):
            if self.file:
                self.execute("PRAGMA journal_mode = WAL")
            with self.transaction(write=True):
                if not self.format:  # another process may have been quicker
                    for statement in _SCHEMA:
                        self.execute(statement)
                    self.set(embedder=embedder, count=0)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[bool]:
        """Yields whether the data may differ from what this connection last saw. One may be nested in another."""
        with self._lock, _naming(self.file):
            if self._connection.in_transaction:
                yield False
                return
            self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                seen, self._seen = self._seen, self.execute("PRAGMA data_version").fetchone()
                yield seen != self._seen
                self._connection.commit()
            except BaseException:
                self._seen = None
                self._connection.rollback()
                raise

    def get(self, name: str, default: Any = None) -> Any:
        return (self.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone() or [default])[0]

    def set(self, **values: Any) -> None:
        self.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())

    def among(self, query: str, keys: Iterable[Any]) -> Iterator[Any]:
        """The rows of a query that ends in IN, for any number of keys."""
        wanted: Sequence[Any] = list(keys)
        for start in range(0, len(wanted), 500):
            some = wanted[start : start + 500]
            yield from self.execute(f"{query} ({','.join('?' * len(some))})", some).fetchall()

    def private_copy(self) -> "Database":
        copy = Database()
        with self._lock, _naming(self.file):
            self._connection.backup(copy._connection)
        return copy

    def write_to(self, folder: Path) -> None:
        """Replace whatever index the folder has, in one transaction."""

        def give_up(status: int, *_: int) -> None:
            if status == sqlite3.SQLITE_BUSY:  # left alone, a backup would try again for ever
                raise _busy(folder / FILE_NAME)

        with self._lock, _naming(folder / FILE_NAME), closing(_connect(folder / FILE_NAME)) as target:
            self._connection.backup(target, progress=give_up)
            target.execute("PRAGMA journal_mode = WAL")


def _connect(file: Path | None) -> sqlite3.Connection:
    name = ""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        # A write-ahead log needs files of its own beside the database, which a read-only folder can't take.
        frozen = not os.access(file.parent, os.W_OK) and not Path(f"{file}-wal").exists()
        name = file.resolve().as_uri() + "?immutable=1" * frozen
    connection = sqlite3.connect(name, WRITER_WAITS, isolation_level=None, check_same_thread=False, uri=True)
    for setting in ("page_size = 16384", "cache_size = -16384", "journal_size_limit = 33554432"):
        connection.execute(f"PRAGMA {setting}")
    return connection


@contextmanager
def _naming(file: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise _busy(file) from error
        damaged = code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
        cause = "is damaged or isn't an index" if damaged else "can't be read or written, and is unchanged"
        raise GroundruleError(f"{file or 'the index in the temporary folder'} {cause}: {error}") from error


def _busy(file: Path | None) -> GroundruleError:
    return GroundruleError(f"another process is writing to {file}, and didn't finish in {WRITER_WAITS} seconds")
