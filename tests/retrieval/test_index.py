import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule import GroundruleError, Index, Passage


class Seeded:
    name = "seeded"

    def embed(self, texts, *, query=False):
        return np.array([np.random.default_rng(list(text.encode())).normal(size=8) for text in texts])


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.none() | st.integers(0, 999)), max_size=20), st.integers(1, 9))
def test_the_index_agrees_with_a_dictionary_and_brute_force(tmp_path_factory, changes, k):
    index, expected = Index(Seeded()), {}
    for key, value in changes:
        if value is None:
            index.delete([key])
            expected.pop(key, None)
        else:
            expected[key] = Passage(f"{key}{value}", id=key, metadata={"odd": value % 2})
            index.add([expected[key]])
    folder = tmp_path_factory.mktemp("índice 索引?#")
    index.save(folder)

    def similarity(passage):
        vector, query = Seeded().embed([passage.text, "query"])
        return vector @ query / np.linalg.norm(vector)

    nearest = sorted((p for p in expected.values() if p.metadata["odd"]), key=similarity, reverse=True)[:k]
    for each in (index, Index.load(folder, Seeded())):
        hits = each.search("query", k, where=lambda passage: passage.metadata["odd"])
        assert len(each) == len(expected)
        assert [hit.passage for hit in hits] == nearest
        assert all(0 <= hit.score <= 1 for hit in hits)


def test_passages_keep_their_source_offsets_and_heading(handbook):
    for passage in handbook.get():
        assert Path(passage.source).read_text()[passage.start :].startswith(passage.text)
    assert handbook.search("Can I work from home?", 1)[0].passage.heading == "Larkfield handbook > Remote work"


def test_no_passage_overflows_the_embedder(tmp_path):
    text = "Short sentence here. " * 200 + "\n\n" + "word " * 900 + "\n\n" + "字" * 900
    (tmp_path / "long.txt").write_text(text, "utf-8")
    index = Index.from_paths(tmp_path)
    assert all(index.embedder.share_of_window(passage.text) <= 1 for passage in index.get())
    assert "".join("".join(passage.text for passage in index.get()).split()) == "".join(text.split())


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    file, text = tmp_path / "NOTES.MD", "# Café\n\nJosé’s desk is by the window.\nIt costs €5.\n"
    file.write_text(text, "utf-8")
    clean = Index.from_paths(tmp_path).get()
    file.write_text(text, encoding, newline=newline)
    assert Index.from_paths(tmp_path).get() == clean


def test_a_failed_save_keeps_the_old_index(tmp_path):
    index = Index(Seeded())
    index.add([Passage("kept", id="a")])
    index.save(tmp_path)
    index.add([Passage("lost", id="b", metadata={"when": object()})])
    with pytest.raises(GroundruleError, match="metadata of passage 'b'"):
        index.save(tmp_path)
    assert [passage.text for passage in Index.load(tmp_path, Seeded()).get()] == ["kept"]
    assert [file.name for file in tmp_path.iterdir()] == ["index.sqlite"]


def test_an_index_in_format_1_opens_and_any_other_is_refused(tmp_path):
    shutil.copy(Path(__file__).parent / "format1" / "index.sqlite", tmp_path)
    (hit,) = Index.load(tmp_path).search("When does the ferry leave?", 1)
    assert hit.passage == Passage("The ferry leaves at 7:40.", "guide.md", 40, "Ferry", "guide.md#40")
    assert hit.passage.metadata == {"team": "north"}
    with pytest.raises(GroundruleError, match=r"built with .*MiniLM.*not 'seeded'"):
        Index.load(tmp_path, Seeded())
    with closing(sqlite3.connect(tmp_path / "index.sqlite")) as database:
        database.execute("PRAGMA user_version = 9")
    with pytest.raises(GroundruleError, match="format 9"):
        Index.load(tmp_path)
    (tmp_path / "index.sqlite").write_text("not a database" * 99)
    with pytest.raises(GroundruleError, match="damaged"):
        Index.load(tmp_path)


@pytest.mark.parametrize("vector", [[1.0] * 3, [float("nan")] * 8])
def test_a_bad_vector_is_refused_and_replaces_nothing(vector):
    index = Index(Seeded())
    index.add([Passage("kept", id="a")])
    with pytest.raises(GroundruleError, match="vector"):
        index.add([Passage("lost", id="a")], [vector])
    assert index.search("x")[0].passage.text == "kept"
