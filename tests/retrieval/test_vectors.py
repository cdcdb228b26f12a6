"""Search by vector, with FAISS and as on macOS, without it."""

import numpy as np
import pytest
from seeded import Seeded

from groundrule import Index, Passage
from groundrule.retrieval import vectors

SIZE = 8000
TEAMS = 20
K = 10

needs_faiss = pytest.mark.skipif(not vectors.USES_FAISS, reason="FAISS isn't used on this system")


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(vectors, "EXACT_UP_TO", 2000)
    monkeypatch.setattr(vectors, "_FEW", 100)


@pytest.fixture(scope="module")
def points():
    """The passages' vectors, and then those of 50 queries."""
    random = np.random.default_rng(0)
    topics = random.normal(size=(60, 24))
    points = topics[random.integers(60, size=SIZE + 50)] + random.normal(size=(SIZE + 50, 24)) * 0.6
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def add(index, points, numbers):
    for start in numbers[::1000]:
        some = range(start, start + 1000)
        index.add([Passage("", id=str(n), metadata={"team": n % TEAMS}) for n in some], points[some] * 3)


def recall(index, points, members, where=None):
    shares = []
    for query in points[SIZE:]:
        found = {int(hit.passage.id) for hit in index.search(query, K, where)}
        assert len(found) == K
        true = members[np.argsort(-points[members] @ query)[:K]]
        shares.append(len(found.intersection(true.tolist())) / K)
    return np.mean(shares)


@needs_faiss
def test_a_large_index_is_divided_into_cells_and_still_finds_the_nearest(points):
    index = Index(Seeded())
    add(index, points, range(SIZE))
    assert recall(index, points, np.arange(SIZE)) > 0.95
    assert recall(index, points, np.arange(3, SIZE, TEAMS), {"team": 3}) > 0.95
    database = index._collection.database
    cells = len(database.get("centres")) / points[0].astype("f4").nbytes
    assert database.get("probes") < cells / 2


def test_without_faiss_search_is_exact_and_follows_each_change(points, monkeypatch):
    monkeypatch.setattr(vectors, "USES_FAISS", False)
    index = Index(Seeded())
    add(index, points, range(4000))
    assert recall(index, points, np.arange(4000)) == 1
    add(index, points, range(4000, SIZE))
    assert recall(index, points, np.arange(SIZE)) == 1
    assert recall(index, points, np.arange(3, SIZE, TEAMS), {"team": 3}) == 1
    index.delete([str(number) for number in range(1000)])
    assert recall(index, points, np.arange(1000, SIZE)) == 1


@needs_faiss
def test_an_index_with_cells_can_go_to_a_system_without_faiss_and_back(points, tmp_path, monkeypatch):
    add(Index.open(tmp_path, Seeded()), points, range(4000))
    with monkeypatch.context() as patch:
        patch.setattr(vectors, "USES_FAISS", False)
        index = Index.open(tmp_path, Seeded())
        add(index, points, range(4000, SIZE))
        assert recall(index, points, np.arange(SIZE)) == 1
    assert recall(Index.load(tmp_path, Seeded()), points, np.arange(SIZE)) > 0.95


def test_a_vector_counts_by_its_direction_and_may_be_zero():
    index = Index(Seeded())
    index.add([Passage("", id=name) for name in "abc"], [[9, 0], [0, 0], [-0.1, 0]])
    assert [hit.score for hit in index.search(np.array([2.0, 0]), 3)] == pytest.approx([1, 0.5, 0])


def test_a_folders_name_may_hold_what_means_something_in_a_uri(tmp_path):
    folder = tmp_path / "café #1 %41"
    Index.open(folder, Seeded()).add([Passage("kept")])
    assert [path.name for path in tmp_path.iterdir()] == [folder.name]
    assert Index.load(folder, Seeded()).search("x")[0].passage.text == "kept"
