"""Passages that can be searched by meaning and by keyword."""

import os
import threading
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from numpy.typing import ArrayLike

from groundrule import defaults
from groundrule.errors import GroundruleError
from groundrule.retrieval.collection import Collection
from groundrule.retrieval.database import FILE_NAME, ChangedDuringReadError, Database
from groundrule.retrieval.embedder import Embedder, SentenceEmbedder, embedded_text
from groundrule.retrieval.filters import Filter
from groundrule.retrieval.migration import from_format_1
from groundrule.retrieval.sync import Progress, Report, Sync
from groundrule.retrieval.vectors import Matrix
from groundrule.types import Passage

_READ_RETRIES = 5
_COMPLETED_HITS = 3


@dataclass(frozen=True)
class Hit:
    """One result of a search.

    Attributes:
        passage: What was found.
        score: The cosine similarity mapped to the range 0 to 1, and raised if the query's rare words are there.
    """

    passage: Passage
    score: float


class Index:
    """Passages, each under its own id. Every change is one transaction, and threads may share an index.

    Args:
        embedder: The name of a sentence-transformers model, or an `Embedder`.
    """

    def __init__(self, embedder: str | Embedder = defaults.EMBEDDER) -> None:
        if isinstance(embedder, str):
            embedder = SentenceEmbedder(embedder)
        self.embedder = embedder
        self._collection = Collection(Database())
        self._collection.database.create(self.embedder.name)
        self._home: str | None = None
        self._loaded_from: Database | None = None  # followed until the first change, which makes a private copy
        self._lock = threading.RLock()

    @classmethod
    def from_paths(
        cls,
        *paths: str | Path,
        embedder: str | Embedder = defaults.EMBEDDER,
        metadata: Mapping[str, Any] | None = None,
        progress: Progress = iter,
    ) -> Self:
        """Index files and folders in a temporary file. A file that can't be read is a warning, unless none can be.

        Args:
            paths: The files and folders.
            embedder: The name of a sentence-transformers model, or an `Embedder`.
            metadata: Values for every passage of these paths.
            progress: Wraps the list of files, as `tqdm` would.
        """
        index = cls(embedder)
        report = index.update(*paths, metadata=metadata, progress=progress)
        if not index:
            raise GroundruleError("; ".join(report.problems))
        for problem in report.problems:
            warnings.warn(problem, stacklevel=2)
        return index

    @classmethod
    def load(cls, folder: str | Path, embedder: str | Embedder | None = None) -> Self:
        """Open a saved index. Changes to it stay private until `save`.

        Args:
            folder: Where the index is.
            embedder: Needed only if the index wasn't built with a sentence-transformers model.
        """
        if not (Path(folder) / FILE_NAME).is_file():
            raise GroundruleError(f"there is no index in {folder}")
        database = Database(Path(folder))
        if not database.format:
            raise GroundruleError(f"there is no index in {folder}")
        with database.transaction():
            index = cls(embedder or database.get("embedder"))
            index._read_from(database)
        index._home = os.path.abspath(folder)
        index._loaded_from = database
        return index

    @classmethod
    def open(cls, folder: str | Path, embedder: str | Embedder | None = None) -> Self:
        """Open or create an index. Each change is written to it at once.

        Args:
            folder: Where the index is, or is to be.
            embedder: The embedder of a new index, or of one that wasn't built with a sentence-transformers model.
        """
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
        index._collection = Collection(database)
        index._loaded_from = None
        return index

    def save(self, folder: str | Path) -> None:
        """Write the whole index to `folder`, in place of any that is there."""
        with self._lock:
            self._follow_format_1()
            database = self._collection.database
            if database.file is None:
                with database.transaction(write=True) as changed:
                    if changed:
                        self._collection = Collection(database)
                    database.set(home=database.get("home", os.path.abspath(folder)))
            elif database.file.resolve() == (Path(folder) / FILE_NAME).resolve() and database.file.exists():
                return
            database.write_to(Path(folder))

    def __len__(self) -> int:
        return self._read(Collection.count)

    def update(
        self, *paths: str | Path, metadata: Mapping[str, Any] | None = None, progress: Progress = iter
    ) -> Report:
        """Bring the index into line with files and folders. Whatever can't be read keeps its passages, and is reported.

        Args:
            paths: The files and folders. Files indexed from elsewhere are left as they are.
            metadata: Values for every passage of these paths, now and in later updates. None as a value unsets a key.
            progress: Wraps the list of changed files, as `tqdm` would.
        """
        if metadata is None:
            metadata = {}
        return Sync(self._using, self.embedder, self._home).update(paths, metadata, progress)

    def drop(self, *paths: str | Path) -> int:
        """Remove files and folders from the index, and return the number of files removed.

        Args:
            paths: Where they were when they were indexed. They needn't exist, but the index must have files from each.
        """
        return Sync(self._using, self.embedder, self._home).drop(paths)

    def add(self, passages: Sequence[Passage], vectors: ArrayLike | None = None) -> list[str]:
        """Add passages, replacing any with the same id, and return their ids.

        Args:
            passages: One without an id gets a new one.
            vectors: Their embeddings, for a caller that already has them.
        """
        if not passages:
            return []
        identified = []
        for passage in passages:
            if not passage.id:
                passage = replace(passage, id=str(uuid.uuid4()))
            identified.append(passage)
        if vectors is None:
            vectors = self.embedder.embed([embedded_text(passage) for passage in identified])
        with self._using(write=True) as collection:
            collection.add(identified, vectors)
        return [passage.id for passage in identified]

    def get(self, ids: Iterable[str] | None = None, where: Filter | None = None) -> list[Passage]:
        """The passages that exist under `ids`, or all of them, less those that the filter `where` rejects."""
        if ids is not None:
            ids = _listed(ids)
        return self._read(Collection.get, ids, where)

    def vectors(self, ids: Sequence[str]) -> Matrix:
        """The unit vectors of the passages under `ids`, all of which must exist."""
        return self._read(Collection.vectors_of, ids)

    def delete(self, ids: Iterable[str]) -> None:
        """Remove the passages that exist under `ids`."""
        with self._using(write=True) as collection:
            collection.remove(collection.find("id", _listed(ids)))

    def search(
        self,
        query: str | ArrayLike,
        k: int = defaults.PASSAGES,
        where: Filter | None = None,
        *,
        vector: ArrayLike | None = None,
    ) -> list[Hit]:
        """The best passages for a query, best first.

        Args:
            query: A text or a vector.
            k: How many to find.
            where: A dict of tests on metadata, or a function of a passage. Only what it accepts is searched.
            vector: The text's embedding, for a caller that already has it.
        """
        if k < 1:
            raise GroundruleError(f"k must be at least 1, not {k}")
        if not isinstance(query, str):
            vector = query
            query = ""
        elif vector is None:
            vector = self.embedder.embed([query], query=True)[0]  # type: ignore[index]
        found = self._read(Collection.search, query, vector, k, where)
        return [Hit(passage, score) for passage, score in found]

    def retrieve(self, query: str, where: Filter | None = None, k: int = defaults.WIDE_SEARCH) -> list[Passage]:
        """For an answer: a wide search, the rest of any list, table or code in the best hits, and a named file.

        Args:
            query: A question.
            where: As for `search`.
            k: How many to search for.
        """
        passages = [hit.passage for hit in self.search(query, k, where)]
        for passage in passages[:_COMPLETED_HITS]:
            passages += self._read(Collection.rest_of, passage, where)
        passages += self._read(Collection.named_in, query, where)
        return list(dict.fromkeys(passages))

    def _read[T](self, method: Callable[..., T], *arguments: Any) -> T:
        """Call a method of the collection, and again if a writer disturbs it."""
        for _ in range(_READ_RETRIES):
            with suppress(ChangedDuringReadError), self._using() as collection:
                return method(collection, *arguments)
        with self._using() as collection:
            return method(collection, *arguments)

    @contextmanager
    def _using(self, *, write: bool = False) -> Iterator[Collection]:
        """The collection as it now is, inside a transaction."""
        with self._lock:
            self._follow_format_1()
            if write and self._loaded_from:
                self._collection = Collection(self._collection.database.private_copy())
                self._loaded_from = None
            database = self._collection.database
            with database.transaction(write=write) as changed:
                if changed:
                    self._check_embedder(database)  # the folder may have been saved over
                    self._collection = Collection(database)
                yield self._collection

    def _follow_format_1(self) -> None:
        """A file in format 1 is read through a converted copy, which lasts only until the file changes."""
        if self._loaded_from is None or self._loaded_from is self._collection.database:
            return
        with self._loaded_from.transaction() as changed:
            if changed:
                self._read_from(self._loaded_from)

    def _read_from(self, database: Database) -> None:
        if isinstance(self.embedder, SentenceEmbedder) and database.get("embedder") == self.embedder.model_name:
            self.embedder = SentenceEmbedder(self.embedder.model_name, prefixes=False)  # as its passages were embedded
        self._check_embedder(database)
        if database.format == 1:
            database = from_format_1(database)
        self._collection = Collection(database)

    def _check_embedder(self, database: Database) -> None:
        name = database.get("embedder")
        if name != self.embedder.name:
            raise GroundruleError(f"{database.file} was built with {name!r}, not {self.embedder.name!r}")


def _listed(ids: Iterable[str]) -> list[str]:
    if isinstance(ids, str):
        return [ids]
    return list(ids)
