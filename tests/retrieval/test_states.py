"""Any sequence of changes, beside a plain dictionary and brute force."""

import tempfile
from pathlib import Path

import numpy as np
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from seeded import Seeded

from groundrule import Index, Passage

KEYS = st.sampled_from("abcdefghijkl")
VALUES = (
    st.none() | st.integers(0, 3) | st.sampled_from(["1", "x", "y" * 300]) | st.lists(st.integers(0, 3), max_size=2)
)
FILTERS = [
    (None, lambda v: True),
    ({"v": 1}, lambda v: v == 1),
    ({"v": None}, lambda v: v is None),
    ({"v": []}, lambda v: False),
    ({"v": [2, "y" * 300]}, lambda v: v in (2, "y" * 300)),
    ({"v": {"$ne": "x"}}, lambda v: v != "x"),
    ({"v": {"$gt": 0, "$lte": 2}}, lambda v: v in (1, 2)),
    ({"v": {"$contains": 1}}, lambda v: isinstance(v, list) and 1 in v),
    ({"$or": [{"v": 0}, {"$not": {"v": {"$nin": ["1"]}}}]}, lambda v: v in (0, "1")),
    (lambda passage: passage.metadata["v"] == 3, lambda v: v == 3),
]


class Changes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory(suffix="índice 索引?#")
        self.folder, self.index = Path(self.temporary.name), Index(Seeded())
        self.index.save(self.folder)
        self.expected, self.saved, self.made = {}, {}, 0

    def teardown(self):
        self.temporary.cleanup()

    @rule(entries=st.lists(st.tuples(KEYS, VALUES), max_size=6))
    def upsert(self, entries):
        passages = [Passage(f"zq{self.made + n}", id=key, metadata={"v": v}) for n, (key, v) in enumerate(entries)]
        self.made += len(passages)
        self.index.add(passages)
        self.expected.update({passage.id: passage for passage in passages})

    @rule(keys=st.lists(KEYS, max_size=3))
    def delete(self, keys):
        self.index.delete(keys)
        for key in keys:
            self.expected.pop(key, None)

    @rule()
    def save(self):
        self.index.save(self.folder)
        self.saved = self.saved if self.saved is self.expected else dict(self.expected)

    @rule()
    def load(self):
        self.index, self.expected = Index.load(self.folder, Seeded()), dict(self.saved)

    @rule()
    def open(self):
        self.index, self.expected = Index.open(self.folder, Seeded()), self.saved

    @rule(case=st.sampled_from(FILTERS), k=st.integers(1, 14))
    def search(self, case, k):
        def similarity(passage):
            vector, query = Seeded().embed([passage.text, "query"])
            return vector @ query / np.linalg.norm(vector)

        where, accepts = case
        accepted = sorted((p for p in self.expected.values() if accepts(p.metadata["v"])), key=similarity, reverse=True)
        hits = self.index.search("query", k, where)
        assert [hit.passage for hit in hits] == accepted[:k] and all(0 <= hit.score <= 1 for hit in hits)
        assert set(self.index.get(where=where)) == set(accepted)

    @rule(number=st.integers(0, 12), case=st.sampled_from(FILTERS))
    def search_by_keyword(self, number, case):
        where, accepts = case
        accepted = [passage.text for passage in self.expected.values() if accepts(passage.metadata["v"])]
        found = [hit.passage.text for hit in self.index.search(f"find zq{number}", 1, where)]
        assert set(found) <= set(accepted) and (found == [f"zq{number}"]) == (f"zq{number}" in accepted)

    @invariant()
    def holds_the_same(self):
        assert len(self.index) == len(self.expected)
        assert {p.id: (p.text, p.metadata) for p in self.index.get()} == {
            key: (p.text, p.metadata) for key, p in self.expected.items()
        }


TestChanges = Changes.TestCase
