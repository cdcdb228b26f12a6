"""The FAISS index as a LangChain vector store."""

import copy
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import VectorStore

from groundrule import defaults
from groundrule.errors import GroundruleError
from groundrule.retrieval.index import Index
from groundrule.types import Passage

Filter = Mapping[str, Any] | Callable[[dict[str, Any]], bool]


class _Embedder:
    def __init__(self, embeddings: Embeddings) -> None:
        self.embeddings = embeddings
        model = getattr(embeddings, "model_name", None) or getattr(embeddings, "model", None)
        self.name = type(embeddings).__name__ + (f" {model}" if isinstance(model, str) else "")

    def embed(self, texts: Sequence[str], *, query: bool = False) -> list[list[float]]:
        return list(map(self.embeddings.embed_query, texts)) if query else self.embeddings.embed_documents(list(texts))


class FaissVectorStore(VectorStore):
    """Without `embedding`, a local sentence-transformers model is used. Scores rise from 0 to 1 with nearness."""

    def __init__(self, embedding: Embeddings | None = None) -> None:
        self.index = Index(_Embedder(embedding)) if embedding else Index()

    @classmethod
    def from_documents(cls, documents: list[Document], embedding: Embeddings | None = None, **kwargs: Any) -> Self:
        store = cls(embedding)
        store.add_documents(documents, **kwargs)
        return store

    @classmethod
    def from_texts(
        cls,
        texts: list[str],
        embedding: Embeddings | None = None,
        metadatas: list[dict[str, Any]] | None = None,
        **kwargs: Any,
    ) -> Self:
        store = cls(embedding)
        store.add_texts(texts, metadatas, **kwargs)
        return store

    @classmethod
    def from_index(cls, index: Index) -> Self:
        store = cls()
        store.index = index
        return store

    @classmethod
    def load(cls, folder: str | Path, embedding: Embeddings | None = None) -> Self:
        """Open what `save` or `groundrule index` wrote."""
        return cls.from_index(Index.load(folder, _Embedder(embedding) if embedding else None))

    def save(self, folder: str | Path) -> None:
        self.index.save(folder)

    @property
    def embeddings(self) -> Embeddings | None:
        return self.index.embedder.embeddings if isinstance(self.index.embedder, _Embedder) else None

    def add_documents(self, documents: list[Document], ids: Sequence[str | None] | None = None, **_: Any) -> list[str]:
        if ids is not None and len(ids) != len(documents):
            raise GroundruleError(f"there are {len(ids)} ids for {len(documents)} documents")
        keyed = zip(documents, ids or [None] * len(documents), strict=True)
        return self.index.add(
            [Passage(d.page_content, id=key or d.id or "", metadata=copy.deepcopy(d.metadata)) for d, key in keyed]
        )

    def delete(self, ids: list[str] | None = None, **_: Any) -> bool:
        if ids is None:
            raise GroundruleError("say which ids to delete")
        self.index.delete(ids)
        return True

    def get_by_ids(self, ids: Sequence[str], /) -> list[Document]:
        return [_document(passage) for passage in self.index.get(ids)]

    def similarity_search(self, query: str, k: int = defaults.PASSAGES, **kwargs: Any) -> list[Document]:
        return [document for document, _ in self.similarity_search_with_score(query, k, **kwargs)]

    def similarity_search_by_vector(
        self, embedding: list[float], k: int = defaults.PASSAGES, **kwargs: Any
    ) -> list[Document]:
        return [document for document, _ in self.similarity_search_with_score(embedding, k, **kwargs)]

    def similarity_search_with_score(
        self, query: str | list[float], k: int = defaults.PASSAGES, filter: Filter | None = None
    ) -> list[tuple[Document, float]]:
        """`filter` is a test of a document's metadata, or the values it must have; a list allows any of its values."""
        hits = self.index.search(query, k, _where(filter) if filter else None)
        return [(_document(hit.passage), hit.score) for hit in hits]

    def _select_relevance_score_fn(self) -> Callable[[float], float]:
        return float


def _metadata(passage: Passage) -> dict[str, Any]:
    place = {"source": passage.source, "start_index": passage.start, "heading": passage.heading}
    return {**place, **passage.metadata} if passage.source else dict(passage.metadata)


def _document(passage: Passage) -> Document:
    return Document(passage.text, id=passage.id, metadata=copy.deepcopy(_metadata(passage)))


def _where(wanted: Filter) -> Callable[[Passage], bool]:
    if callable(wanted):
        return lambda passage: wanted(_metadata(passage))
    if any(key.startswith("$") or isinstance(value, Mapping) for key, value in wanted.items()):
        raise GroundruleError(f"the filter {wanted} uses an operator: pass a function of the metadata instead")
    choices = {key: value if isinstance(value, list) else [value] for key, value in wanted.items()}
    return lambda passage: all(_metadata(passage).get(key) in values for key, values in choices.items())
