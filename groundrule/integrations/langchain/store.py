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
from groundrule.integrations.langchain.provenance import note_search
from groundrule.retrieval.index import Index
from groundrule.types import Passage

Filter = Mapping[str, Any] | Callable[[dict[str, Any]], bool]

# LangChain's defaults for maximal marginal relevance.
_MMR_CANDIDATES = 20
_MMR_BALANCE = 0.5


class _Embedder:
    def __init__(self, embeddings: Embeddings) -> None:
        self.embeddings = embeddings
        model = getattr(embeddings, "model_name", None) or getattr(embeddings, "model", None)
        self.name = type(embeddings).__name__
        if isinstance(model, str):
            self.name += f" {model}"

    def embed(self, texts: Sequence[str], *, query: bool = False) -> list[list[float]]:
        if query:
            return [self.embeddings.embed_query(text) for text in texts]
        return self.embeddings.embed_documents(list(texts))


class FaissVectorStore(VectorStore):
    """A vector store that searches by meaning and by keyword. Scores rise from 0 to 1 with nearness.

    Args:
        embedding: Any LangChain embeddings. Without it, a local sentence-transformers model is used.
    """

    def __init__(self, embedding: Embeddings | None = None) -> None:
        self.index = Index(_embedder(embedding) or defaults.EMBEDDER)

    @classmethod
    def from_documents(cls, documents: list[Document], embedding: Embeddings | None = None, **kwargs: Any) -> Self:
        """A store of `documents`, embedded by `embedding`. `kwargs` go to `add_documents`."""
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
        """A store of `texts` with their `metadatas`, embedded by `embedding`. `kwargs` go to `add_texts`."""
        store = cls(embedding)
        store.add_texts(texts, metadatas, **kwargs)
        return store

    @classmethod
    async def afrom_documents(
        cls, documents: list[Document], embedding: Embeddings | None = None, **kwargs: Any
    ) -> Self:
        """`from_documents`, with the same `documents`, `embedding` and `kwargs`, in a thread."""
        return await asyncio.to_thread(cls.from_documents, documents, embedding, **kwargs)

    @classmethod
    def from_index(cls, index: Index) -> Self:
        """A store over an existing `index`."""
        store = cls()
        store.index = index
        return store

    @classmethod
    def load(cls, folder: str | Path, embedding: Embeddings | None = None) -> Self:
        """Open what `save` or `groundrule index` wrote in `folder`. Pass `embedding` if it was built with one."""
        return cls.from_index(Index.load(folder, _embedder(embedding)))

    @classmethod
    def open(cls, folder: str | Path, embedding: Embeddings | None = None) -> Self:
        """Open or create an index in `folder`, embedded by `embedding`. Each change is written there at once."""
        return cls.from_index(Index.open(folder, _embedder(embedding)))

    def save(self, folder: str | Path) -> None:
        """Write the whole store to `folder`."""
        self.index.save(folder)

    @property
    def embeddings(self) -> Embeddings | None:
        """The LangChain embeddings that the store was given, if any."""
        if isinstance(self.index.embedder, _Embedder):
            return self.index.embedder.embeddings
        return None

    def add_documents(self, documents: list[Document], ids: Sequence[str | None] | None = None, **_: Any) -> list[str]:
        """Add `documents` under `ids`, or under their own or new ones, and return the ids. One in use is replaced."""
        if ids is None:
            ids = [None] * len(documents)
        if len(ids) != len(documents):
            raise GroundruleError(f"there are {len(ids)} ids for {len(documents)} documents")
        passages = []
        for document, key in zip(documents, ids, strict=True):
            passages.append(_passage(document, key or document.id or ""))
        return self.index.add(passages)

    def delete(self, ids: list[str] | None = None, **_: Any) -> bool:
        """Remove the documents under `ids`."""
        if ids is None:
            raise GroundruleError("say which ids to delete")
        self.index.delete(ids)
        return True

    def get_by_ids(self, ids: Sequence[str], /) -> list[Document]:
        """The documents that exist under `ids`."""
        return [_document(passage) for passage in self.index.get(ids)]

    def similarity_search(
        self, query: str, k: int = defaults.PASSAGES, *, whole: bool = False, **kwargs: Any
    ) -> list[Document]:
        """The `k` best documents for `query`, and if `whole` the rest of any list, table or code in the very best.

        `kwargs` may hold a `filter`.
        """
        if not whole:
            return [document for document, _ in self.similarity_search_with_score(query, k, **kwargs)]
        documents = [_document(passage) for passage in self.index.retrieve(query, _where(kwargs.get("filter")), k)]
        note_search(query, documents)
        return documents

    def similarity_search_by_vector(
        self, embedding: list[float], k: int = defaults.PASSAGES, **kwargs: Any
    ) -> list[Document]:
        """The `k` documents nearest to `embedding`. `kwargs` may hold a `filter`."""
        return [document for document, _ in self.similarity_search_with_score(embedding, k, **kwargs)]

    def similarity_search_with_score(
        self, query: str | list[float], k: int = defaults.PASSAGES, filter: Filter | None = None, fetch_k: int = 0
    ) -> list[tuple[Document, float]]:
        """The best documents, with their scores.

        Args:
            query: A text or a vector.
            k: How many to find.
            filter: A dict, or a function of a document's metadata.
            fetch_k: Unused, since the filter applies inside the search.
        """
        hits = self.index.search(query, k, _where(filter))
        documents = [_document(hit.passage) for hit in hits]
        if isinstance(query, str):
            note_search(query, documents)
        return [(document, hit.score) for document, hit in zip(documents, hits, strict=True)]

    def max_marginal_relevance_search(
        self,
        query: str,
        k: int = defaults.PASSAGES,
        fetch_k: int = _MMR_CANDIDATES,
        lambda_mult: float = _MMR_BALANCE,
        **kwargs: Any,
    ) -> list[Document]:
        """`k` varied documents from the `fetch_k` nearest to `query`. A lower `lambda_mult` varies them more."""
        (vector,) = np.asarray(self.index.embedder.embed([query], query=True)).tolist()
        return self.max_marginal_relevance_search_by_vector(vector, k, fetch_k, lambda_mult, **kwargs)

    def max_marginal_relevance_search_by_vector(
        self,
        embedding: list[float],
        k: int = defaults.PASSAGES,
        fetch_k: int = _MMR_CANDIDATES,
        lambda_mult: float = _MMR_BALANCE,
        **kwargs: Any,
    ) -> list[Document]:
        """`k` varied documents from the `fetch_k` nearest to `embedding`. A lower `lambda_mult` varies them more."""
        nearest = self.similarity_search_by_vector(embedding, max(fetch_k, k), **kwargs)
        vectors = self.index.vectors([str(document.id) for document in nearest]).tolist()
        chosen = maximal_marginal_relevance(np.array(embedding), vectors, lambda_mult, k)
        return [nearest[position] for position in chosen]

    def _select_relevance_score_fn(self) -> Callable[[float], float]:
        return float


def _embedder(embedding: Embeddings | None) -> _Embedder | None:
    if embedding is None:
        return None
    return _Embedder(embedding)


def _passage(document: Document, key: str) -> Passage:
    """A document that came from an indexed file goes back as that file's passage, so its tags survive re-indexing."""
    metadata = dict(document.metadata)
    source = metadata.pop("source", None)
    start = metadata.pop("start_index", None)
    heading = metadata.pop("heading", None)
    has_place = isinstance(source, str) and isinstance(start, int) and isinstance(heading, str)
    if has_place and source and key == f"{source}#{start}":
        return Passage(document.page_content, source, start, heading, key, metadata)
    return Passage(document.page_content, id=key, metadata=document.metadata)


def _metadata(passage: Passage) -> dict[str, Any]:
    if not passage.source:
        return dict(passage.metadata)
    place = {"source": passage.source, "start_index": passage.start, "heading": passage.heading}
    return {**place, **passage.metadata}


def _document(passage: Passage) -> Document:
    return Document(passage.text, id=passage.id, metadata=_metadata(passage))


def _where(wanted: Filter | None) -> Any:
    if not callable(wanted):
        return wanted

    def accepts(passage: Passage) -> bool:
        return wanted(_metadata(passage))

    return accepts
