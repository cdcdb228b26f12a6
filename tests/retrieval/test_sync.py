import shutil
from pathlib import Path

import pytest

from groundrule import Index, Passage
from groundrule.cli import main


@pytest.fixture
def docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/a.md").write_text("# Leave\n\nStaff get 26 days.\n\n# Travel\n\nFly economy.\n")
    Path("docs/b.txt").write_text("The canteen opens at noon.")
    return Path("docs")


def texts(index):
    return sorted(passage.text for passage in index.get())


def test_only_what_changed_is_embedded_and_what_was_deleted_is_dropped(docs):
    index = Index.open("index")
    index.add([Passage("Added by hand.", "docs/b.txt")])
    assert (index.update(docs).embedded, index.update(docs).unchanged) == (3, 2)
    (docs / "a.md").write_text("# Leave\n\nAll staff get 31 days.\n\n# Travel\n\nFly economy.\n")
    (docs / "b.txt").unlink()
    report = index.update(docs.absolute())
    assert (report.read, report.embedded, report.dropped) == (1, 1, 1)
    assert texts(Index.load("index")) == ["Added by hand.", "All staff get 31 days.", "Fly economy."]
    assert all(Path(p.source).read_text()[p.start :].startswith(p.text) for p in index.get() if p.heading)


def test_updating_one_file_leaves_the_others(docs):
    Path("docs2").mkdir()
    Path("docs2/c.md").write_text("Parking is free.")
    index = Index.from_paths(docs, "docs2")
    (docs / "b.txt").write_text("The canteen opens at one.")
    assert index.update(docs / "b.txt").read == 1 and index.update(docs).dropped == 0 and len(index) == 4


def test_a_project_that_was_moved_is_not_indexed_twice(docs, monkeypatch):
    Index.open("index").update(docs)
    for name in ("docs", "index"):
        shutil.move(name, Path("moved", name))
    monkeypatch.chdir("moved")
    (docs / "b.txt").unlink()
    index = Index.open("index")
    assert index.update(docs).embedded == 0 and texts(index) == ["Fly economy.", "Staff get 26 days."]


def test_a_bad_file_is_named_the_others_are_indexed_and_the_status_shows_it(docs, capsys):
    (docs / "broken.pdf").write_text("not a PDF")
    (docs / "photo.png").write_bytes(b"x")
    (docs / "~$draft.docx").write_bytes(b"x")
    assert main(["index", "docs", "--index", "index"]) == 1
    out, err = capsys.readouterr()
    assert "broken.pdf is corrupt" in err and "draft" not in err and "1 of other kinds" in out
    assert len(Index.load("index")) == 3
    with pytest.warns(UserWarning, match="broken.pdf"):
        assert len(Index.from_paths(docs)) == 3
