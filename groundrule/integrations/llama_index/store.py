"""The FAISS index as a LlamaIndex vector store."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, Self

from llama_index.core.schema import BaseNode
from llama_index.core.vector_stores.types import (
    BasePydanticVectorStore,
    MetadataFilters,
    VectorStoreQuery,
    VectorStoreQueryMode,
    VectorStoreQueryResult,
)
from llama_index.core.vector_stores.utils import build_metadata_filter_fn, metadata_dict_to_node, node_to_metadata_dict
from pydantic import PrivateAttr

from groundrule.errors import GroundruleError
from groundrule.retrieval.index import Index
from groundrule.types import Passage


class _Outside:
    """LlamaIndex embeds the nodes and the queries itself."""

    name = "LlamaIndex"

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NoReturn:
        raise GroundruleError("this index is searched by vector, through LlamaIndex")


class FaissVectorStore(BasePydanticVectorStore):
    """It keeps the nodes too, so deleting, filtering and reloading need no document store."""

    stores_text: bool = True
    _index: Index = PrivateAttr(default_factory=lambda: Index(_Outside()))

    @classmethod
    def from_persist_dir(cls, persist_dir: str | Path = "storage") -> Self:
        """Open what `StorageContext.persist` wrote."""
        store = cls()
        store._index = Index.load(Path(persist_dir) / "default__vector_store", _Outside())
        return store

    def persist(self, persist_path: str, fs: Any = None) -> None:
        if fs is not None and not getattr(fs, "local_file", False):
            raise GroundruleError("the index can be saved only on the local file system")
        self._index.save(Path(persist_path).with_suffix(""))

    @property
    def client(self) -> Index:
        return self._index

    def add(self, nodes: Sequence[BaseNode], **_: Any) -> list[str]:
        passages = [Passage(n.get_content(), id=n.node_id, metadata=node_to_metadata_dict(n, True)) for n in nodes]
        return self._index.add(passages, [node.get_embedding() for node in nodes])

    def get_nodes(self, node_ids: list[str] | None = None, filters: MetadataFilters | None = None) -> list[BaseNode]:
        return [_node(passage) for passage in self._index.get(node_ids) if _matches(passage, filters)]

    def delete(self, ref_doc_id: str, **_: Any) -> None:
        self._index.delete([p.id for p in self._index.get() if p.metadata["ref_doc_id"] == ref_doc_id])

    def delete_nodes(self, node_ids: list[str] | None = None, filters: MetadataFilters | None = None, **_: Any) -> None:
        if node_ids is None and filters is None:
            raise GroundruleError("say which nodes to delete, or call clear()")
        self._index.delete([passage.id for passage in self._index.get(node_ids) if _matches(passage, filters)])

    def clear(self) -> None:
        self._index = Index(_Outside())

    def query(self, query: VectorStoreQuery, **_: Any) -> VectorStoreQueryResult:
        if query.mode != VectorStoreQueryMode.DEFAULT or query.query_embedding is None:
            raise GroundruleError(f"only a search by embedding is supported, not the mode {query.mode!r}")
        # An index whose store keeps the text passes an empty list of ids to mean all of them.
        nodes, documents = set(query.node_ids or ()), set(query.doc_ids or ())

        def where(passage: Passage) -> bool:
            in_documents = not documents or passage.metadata["ref_doc_id"] in documents
            return in_documents and (not nodes or passage.id in nodes) and _matches(passage, query.filters)

        narrowed = nodes or documents or query.filters
        hits = self._index.search(query.query_embedding, query.similarity_top_k, where if narrowed else None)
        found = [_node(hit.passage) for hit in hits]
        return VectorStoreQueryResult(found, [hit.score for hit in hits], [node.node_id for node in found])


def _node(passage: Passage) -> BaseNode:
    return metadata_dict_to_node(dict(passage.metadata), passage.text)


def _matches(passage: Passage, filters: MetadataFilters | None) -> bool:
    return build_metadata_filter_fn(lambda _: passage.metadata, filters)(passage.id)
