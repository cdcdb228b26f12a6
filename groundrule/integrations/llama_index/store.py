"""The FAISS index as a LlamaIndex vector store."""

import functools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn, Self

from llama_index.core.indices import MultiModalVectorStoreIndex, VectorStoreIndex
from llama_index.core.schema import BaseNode
from llama_index.core.vector_stores.types import (
    BasePydanticVectorStore,
    FilterCondition,
    FilterOperator,
    MetadataFilter,
    MetadataFilters,
    VectorStoreQuery,
    VectorStoreQueryMode,
    VectorStoreQueryResult,
)
from llama_index.core.vector_stores.utils import build_metadata_filter_fn, metadata_dict_to_node, node_to_metadata_dict
from pydantic import PrivateAttr

from groundrule.errors import GroundruleError
from groundrule.retrieval.filters import LONGEST_TEXT, Filter
from groundrule.retrieval.index import Index
from groundrule.types import Passage

_COMPARISONS = {
    FilterOperator.GT: "$gt",
    FilterOperator.GTE: "$gte",
    FilterOperator.LT: "$lt",
    FilterOperator.LTE: "$lte",
}
# LlamaIndex writes the id of a node's document over these keys, though the node may have values of its own for them.
_OVERWRITTEN_KEYS = ("doc_id", "document_id", "ref_doc_id")
_DOCUMENT_KEY = "_ref_doc_id"


class _Outside:
    """LlamaIndex embeds the nodes and the queries itself."""

    name = "LlamaIndex"

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NoReturn:
        raise GroundruleError("this index is searched by vector, through LlamaIndex")


class FaissVectorStore(BasePydanticVectorStore):
    """A vector store that searches by meaning and by keyword.

    It keeps the nodes too, so deleting, filtering and reloading need no document store.
    """

    stores_text: bool = True
    _index: Index = PrivateAttr(default_factory=lambda: Index(_Outside()))

    @classmethod
    def from_persist_dir(cls, persist_dir: str | Path = "storage") -> Self:
        """Open what `StorageContext.persist` wrote in `persist_dir`."""
        store = cls()
        store._index = Index.load(Path(persist_dir) / "default__vector_store", _Outside())
        _restore_overwritten_keys(store._index)
        return store

    def persist(self, persist_path: str, fs: Any = None) -> None:
        """Save the store in a folder named as `persist_path` is, less its suffix. `fs` must be local, if given."""
        if fs is not None and not getattr(fs, "local_file", False):
            raise GroundruleError("the index can be saved only on the local file system")
        self._index.save(Path(persist_path).with_suffix(""))

    @property
    def client(self) -> Index:
        """The index behind the store."""
        return self._index

    def add(self, nodes: Sequence[BaseNode], **_: Any) -> list[str]:
        """Add `nodes`, which have their embeddings, and return their ids. An id in use is replaced."""
        passages = [_passage(node) for node in nodes]
        return self._index.add(passages, [node.get_embedding() for node in nodes])

    def get_nodes(self, node_ids: list[str] | None = None, filters: MetadataFilters | None = None) -> list[BaseNode]:
        """The nodes under `node_ids`, or all if it is None, less those that `filters` rejects."""
        return [_node(passage) for passage in self._index.get(node_ids, _where(filters))]

    def delete(self, ref_doc_id: str, **_: Any) -> None:
        """Remove the nodes of the document whose id is `ref_doc_id`."""
        passages = self._index.get(where=_where(None, doc_ids=[ref_doc_id]))
        self._index.delete([passage.id for passage in passages])

    def delete_nodes(self, node_ids: list[str] | None = None, filters: MetadataFilters | None = None, **_: Any) -> None:
        """Remove the nodes that `get_nodes` finds for `node_ids` and `filters`, one of which must be given."""
        if node_ids is None and filters is None:
            raise GroundruleError("say which nodes to delete, or call clear()")
        passages = self._index.get(node_ids, _where(filters))
        self._index.delete([passage.id for passage in passages])

    def clear(self) -> None:
        """Remove every node."""
        self._index = Index(_Outside())

    def query(self, query: VectorStoreQuery, **_: Any) -> VectorStoreQueryResult:
        """The best nodes for `query`. An empty list as its `node_ids` or `doc_ids` admits none."""
        supported = query.mode in (VectorStoreQueryMode.DEFAULT, VectorStoreQueryMode.HYBRID)
        if not supported or query.query_embedding is None:
            raise GroundruleError(
                f"only the default search, by embedding and keyword, is supported, not {query.mode!r}"
            )
        node_ids = query.node_ids
        if isinstance(node_ids, _PartialNodeIds):
            node_ids = None
        where = _where(query.filters, node_ids, query.doc_ids)
        hits = self._index.search(query.query_str or "", query.similarity_top_k, where, vector=query.query_embedding)
        nodes = [_node(hit.passage) for hit in hits]
        scores = [hit.score for hit in hits]
        return VectorStoreQueryResult(nodes, scores, [node.node_id for node in nodes])


class _PartialNodeIds(list[str]):
    """The ids that `as_retriever` passes to mean "the whole index". They leave out the text nodes."""


def _mark_whole_index_retrievers(index_class: Any) -> None:
    """Make `as_retriever` mark its `node_ids`, for an index over this store only.

    It lists the nodes that the index keeps outside the store: none, or only the image and index nodes. A store can't
    tell that list from a caller's restriction to the same ids, so it would have to admit too much or find too little.
    """
    original = index_class.as_retriever

    @functools.wraps(original)
    def as_retriever(index: Any, *args: Any, **kwargs: Any) -> Any:
        retriever = original(index, *args, **kwargs)
        if isinstance(index.vector_store, FaissVectorStore) and not index._store_nodes_override:
            retriever._node_ids = _PartialNodeIds(retriever._node_ids or [])
        return retriever

    index_class.as_retriever = as_retriever


_mark_whole_index_retrievers(VectorStoreIndex)
_mark_whole_index_retrievers(MultiModalVectorStoreIndex)


def _passage(node: BaseNode) -> Passage:
    metadata = node_to_metadata_dict(node, remove_text=True)
    metadata[_DOCUMENT_KEY] = metadata["ref_doc_id"]
    for key in _OVERWRITTEN_KEYS:
        if key in node.metadata:
            metadata[key] = json.loads(metadata["_node_content"])["metadata"][key]
    return Passage(node.get_content(), id=node.node_id, metadata=metadata)


def _node(passage: Passage) -> BaseNode:
    return metadata_dict_to_node(dict(passage.metadata), passage.text)


def _restore_overwritten_keys(index: Index) -> None:
    """Rebuild the metadata of the nodes that were saved with only LlamaIndex's values for those keys."""
    outdated = index.get(where={_DOCUMENT_KEY: None})
    if outdated:
        passages = [_passage(_node(passage)) for passage in outdated]
        index.add(passages, index.vectors([passage.id for passage in outdated]))


def _where(
    filters: MetadataFilters | None, node_ids: Sequence[str] | None = None, doc_ids: Sequence[str] | None = None
) -> Filter | None:
    """A dict where one will do, since that is answered without reading each node, and otherwise a function."""
    tests = _indexed_tests(filters)
    if tests is not None and node_ids is None:
        if doc_ids is not None:
            tests.append({_DOCUMENT_KEY: {"$in": list(doc_ids)}})
        if not tests:
            return None
        return {"$and": tests}

    nodes = set(node_ids or ())
    documents = set(doc_ids or ())

    def accepts(passage: Passage) -> bool:
        if node_ids is not None and passage.id not in nodes:
            return False
        if doc_ids is not None and passage.metadata[_DOCUMENT_KEY] not in documents:
            return False
        return filters is None or _matches(filters, passage.metadata, excluding=False)

    return accepts


def _indexed_tests(filters: MetadataFilters | None) -> list[dict[str, Any]] | None:
    """The filters as tests that the index answers, or None if any of them would mean something else there."""
    if filters is None or not filters.filters:
        return []
    if filters.condition not in (None, FilterCondition.AND):
        return None
    tests: list[dict[str, Any]] = []
    for each in filters.filters:
        if isinstance(each, MetadataFilters) or each.key.startswith("$"):
            return None
        is_short_text = isinstance(each.value, str) and len(each.value) <= LONGEST_TEXT
        if each.operator == FilterOperator.EQ and each.value is None:
            tests.append({each.key: {"$in": []}})  # in LlamaIndex, nothing equals None
        elif each.operator == FilterOperator.EQ and not isinstance(each.value, list):
            tests.append({each.key: {"$eq": each.value}})
        elif each.operator == FilterOperator.IN and isinstance(each.value, list):
            tests.append({each.key: {"$in": each.value}})
        elif each.operator in _COMPARISONS and (is_short_text or isinstance(each.value, int | float)):
            tests.append({each.key: {_COMPARISONS[each.operator]: each.value}})
        else:
            return None
    return tests


def _matches(filters: MetadataFilters | MetadataFilter, metadata: Mapping[str, Any], *, excluding: bool) -> bool:
    """LlamaIndex's own answer, but for nested filters and lists. With `excluding`, a match leaves the node out."""
    if not isinstance(filters, MetadataFilters):
        return _matches_value(filters, metadata.get(filters.key), excluding=excluding)
    if not filters.filters:
        return True
    if filters.condition == FilterCondition.NOT:
        return not any(_matches(each, metadata, excluding=not excluding) for each in filters.filters)
    if filters.condition == FilterCondition.OR:
        return any(_matches(each, metadata, excluding=excluding) for each in filters.filters)
    return all(_matches(each, metadata, excluding=excluding) for each in filters.filters)


def _matches_value(test: MetadataFilter, value: Any, *, excluding: bool) -> bool:
    """A filter that excludes a value also excludes a list that holds it."""
    candidates = [value]
    if isinstance(value, list):
        candidates += value

    def look_up(position: str) -> dict[str, Any]:
        return {test.key: candidates[int(position)]}

    check = build_metadata_filter_fn(look_up, MetadataFilters.model_construct(filters=[test]))
    answers = (check(str(position)) for position in range(len(candidates)))
    if test.operator in (FilterOperator.EQ, FilterOperator.IN) and excluding:
        return any(answers)
    if test.operator in (FilterOperator.NE, FilterOperator.NIN) and not excluding:
        return all(answers)
    return next(answers)
