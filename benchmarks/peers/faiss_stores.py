"""One store, at one size, in one phase. benchmarks/index.py runs each in a process of its own, to measure memory."""

import json
import re
import statistics
import sys
import time
from pathlib import Path

import faiss
import numpy as np

K, BATCH, TEAMS, FILE = 10, 50_000, 100, 20


def text(number):
    """Sixty words with the skewed frequencies of real ones."""
    ranks = np.random.default_rng(number).zipf(1.2, 60) % 50_000
    return " ".join("".join(chr(97 + int(digit)) for digit in str(rank)) + "x" for rank in ranks.tolist())


class Ours:
    name = "synthetic"

    def __init__(self, folder, new):
        self.index = (Index.open if new else Index.load)(folder, self)
        self.folder = folder

    def add(self, numbers, texts, vectors):
        passages = [Passage(t, id=str(n), metadata={"team": n % TEAMS}) for n, t in zip(numbers, texts, strict=True)]
        self.index.add(passages, vectors)

    def save(self):
        pass

    def search(self, words, vector, team=None):
        hits = self.index.search(words, K, None if team is None else {"team": team}, vector=vector)
        return [int(hit.passage.id) for hit in hits]

    def update(self, numbers, texts, vectors):
        self.index = Index.open(self.folder, self)
        self.add(numbers, texts, vectors)


class LangChain:
    def __init__(self, folder, new):
        self.folder, embedding = folder, FakeEmbeddings(size=384)
        if new:
            self.store = FAISS(embedding, faiss.IndexFlatL2(384), InMemoryDocstore(), {})
        else:
            self.store = FAISS.load_local(folder, embedding, allow_dangerous_deserialization=True)

    def add(self, numbers, texts, vectors):
        metadata = [{"team": number % TEAMS} for number in numbers]
        self.store.add_embeddings(zip(texts, vectors, strict=True), metadata, [*map(str, numbers)])

    def save(self):
        self.store.save_local(self.folder)

    def search(self, words, vector, team=None):
        # It filters after the search, so it has to fetch enough to be likely to have K left.
        options = {} if team is None else {"filter": {"team": team}, "fetch_k": 2 * K * TEAMS}
        return [int(document.id) for document in self.store.similarity_search_by_vector(vector, K, **options)]

    def update(self, numbers, texts, vectors):
        self.store.delete([*map(str, numbers)])
        self.add(numbers, texts, vectors)
        self.save()


class LlamaIndex:
    """Its store can neither filter nor delete."""

    def __init__(self, folder, new):
        self.folder, options = folder, {"embed_model": MockEmbedding(384)}
        if new:
            storage = StorageContext.from_defaults(vector_store=FaissVectorStore(faiss.IndexFlatIP(384)))
            self.index = VectorStoreIndex([], storage_context=storage, insert_batch_size=BATCH, **options)
        else:
            store = FaissVectorStore.from_persist_dir(folder)
            self.index = load_index_from_storage(
                StorageContext.from_defaults(vector_store=store, persist_dir=folder), **options
            )
            self.retriever = self.index.as_retriever(similarity_top_k=K)

    def add(self, numbers, texts, vectors):
        rows = zip(numbers, texts, vectors.tolist(), strict=True)
        self.index.insert_nodes(
            [TextNode(id_=str(n), text=t, metadata={"team": n % TEAMS}, embedding=v) for n, t, v in rows]
        )

    def save(self):
        self.index.storage_context.persist(self.folder)

    def search(self, words, vector):
        return [int(hit.node_id) for hit in self.retriever.retrieve(QueryBundle(words, embedding=vector.tolist()))]


def timed(call, *arguments):
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def memory(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def build(kind, folder, data, size):
    store, seconds = timed(kind, folder, True)
    vectors = np.load(data / "vectors.npy", mmap_mode="r")
    with (data / "texts.txt").open() as lines:
        for start in range(0, size, BATCH):
            numbers = range(start, min(start + BATCH, size))
            seconds += timed(
                store.add, numbers, [next(lines) for _ in numbers], np.array(vectors[start : numbers.stop])
            )[1]
    return {"build": seconds + timed(store.save)[1]}


def use(kind, folder, data, size):
    queries, before = np.load(data / "queries.npy"), memory("VmRSS")
    store, seconds = timed(kind, folder, False)
    results = {"open": seconds + timed(store.search, "", queries[0])[1]}
    searches = {"query": lambda n: store.search("", queries[n])}
    if kind is not LlamaIndex:
        searches["filtered"] = lambda n: store.search("", queries[n], n % TEAMS)
    if kind is Ours:
        words = [" ".join(text(size + n).split()[:6]) for n in range(len(queries))]
        searches["keywords"] = lambda n: store.search(words[n], queries[n])
    for name, search in searches.items():
        found, times = zip(*(timed(search, n) for n in range(len(queries))), strict=True)
        results |= {name: statistics.fmean(times), f"{name} found": found}
    results["memory"] = memory("VmHWM") - before
    if kind is not LlamaIndex:
        files = [range(start, start + FILE) for start in range(0, 3 * FILE, FILE)]
        results["update"] = statistics.median(timed(store.update, n, [*map(text, n)], queries[n])[1] for n in files)
    return results


if __name__ == "__main__":
    name, phase, folder, data, size = sys.argv[1:]
    if name == "groundrule":
        from groundrule import Index, Passage
    elif name == "LangChain":
        from langchain_community.docstore import InMemoryDocstore
        from langchain_community.vectorstores import FAISS
        from langchain_core.embeddings import FakeEmbeddings
    else:
        from llama_index.core import MockEmbedding, StorageContext, VectorStoreIndex, load_index_from_storage
        from llama_index.core.schema import QueryBundle, TextNode
        from llama_index.vector_stores.faiss import FaissVectorStore
    kind = {"groundrule": Ours, "LangChain": LangChain, "LlamaIndex": LlamaIndex}[name]
    print(json.dumps({"build": build, "use": use}[phase](kind, folder, Path(data), int(size))))
