import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from seeded import Seeded

from groundrule import GroundruleError, Index, Passage
from groundrule.retrieval import database


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks, and limits the size of files")
@pytest.mark.parametrize("fault", ["killed", "full"])
def test_a_write_that_is_cut_short_leaves_a_whole_index(tmp_path, fault):
    command = [sys.executable, Path(__file__).with_name("writers.py"), fault, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    assert result.returncode == 0, result.stderr


def test_during_a_write_readers_work_and_a_second_writer_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WRITER_WAITS", 0.05)
    writer = Index.open(tmp_path, Seeded())
    writer.add([Passage("old", id="a")])
    reader = Index.load(tmp_path, Seeded())
    with writer._using(write=True):
        writer.add([Passage("new", id="a")])
        for each in (reader, Index.load(tmp_path, Seeded())):
            assert each.search("x")[0].passage.text == "old"
        with pytest.raises(GroundruleError, match="another process is writing"):
            Index.open(tmp_path, Seeded()).delete(["a"])
        with pytest.raises(GroundruleError, match="another process is writing"):
            Index(Seeded()).save(tmp_path)
    assert reader.search("x")[0].passage.text == "new"


def test_the_embedder_can_be_changed_only_until_something_is_added(tmp_path):
    Index.open(tmp_path, "mistyped")
    Index.open(tmp_path, Seeded()).add([Passage("kept")])
    with pytest.raises(GroundruleError, match="built with 'seeded'"):
        Index.open(tmp_path, "another")


def test_an_open_index_notices_that_another_embedders_has_replaced_it(tmp_path):
    index = Index.open(tmp_path, Seeded())
    Index("another").save(tmp_path)
    with pytest.raises(GroundruleError, match="built with 'another'"):
        index.search("x")


def test_an_index_in_a_read_only_folder_opens(tmp_path, monkeypatch):
    Index.open(tmp_path, Seeded()).add([Passage("kept")])
    monkeypatch.setattr(os, "access", lambda *_: False)
    index = Index.load(tmp_path, Seeded())
    assert index.search("x")[0].passage.text == "kept" and os.listdir(tmp_path) == ["index.sqlite"]


def replace_passage(folder, text):
    writer = Index.open(folder, Seeded())
    writer.add([Passage(text, id="a")])
    return writer


def close_writers():
    """A writer that closes moves its log into the file."""
    gc.collect()


@pytest.mark.parametrize("writer_stays", [False, True])
def test_a_reader_without_write_access_sees_each_write(tmp_path, monkeypatch, writer_stays):
    replace_passage(tmp_path, "old")
    close_writers()
    for text in ("new", "newer"):
        with monkeypatch.context() as patch:
            patch.setattr(os, "access", lambda *_: False)
            if text == "new":
                reader = Index.load(tmp_path, Seeded())
            reader.search("x")
        writer = replace_passage(tmp_path, text)
        if not writer_stays:
            del writer
            close_writers()
        with monkeypatch.context() as patch:
            patch.setattr(os, "access", lambda *_: False)
            assert [hit.passage.text for hit in reader.search("x")] == [text]


def test_a_reader_without_write_access_reads_again_if_a_write_lands_meanwhile(tmp_path, monkeypatch):
    def write_once(passage):
        if passage.text == "old":
            replace_passage(tmp_path, "new")
            close_writers()
        return True

    replace_passage(tmp_path, "old")
    close_writers()
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        reader = Index.load(tmp_path, Seeded())
    assert [passage.text for passage in reader.get(where=write_once)] == ["new"]


def test_a_reader_follows_an_index_that_is_deleted_and_built_again(tmp_path):
    writer = replace_passage(tmp_path / "index", "old")
    reader = Index.load(tmp_path / "index", Seeded())
    shutil.rmtree(tmp_path / "index")
    with pytest.raises(GroundruleError, match="moved or deleted"):
        writer.add([Passage("lost")])
    replace_passage(tmp_path / "index", "new")
    assert [hit.passage.text for hit in reader.search("x")] == ["new"]


def test_a_reader_of_format_1_sees_what_is_written_after_the_upgrade(tmp_path):
    shutil.copy(Path(__file__).parent / "format1" / "index.sqlite", tmp_path)
    reader = Index.load(tmp_path)
    assert len(reader) == 2
    Index.open(tmp_path).delete(["guide.md#40"])
    assert [passage.id for passage in reader.get()] == ["guide.md#10"]


def test_saving_under_the_same_relative_name_from_another_directory_writes_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    index = replace_passage("index", "kept")
    monkeypatch.chdir("index")
    index.save("index")
    assert len(Index.load("index", Seeded())) == 1
