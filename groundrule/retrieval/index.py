"""Passages that can be searched by meaning and by keyword."""

import threading
import uuid
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike

from groundrule import defaults
from groundrule.errors import GroundruleError
from groundrule.retrieval import sync
from groundrule.retrieval.database import FILE_NAME, Database
from groundrule.retrieval.embedder import Embedder, SentenceEmbedder, embedded_text
from groundrule.retrieval.migration import from_format_1
from groundrule.retrieval.store import Filter, Store
from groundrule.retrieval.vectors import Matrix
from groundrule.types import Passage


@dataclass(frozen=True)
class Hit:
    """`score` is the cosine similarity mapped to the range 0 to 1, and raised if the query's rare words are there."""

    passage: Passage
    score: float


class Index:
    """Passages, each under its own id. Every change is one transaction, and threads may share an index."""

    def __init__(self, embedder: str | Embedder = defaults.EMBEDDER) -> None:
        self.embedder = SentenceEmbedder(embedder) if isinstance(embedder, str) else embedder
        self._store = Store(Database())
        self._store.database.create(self.embedder.name)
        self._copy_on_write = False
        self._lock = threading.RLock()

    @classmethod
    def from_paths(cls, *paths: str | Path, embedder: str = defaults.EMBEDDER, progress: sync.Progress = iter) -> Self:
        """Index files and folders. A file that can't be read is a warning, unless none can be."""
        index = cls(embedder)
        problems = index.update(*paths, progress=progress).problems
        if not index:
            raise GroundruleError("; ".join(problems))
        for problem in problems:
            warnings.warn(problem, stacklevel=2)
        return index

    @classmethod
    def load(cls, folder: str | Path, embedder: str | Embedder | None = None) -> Self:
        """Open a saved index. Changes to it stay private until `save`.

        An embedder that isn't a sentence-transformers model has to be passed again.
        """
        database = Database(Path(folder)) if (Path(folder) / FILE_NAME).is_file() else None
        if database is None or not database.format:
            raise GroundruleError(f"there is no index in {folder}")
        with database.transaction():
            index = cls(embedder or database.get("embedder"))
            index._check_embedder(database)
        index._store = Store(from_format_1(database) if database.format == 1 else database)
        index._copy_on_write = database.format != 1
        return index

    @classmethod
    def open(cls, folder: str | Path, embedder: str | Embedder | None = None) -> Self:
        """Open or create an index in a folder. Each change is written there at once."""
        database = Database(Path(folder))
        if not database.format:
            database.create(cls(embedder or defaults.EMBEDDER).embedder.name)
        with database.transaction():
            unused = database.get("dimensions") is None and database.format != 1
        if embedder and unused:  # so that a mistyped name can be put right
            with database.transaction(write=True):
                database.set(embedder=cls(embedder).embedder.name)
        index = cls.load(folder, embedder)
        if database.format == 1:
            index.save(folder)
        index._store, index._copy_on_write = Store(database), False
        return index

    def save(self, folder: str | Path) -> None:
        """Write the whole index to a folder, in place of any that is there."""
        with self._lock:
            database = self._store.database
            if not database.file or database.file.resolve() != (Path(folder) / FILE_NAME).resolve():
                database.write_to(Path(folder))

    def __len__(self) -> int:
        with self._using() as store:
            return int(store.database.get("count"))

    def update(self, *paths: str | Path, progress: sync.Progress = iter) -> sync.Report:
        """Bring the index into line with files and folders. `progress` wraps the changed files, as `tqdm` would."""
        return sync.update(paths, self.embedder, self._using, progress)

    def add(self, passages: Sequence[Passage], vectors: ArrayLike | None = None) -> list[str]:
        """Add passages, replacing any with the same id, and return their ids. One without an id gets a new one."""
        if not passages:
            return []
        passages = [passage if passage.id else replace(passage, id=str(uuid.uuid4())) for passage in passages]
        if vectors is None:
            vectors = self.embedder.embed([embedded_text(passage) for passage in passages])
        with self._using(write=True) as store:
            store.add(passages, vectors)
        return [passage.id for passage in passages]

    def get(self, ids: Iterable[str] | None = None, where: Filter | None = None) -> list[Passage]:
        """The passages that exist under these ids, or all of them, less those that `where` rejects."""
        with self._using() as store:
            if ids is None:
                return [passage for _, passage in store.accepted(where)]
            keys = list(ids)
            found = store.find("id", keys)
            accepted = found if where is None else dict(store.accepted(where))
        by_id = {passage.id: passage for number, passage in found.items() if number in accepted}
        return [by_id[key] for key in keys if key in by_id]

    def vectors(self, ids: Sequence[str]) -> Matrix:
        """The unit vectors of these passages, all of which must exist."""
        with self._using() as store:
            numbers = {passage.id: number for number, passage in store.find("id", ids).items()}
            return store.vectors.get([numbers[key] for key in ids])

    def delete(self, ids: Iterable[str]) -> None:
        with self._using(write=True) as store:
            store.remove(store.find("id", [ids] if isinstance(ids, str) else ids))

    def search(
        self,
        query: str | ArrayLike,
        k: int = defaults.PASSAGES,
        where: Filter | None = None,
        *,
        vector: ArrayLike | None = None,
    ) -> list[Hit]:
        """The `k` best passages for a text or a vector, among those that `where` accepts.

        `vector` is a text's embedding, for a caller that already has it.
        """
        if k < 1:
            raise GroundruleError(f"k must be at least 1, not {k}")
        if not isinstance(query, str):
            query, vector = "", query
        elif vector is None:
            vector = self.embedder.embed([query], query=True)[0]  # type: ignore[index]
        with self._using() as store:
            return [Hit(*found) for found in store.search(query, vector, k, where)]

    def _check_embedder(self, database: Database) -> None:
        if (name := database.get("embedder")) != self.embedder.name:
            raise GroundruleError(f"{database.file} was built with {name!r}, not {self.embedder.name!r}")

    @contextmanager
    def _using(self, *, write: bool = False) -> Iterator[Store]:
        with self._lock:
            if write and self._copy_on_write:
                self._store, self._copy_on_write = Store(self._store.database.private_copy()), False
            with self._store.database.transaction(write=write) as changed:
                if changed:
                    self._check_embedder(self._store.database)  # the folder may have been saved over
                    self._store = Store(self._store.database)
                yield self._store
