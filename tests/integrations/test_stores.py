"""The two vector stores. LlamaIndex's is compared with that library's own."""

import os
import random

import pytest
from llama_index.core import MockEmbedding, StorageContext, VectorStoreIndex, load_index_from_storage
from llama_index.core.retrievers import VectorIndexRetriever
from llama_index.core.schema import ImageNode, IndexNode, NodeRelationship, RelatedNodeInfo, TextNode
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters, SimpleVectorStore, VectorStoreQuery
from llama_index.core.vector_stores.utils import node_to_metadata_dict
from seeded import Seeded

from groundrule import Index, Passage
from groundrule.integrations import langchain
from groundrule.integrations.llama_index import FaissVectorStore

EMBEDDING = MockEmbedding(embed_dim=4)
VALUES = {
    "number": [None, 0, 1, 1.0, 2.5, True],
    "text": [None, "", "hr", "HR", "hr it", "1"],
    "list": [None, [], ["hr"], ["hr", "it"], ["it"]],
    "$odd": [None, "hr", "x" * 300],
}
OPERANDS = [None, 0, 1, 2.5, "", "hr", "1", "x" * 300, [], [1, 0], ["hr"], ["hr", "it"]]
OPERATORS = "== != > >= < <= in nin any all contains text_match text_match_insensitive is_empty".split()  # noqa: SIM905


def node(name, document=None, **metadata):
    made = TextNode(id_=name, text=f"Text {name}.", metadata=metadata, embedding=[1.0, 0, 0, 0])
    if document:
        made.relationships[NodeRelationship.SOURCE] = RelatedNodeInfo(node_id=document)
    return made


def build(nodes, store=None, **options):
    storage = StorageContext.from_defaults(vector_store=store or FaissVectorStore())
    return VectorStoreIndex(nodes, storage_context=storage, embed_model=EMBEDDING, **options)


def where(key, operator, value, condition="and"):
    return MetadataFilters(filters=[MetadataFilter(key=key, operator=operator, value=value)], condition=condition)


def queried(store, **restrictions):
    return set(store.query(VectorStoreQuery([1.0, 0, 0, 0], similarity_top_k=99, **restrictions)).ids)


def retrieved(retriever):
    retriever.similarity_top_k = 99
    return {found.node_id for found in retriever.retrieve("text")}


def test_filters_admit_what_the_simple_store_admits_less_lists_that_hold_an_excluded_value():
    chance = random.Random(0)
    nodes = []
    for number in range(30):
        metadata = {key: chance.choice(values) for key, values in VALUES.items() if chance.random() < 0.8}
        nodes.append(node(str(number), **metadata))
    ours, simple = FaissVectorStore(), SimpleVectorStore()
    ours.add(nodes)
    simple.add(nodes)
    with_items = {each.node_id for each in nodes if each.metadata.get("list")}

    compared = 0
    for _ in range(1000):
        tests = [
            MetadataFilter(
                key=chance.choice([*VALUES, "source"]), operator=chance.choice(OPERATORS), value=chance.choice(OPERANDS)
            )
            for _ in range(chance.choice([0, 1, 1, 1, 2]))
        ]
        filters = MetadataFilters(filters=tests, condition=chance.choice(["and", "and", "or", "not", None]))
        node_ids = chance.choice([None, None, None, [], ["1", "2", "3", "unknown"]])
        try:
            expected = queried(simple, filters=filters, node_ids=node_ids)
        except TypeError:  # values that Python can't compare
            continue
        found = queried(ours, filters=filters, node_ids=node_ids)
        assert found <= expected, filters
        negative = ("==", "in") if filters.condition == "not" else ("!=", "nin")
        if any(test.key == "list" and test.operator in negative for test in tests):
            assert expected - found <= with_items, filters
        else:
            assert found == expected, filters
        assert {each.node_id for each in ours.get_nodes(node_ids, filters)} == found
        compared += 1
    assert compared > 500


@pytest.mark.parametrize(
    "filters",
    [
        where("groups", "nin", ["hr"]),
        where("groups", "!=", "hr"),
        where("groups", "==", "hr", "not"),
        MetadataFilters(filters=[where("groups", "in", ["hr"])], condition="not"),
    ],
)
def test_an_exclusion_leaves_out_a_list_that_holds_the_value(filters):
    index = build([node("a", groups=["hr", "all"]), node("b", groups=["all"]), node("c", groups="hr")])
    assert retrieved(index.as_retriever(filters=filters)) == {"b"}


@pytest.mark.parametrize(
    "others", [[], [IndexNode(id_="c", text="C.", index_id="x")], [ImageNode(id_="c", text="C.", image_url="x")]]
)
def test_the_whole_index_is_searched_unless_the_caller_lists_ids(others, tmp_path):
    index = build([node("a", "first"), node("b", "second"), *others])
    other_ids = [each.node_id for each in others]
    index.storage_context.persist(tmp_path)
    store = FaissVectorStore.from_persist_dir(tmp_path)
    storage = StorageContext.from_defaults(persist_dir=tmp_path, vector_store=store)
    reloaded = load_index_from_storage(storage, embed_model=EMBEDDING)
    for each in (index, reloaded, VectorStoreIndex.from_vector_store(store, EMBEDDING)):
        assert retrieved(each.as_retriever()) == {"a", "b", *other_ids}
        assert retrieved(each.as_retriever(doc_ids=["first"])) == {"a"}
        assert retrieved(each.as_retriever(doc_ids=[])) == set()
        for node_ids in ([], ["b"], other_ids):
            assert retrieved(VectorIndexRetriever(each, node_ids=node_ids)) == set(node_ids)


@pytest.mark.parametrize(("kind", "override"), [(FaissVectorStore, True), (SimpleVectorStore, False)])
def test_indexes_that_list_their_nodes_can_share_a_store(kind, override):
    store = kind()
    indexes = [build(nodes, store, store_nodes_override=override) for nodes in ([node("a")], [node("b")], [])]
    assert [retrieved(index.as_retriever()) for index in indexes] == [{"a"}, {"b"}, set()]


@pytest.mark.parametrize("key", ["doc_id", "document_id", "ref_doc_id"])
@pytest.mark.parametrize("saved_overwritten", [False, True])
def test_a_nodes_own_document_key_is_the_one_that_filters_see(key, saved_overwritten, tmp_path):
    nodes = [node("a", "first", **{key: "D1"}), node("b", "second", **{key: "D2"}), node("c", "third")]
    store = FaissVectorStore()
    if saved_overwritten:
        passages = [Passage(each.text, id=each.node_id, metadata=node_to_metadata_dict(each, True)) for each in nodes]
        store.client.add(passages, [each.embedding for each in nodes])
        store.client.save(tmp_path / "default__vector_store")
        store = FaissVectorStore.from_persist_dir(tmp_path)
    else:
        store.add(nodes)
    assert queried(store, filters=where(key, "==", "D1")) == queried(store, doc_ids=["first"]) == {"a"}
    assert queried(store, filters=where(key, "!=", "D1")) == {"b", "c"}
    assert queried(store, filters=where(key, "==", "third")) == {"c"}
    store.delete("D2")
    store.delete("first")
    assert queried(store) == {"b", "c"}


def test_a_tag_added_through_langchain_survives_reindexing(tmp_path):
    class Quick(Seeded):
        def share_of_window(self, text):
            return len(text) / 1000

    (tmp_path / "a.md").write_text("# Pay\n\nSecret.")
    store = langchain.FaissVectorStore.from_index(Index.from_paths(tmp_path, embedder=Quick()))
    (document,) = store.similarity_search("pay")
    document.metadata["groups"] = ["hr", "board"]
    store.add_documents([document])
    os.utime(tmp_path / "a.md", (0, 0))
    assert store.index.update(tmp_path).read == 1
    assert store.similarity_search("pay") == [document]
    assert store.similarity_search("pay", filter={"groups": {"$nin": ["hr"]}}) == []
