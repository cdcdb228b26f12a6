"""Passages that can be searched by meaning."""

import itertools
import threading
import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import faiss
import numpy as np
from numpy.typing import ArrayLike

from groundrule import defaults
from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.retrieval import storage
from groundrule.retrieval.documents import find_files, split_document
from groundrule.retrieval.embedder import Embedder, SentenceEmbedder
from groundrule.types import Passage

_BATCH = 128


@dataclass(frozen=True)
class Hit:
    """`score` is the cosine similarity, mapped to the range 0 to 1."""

    passage: Passage
    score: float


class Index:
    """An exact FAISS index over passages, each under its own id. Threads may share one."""

    def __init__(self, embedder: str | Embedder = defaults.EMBEDDER) -> None:
        self.embedder = SentenceEmbedder(embedder) if isinstance(embedder, str) else embedder
        self._passages: dict[int, Passage] = {}
        self._numbers: dict[str, int] = {}
        self._counter = itertools.count()
        self._faiss: Any = None
        self._lock = threading.RLock()

    @classmethod
    def from_paths(
        cls,
        *paths: str | Path,
        embedder: str = defaults.EMBEDDER,
        progress: Callable[[Sequence[Any]], Iterable[Any]] = iter,
    ) -> Self:
        """Index text and Markdown files, or folders of them. `progress` wraps the batches, as `tqdm` would."""
        model = SentenceEmbedder(embedder)
        texts = {str(file): read_text(file) for file in find_files(paths)}
        passages = [each for name, text in texts.items() for each in split_document(text, name, model.share_of_window)]
        if not passages:
            raise GroundruleError(f"there is no text in {', '.join(map(str, paths))}")
        index = cls(model)
        for start in progress(range(0, len(passages), _BATCH)):
            index.add(passages[start : start + _BATCH])
        return index

    @classmethod
    def load(cls, folder: str | Path, embedder: str | Embedder | None = None) -> Self:
        """Open a saved index. An embedder that isn't a sentence-transformers model has to be passed again."""
        name, passages, vectors = storage.read(Path(folder))
        index = cls(embedder or name)
        if index.embedder.name != name:
            raise GroundruleError(f"the index in {folder} was built with {name!r}, not {index.embedder.name!r}")
        index.add(passages, vectors)
        return index

    def save(self, folder: str | Path) -> None:
        with self._lock:
            entries = ((passage, self._faiss.reconstruct(number)) for number, passage in self._passages.items())
            storage.write(Path(folder), self.embedder.name, entries)

    def __len__(self) -> int:
        return len(self._passages)

    def add(self, passages: Sequence[Passage], vectors: ArrayLike | None = None) -> list[str]:
        """Add passages, replacing any with the same id, and return their ids. One without an id gets a new one."""
        if not passages:
            return []
        passages = [passage if passage.id else replace(passage, id=str(uuid.uuid4())) for passage in passages]
        if vectors is None:
            vectors = self.embedder.embed([f"{passage.heading}\n{passage.text}".lstrip("\n") for passage in passages])
        last = {passage.id: row for row, passage in enumerate(passages)}
        with self._lock:
            matrix = self._unit(vectors, len(passages))[list(last.values())]
            if self._faiss is None:
                self._faiss = faiss.IndexIDMap2(faiss.IndexFlatIP(matrix.shape[1]))
            self.delete(last)
            for key, row in last.items():
                self._numbers[key] = next(self._counter)
                self._passages[self._numbers[key]] = passages[row]
            self._faiss.add_with_ids(matrix, np.array([self._numbers[key] for key in last], np.int64))
        return [passage.id for passage in passages]

    def get(self, ids: Iterable[str] | None = None) -> list[Passage]:
        """The passages that exist under these ids, or all of them."""
        with self._lock:
            keys = self._numbers if ids is None else ids
            return [self._passages[self._numbers[key]] for key in keys if key in self._numbers]

    def delete(self, ids: Iterable[str]) -> None:
        with self._lock:
            numbers = [self._numbers.pop(key) for key in ids if key in self._numbers]
            for number in numbers:
                del self._passages[number]
            if numbers:
                self._faiss.remove_ids(np.array(numbers, np.int64))

    def search(
        self, query: str | ArrayLike, k: int = defaults.PASSAGES, where: Callable[[Passage], bool] | None = None
    ) -> list[Hit]:
        """The `k` passages nearest to a text or a vector, among those that `where` accepts."""
        if k < 1:
            raise GroundruleError(f"k must be at least 1, not {k}")
        vectors = self.embedder.embed([query], query=True) if isinstance(query, str) else np.array([query])
        with self._lock:
            if not self._passages:
                return []
            parameters = faiss.SearchParameters()
            if where:
                numbers = [number for number, passage in self._passages.items() if where(passage)]
                selector = faiss.IDSelectorBatch(np.array(numbers, np.int64))  # FAISS keeps only a pointer to it
                parameters.sel = selector
            scores, found = self._faiss.search(self._unit(vectors, 1), min(k, len(self)), params=parameters)
            scores = np.clip((1 + scores[0]) / 2, 0, 1).tolist()
            return [Hit(self._passages[n], score) for n, score in zip(found[0], scores, strict=True) if n >= 0]

    def _unit(self, vectors: ArrayLike, rows: int) -> storage.Vectors:
        matrix = np.array(vectors, np.float32, order="C")
        expected = (rows, matrix.shape[-1] if self._faiss is None else self._faiss.d)
        if matrix.shape != expected:
            raise GroundruleError(f"the vectors have shape {matrix.shape}, and this index needs {expected}")
        if not np.isfinite(matrix).all():
            raise GroundruleError("a vector holds a value that isn't a finite number")
        faiss.normalize_L2(matrix)
        return matrix
