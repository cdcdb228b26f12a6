import os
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
