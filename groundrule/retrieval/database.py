"""The SQLite file behind an index: its connection, schema and transactions. docs/retrieval.md has the format."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from groundrule.errors import GroundruleError

FORMAT = 2
FILE_NAME = "index.sqlite"
WRITER_WAITS = 30  # seconds

_KEYS_A_QUERY = 500  # SQLite limits the parameters of a statement
_PRIMARY_CODE = 0xFF  # the part of an extended error code that names its kind
_TUNING = ("page_size = 16384", "cache_size = -16384", "journal_size_limit = 33554432")  # bytes, -KiB, bytes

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


class ChangedDuringReadError(GroundruleError):
    """A writer changed the file under a reader that can take no lock. Reading again puts it right."""


class _FileState(NamedTuple):
    identity: tuple[int, int]
    version: tuple[int, int, int]
    has_log: bool


class Database:
    """A connection to the index in `folder`, or to an unnamed temporary file if that is None. Threads take turns."""

    def __init__(self, folder: Path | None = None) -> None:
        self.file: Path | None = None
        if folder is not None:
            self.file = folder.absolute() / FILE_NAME
        self._lock = threading.RLock()
        self._data_version: int | None = None
        with _naming(self.file):
            self._open()

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()

    @property
    def format(self) -> int:
        """The stored format's number, or 0 for a database that has nothing in it yet."""
        with self.transaction():
            (version,) = self.execute("PRAGMA user_version").fetchone()
            if not version and self.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise GroundruleError(f"{self.file} is a database, but not an index")
        if version > FORMAT:
            raise GroundruleError(f"{self.file} has format {version}, and this release reads formats up to {FORMAT}")
        return int(version)

    def create(self, embedder: str) -> None:
        """Make the tables, for vectors from the model named `embedder`."""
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
        """A transaction that may `write`. It yields whether the data may have changed since the last, and may nest."""
        with self._lock, _naming(self.file):
            if self._connection.in_transaction:
                yield False
                return
            self._follow_file(write)
            if write:
                self.execute("BEGIN IMMEDIATE")
            else:
                self.execute("BEGIN")
            try:
                last_seen = self._data_version
                (self._data_version,) = self.execute("PRAGMA data_version").fetchone()
                yield last_seen != self._data_version
                self._connection.commit()
            except BaseException as error:
                self._data_version = None
                self._connection.rollback()
                if isinstance(error, Exception):
                    self._check_undisturbed()  # a torn read can fail in any way
                raise
            self._check_undisturbed()

    def get(self, name: str, default: Any = None) -> Any:
        """The setting called `name`, or `default`."""
        row = self.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        if row is None:
            return default
        return row[0]

    def set(self, **values: Any) -> None:
        """Store `values` as settings."""
        self.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", values.items())

    def among(self, query: str, keys: Iterable[Any]) -> Iterator[Any]:
        """The rows of a `query` that ends in IN, for any number of `keys`."""
        wanted = list(keys)
        for start in range(0, len(wanted), _KEYS_A_QUERY):
            batch = wanted[start : start + _KEYS_A_QUERY]
            placeholders = ",".join("?" * len(batch))
            yield from self.execute(f"{query} ({placeholders})", batch).fetchall()

    def private_copy(self) -> Database:
        """A copy in a temporary file."""
        copy = Database()
        with self.transaction():
            self._connection.backup(copy._connection)
            self._data_version = None  # the next transaction must still learn of any change
        return copy

    def write_to(self, folder: Path) -> None:
        """Replace whatever index `folder` has, in one transaction."""
        file = folder / FILE_NAME

        def give_up(status: int, *_: int) -> None:
            if status == sqlite3.SQLITE_BUSY:  # left alone, a backup would try again for ever
                raise _busy(file)

        with self._lock, _naming(file):
            self._follow_file(write=False)
            source = self
            if self._unlocked:  # a torn read mustn't reach the target
                source = self.private_copy()
            with closing(_connect(file)) as target:
                source._connection.backup(target, progress=give_up)
                target.execute("PRAGMA journal_mode = WAL")

    def _open(self) -> None:
        # SQLite's locks live in files beside the database. A reader that can't make them has to go without, and
        # SQLite then never looks for changes, so `_follow_file` and `_check_undisturbed` do.
        state = _state(self.file)
        unlocked = False
        if self.file and state and not state.has_log:
            unlocked = not os.access(self.file.parent, os.W_OK)
        try:
            connection = _connect(self.file, unlocked=unlocked)
        except sqlite3.Error as error:
            if state and state != _state(self.file):
                raise _disturbed(self.file) from error
            raise
        self._connection = connection
        self._unlocked = unlocked
        self._opened = state or _state(self.file)
        self._data_version = None
        self.execute = connection.execute
        self.executemany = connection.executemany

    def _follow_file(self, write: bool) -> None:
        """Connect again if the file has been replaced, or has changed in a way that SQLite won't notice."""
        if self._opened is None:
            return
        state = _state(self.file)
        if state is None:
            if write:
                raise GroundruleError(f"{self.file} has been moved or deleted, so nothing was written")
            return
        if state.identity != self._opened.identity or (self._unlocked and state != self._opened):
            outdated = self._connection
            self._open()
            outdated.close()

    def _check_undisturbed(self) -> None:
        if not self._unlocked or self._opened is None:
            return
        state = _state(self.file)
        if state and state.version != self._opened.version:
            raise _disturbed(self.file)


def _state(file: Path | None) -> _FileState | None:
    if file is None:
        return None
    has_log = os.path.exists(f"{file}-wal")
    try:
        status = os.stat(file)
    except OSError:
        return None
    identity = (status.st_dev, status.st_ino)
    version = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _FileState(identity, version, has_log)


def _connect(file: Path | None, *, unlocked: bool = False) -> sqlite3.Connection:
    name = ""
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        # `as_uri` would give a Windows share's server as the host, which SQLite refuses.
        name = "file:" + quote(bytes(file.resolve()))
    if unlocked:
        name += "?immutable=1"
    connection = sqlite3.connect(name, timeout=WRITER_WAITS, isolation_level=None, check_same_thread=False, uri=True)
    for setting in _TUNING:
        connection.execute(f"PRAGMA {setting}")
    return connection


@contextmanager
def _naming(file: Path | None) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the cause."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
        if code == sqlite3.SQLITE_BUSY:
            raise _busy(file) from error
        name = file or "the index in the temporary folder"
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise GroundruleError(f"{name} is damaged or isn't an index: {error}") from error
        raise GroundruleError(f"{name} can't be read or written, and is unchanged: {error}") from error


def _busy(file: Path | None) -> GroundruleError:
    return GroundruleError(f"another process is writing to {file}, and didn't finish in {WRITER_WAITS} seconds")


def _disturbed(file: Path | None) -> ChangedDuringReadError:
    return ChangedDuringReadError(f"{file} changed while it was being read: try again")
