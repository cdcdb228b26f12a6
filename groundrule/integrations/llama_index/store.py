"""The FAISS index as a LlamaIndex vector store."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, Self

from llama_index.core.schema import BaseNode
from llama_index.core.vector_stores.types import (
    BasePydanticVectorStore,
    FilterCondition,
    MetadataFilter,
    MetadataFilters,
    VectorStoreQuery,
    VectorStoreQueryMode,
    VectorStoreQueryResult,
)
from llama_index.core.vector_stores.utils import build_metadata_filter_fn, metadata_dict_to_node, node_to_metadata_dict
from pydantic import PrivateAttr

from groundrule.errors import GroundruleError
from groundrule.retrieval.index import Index
from groundrule.retrieval.store import Filter
from groundrule.types import Passage

_OPERATORS = {"==": "$eq", "in": "$in", ">": "$gt", ">=": "$gte", "<": "$lt", "<=": "$lte"}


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
        return [_node(passage) for passage in self._index.get(node_ids, _where(filters))]

    def delete(self, ref_doc_id: str, **_: Any) -> None:
        self._index.delete([passage.id for passage in self._index.get(where={"ref_doc_id": ref_doc_id})])

    def delete_nodes(self, node_ids: list[str] | None = None, filters: MetadataFilters | None = None, **_: Any) -> None:
        if node_ids is None and filters is None:
            raise GroundruleError("say which nodes to delete, or call clear()")
        self._index.delete([passage.id for passage in self._index.get(node_ids, _where(filters))])

    def clear(self) -> None:
        self._index = Index(_Outside())

    def query(self, query: VectorStoreQuery, **_: Any) -> VectorStoreQueryResult:
        if (
            query.mode not in (VectorStoreQueryMode.DEFAULT, VectorStoreQueryMode.HYBRID)
            or query.query_embedding is None
        ):
            raise GroundruleError(
                f"only the default search, by embedding and keyword, is supported, not {query.mode!r}"
            )
        where = _where(query.filters, query.node_ids or (), query.doc_ids or ())
        hits = self._index.search(query.query_str or "", query.similarity_top_k, where, vector=query.query_embedding)
        found = [_node(hit.passage) for hit in hits]
        return VectorStoreQueryResult(found, [hit.score for hit in hits], [node.node_id for node in found])


def _node(passage: Passage) -> BaseNode:
    return metadata_dict_to_node(dict(passage.metadata), passage.text)


def _where(filters: MetadataFilters | None, nodes: Sequence[str] = (), documents: Sequence[str] = ()) -> Filter | None:
    """A dict where one will do, since that is answered without reading each node. An empty list of ids means all."""
    own = filters.filters if filters else []
    simple = [each for each in own if isinstance(each, MetadataFilter) and each.operator.value in _OPERATORS]
    if not nodes and len(simple) == len(own) and (not own or (filters and filters.condition == FilterCondition.AND)):
        tests = [{each.key: {_OPERATORS[each.operator.value]: each.value}} for each in simple]
        tests += [{"ref_doc_id": {"$in": list(documents)}}] * bool(documents)
        return {"$and": tests} if tests else None
    named = set(nodes)

    def accepts(passage: Passage) -> bool:
        listed = (not named or passage.id in named) and (not documents or passage.metadata["ref_doc_id"] in documents)
        return listed and build_metadata_filter_fn(lambda _: passage.metadata, filters)(passage.id)

    return accepts
