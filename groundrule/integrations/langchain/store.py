"""The FAISS index as a LangChain vector store."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import VectorStore
from langchain_core.vectorstores.utils import maximal_marginal_relevance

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
    async def afrom_documents(
        cls, documents: list[Document], embedding: Embeddings | None = None, **kwargs: Any
    ) -> Self:
        return await asyncio.to_thread(cls.from_documents, documents, embedding, **kwargs)

    @classmethod
    def from_index(cls, index: Index) -> Self:
        store = cls()
        store.index = index
        return store

    @classmethod
    def load(cls, folder: str | Path, embedding: Embeddings | None = None) -> Self:
        """Open what `save` or `groundrule index` wrote."""
        return cls.from_index(Index.load(folder, _Embedder(embedding) if embedding else None))

    @classmethod
    def open(cls, folder: str | Path, embedding: Embeddings | None = None) -> Self:
        """Open or create an index in a folder. Each change is written there at once."""
        return cls.from_index(Index.open(folder, _Embedder(embedding) if embedding else None))

    def save(self, folder: str | Path) -> None:
        self.index.save(folder)

    @property
    def embeddings(self) -> Embeddings | None:
        return self.index.embedder.embeddings if isinstance(self.index.embedder, _Embedder) else None

    def add_documents(self, documents: list[Document], ids: Sequence[str | None] | None = None, **_: Any) -> list[str]:
        if ids is not None and len(ids) != len(documents):
            raise GroundruleError(f"there are {len(ids)} ids for {len(documents)} documents")
        keyed = zip(documents, ids or [None] * len(documents), strict=True)
        return self.index.add([Passage(d.page_content, id=key or d.id or "", metadata=d.metadata) for d, key in keyed])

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
        self, query: str | list[float], k: int = defaults.PASSAGES, filter: Filter | None = None, fetch_k: int = 0
    ) -> list[tuple[Document, float]]:
        """`filter` is a dict or a test of a document's metadata. It applies in the search, so needs no `fetch_k`."""
        return [(_document(hit.passage), hit.score) for hit in self.index.search(query, k, _where(filter))]

    def max_marginal_relevance_search(
        self, query: str, k: int = defaults.PASSAGES, fetch_k: int = 20, lambda_mult: float = 0.5, **kwargs: Any
    ) -> list[Document]:
        (vector,) = np.asarray(self.index.embedder.embed([query], query=True)).tolist()
        return self.max_marginal_relevance_search_by_vector(vector, k, fetch_k, lambda_mult, **kwargs)

    def max_marginal_relevance_search_by_vector(
        self,
        embedding: list[float],
        k: int = defaults.PASSAGES,
        fetch_k: int = 20,
        lambda_mult: float = 0.5,
        **kwargs: Any,
    ) -> list[Document]:
        nearest = self.similarity_search_by_vector(embedding, max(fetch_k, k), **kwargs)
        vectors = self.index.vectors([str(document.id) for document in nearest]).tolist()
        return [nearest[at] for at in maximal_marginal_relevance(np.array(embedding), vectors, lambda_mult, k)]

    def _select_relevance_score_fn(self) -> Callable[[float], float]:
        return float


def _metadata(passage: Passage) -> dict[str, Any]:
    place = {"source": passage.source, "start_index": passage.start, "heading": passage.heading}
    return {**place, **passage.metadata} if passage.source else dict(passage.metadata)


def _document(passage: Passage) -> Document:
    return Document(passage.text, id=passage.id, metadata=_metadata(passage))


def _where(wanted: Filter | None) -> Any:
    return (lambda passage: wanted(_metadata(passage))) if callable(wanted) else wanted
