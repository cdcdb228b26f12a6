import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from seeded import Seeded

from groundrule import GroundruleError, Index, Passage
from groundrule.cli import main
from groundrule.retrieval import sync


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


def test_files_are_read_again_once_the_readers_improve(docs, monkeypatch):
    index = Index.open("index")
    index.update(docs, metadata={"access": "staff"})
    monkeypatch.setattr(sync, "READERS_VERSION", sync.READERS_VERSION + 1)
    monkeypatch.setattr(sync, "read_with_problems", lambda file: (file.read_text().replace("26", "27"), []))
    report = index.update(docs)
    assert (report.read, report.embedded, index.update(docs).read) == (2, 1, 0)
    assert "Staff get 27 days." in texts(index) and len(index.get(where={"access": "staff"})) == 3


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


class Quick(Seeded):
    def share_of_window(self, text):
        return len(text) / 1000


@pytest.fixture
def index(docs):
    index = Index.open("index", Quick())
    index.update(docs)
    return index


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def tag(index, text, **metadata):
    index.add([replace(passage, metadata=metadata) for passage in index.get() if text in passage.text])


def values(index, key="acl"):
    return {passage.text: passage.metadata.get(key) for passage in index.get()}


@pytest.mark.parametrize("method", ["embed", "share_of_window"])
def test_an_embedder_that_fails_changes_nothing(docs, index, method, monkeypatch):
    def fail(*_):
        raise GroundruleError("the model can't be loaded")

    before = index.get()
    write("docs/a.md", "Edited.")
    (docs / "b.txt").unlink()
    monkeypatch.setattr(index.embedder, method, fail)
    with pytest.raises(GroundruleError, match="can't be loaded"):
        index.update(docs)
    assert index.get() == before


@pytest.mark.parametrize("fault", ["empty", "forbidden", "broken link", "still being written"])
def test_a_file_that_cannot_be_read_keeps_its_passages_and_is_tried_again(docs, index, fault, monkeypatch):
    def read(file):
        if fault == "forbidden":
            raise GroundruleError(f"can't read {file}: Permission denied")
        write(file, "The canteen opens at")
        return "The canteen", []

    before = texts(index)
    write("docs/b.txt", "")
    with monkeypatch.context() as patch:
        if fault == "broken link":
            os.remove("docs/b.txt")
            os.symlink("nowhere", "docs/b.txt")
        elif fault != "empty":
            patch.setattr(sync, "read_with_problems", read)
        (problem,) = index.update(docs).problems
    assert "b.txt" in problem and "--drop" in problem and texts(index) == before
    write("docs/b.txt", "The canteen opens at one.")
    assert not index.update(docs).problems and "The canteen opens at one." in texts(index)


def test_a_subfolder_keeps_its_passages_while_it_is_unreadable_or_empty_but_not_once_removed(docs, index, monkeypatch):
    def scandir(path, original=os.scandir):
        if str(path).endswith("share"):
            raise PermissionError(13, "Permission denied", path)
        return original(path)

    write("docs/share/deep/c.md", "Parking is free.")
    index.update(docs)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert "Permission denied" in index.update(docs).problems[0] and len(index) == 4
    shutil.rmtree("docs/share/deep")
    write("docs/share/.DS_Store", "x")
    assert list(index.update(docs).kept) == [os.path.abspath("docs/share")] and len(index) == 4
    shutil.rmtree("docs/share")
    assert index.update(docs).dropped == 1 and len(index) == 3


@pytest.mark.parametrize("mounted", [True, False])
def test_two_folders_of_one_name_keep_their_own_passages_and_metadata(tmp_path, monkeypatch, mounted):
    index = Index(Quick())
    for team in ("hr", "it"):
        write(tmp_path / team / "docs/licence.md", "Shared.")
        write(tmp_path / team / "docs/guide.md", f"From {team}.")
    monkeypatch.chdir(tmp_path / "hr")
    index.update("docs", metadata={"acl": "hr"})
    if not mounted:
        os.rename("docs", "../away")
    monkeypatch.chdir(tmp_path / "it")
    assert bool(index.update("docs").problems) != mounted
    assert {(passage.source, passage.metadata.get("acl")) for passage in index.get() if "From" in passage.text} == {
        (str(Path("docs/guide.md")), "hr"),
        (str(tmp_path / "it/docs/guide.md"), None),
    }
    assert len(index) == 4 and index.drop("docs") == 2 and texts(index) == ["From hr.", "Shared."]


def test_a_folder_that_was_indexed_from_inside_is_followed_when_it_moves(docs, tmp_path, monkeypatch):
    index = Index(Quick())
    monkeypatch.chdir(docs)
    index.update(".", metadata={"acl": "hr"})
    os.rename(tmp_path / "docs", tmp_path / "moved")
    os.remove("a.md")
    write("c.md", "New.")
    assert not index.update(".").problems
    assert values(index) == {"The canteen opens at noon.": "hr", "New.": "hr"}


def test_a_project_that_was_copied_with_its_index_is_not_indexed_twice(docs, index, monkeypatch):
    index.update(docs, metadata={"acl": "hr"})
    shutil.copytree(docs, "copy/docs")
    index.save("copy/index")
    monkeypatch.chdir("copy")
    write("docs/c.md", "New.")
    copy = Index.open("index", Quick())
    assert copy.update(docs).embedded == 1 and len(copy) == 4 and set(values(copy).values()) == {"hr"}


def test_what_was_indexed_by_name_stays_while_it_exists(docs, index):
    write("shared/c.md", "Linked.")
    write("docs/.hidden.md", "Hidden.")
    os.symlink("../shared", "docs/link")
    index.update("docs/link", "docs/.hidden.md")
    write("shared/c.md", "Linked and edited.")
    assert index.update(docs).dropped == 0 and {"Linked and edited.", "Hidden."} < set(texts(index))
    os.remove("docs/link")
    assert index.update(docs).dropped == 1


def test_a_renamed_folder_keeps_its_metadata_and_its_old_name_can_be_dropped(docs, index):
    index.update(docs, metadata={"acl": "hr"})
    docs.rename("renamed")
    write("renamed/c.md", "New.")
    with pytest.raises(GroundruleError, match=r"doesn't exist.*--drop"):
        index.update(docs)
    assert list(index.update("renamed").kept) == [os.path.abspath(docs)]
    with pytest.raises(GroundruleError, match="no file at or under"):
        index.drop(docs, "doc")
    assert index.drop(docs) == 2 and len(index) == 4 and set(values(index).values()) == {"hr"}


@pytest.mark.parametrize("edit", ["", "\n# Cars\n\nTake the bus.\n"])
def test_a_renamed_file_keeps_its_restrictions(docs, index, edit):
    index.update(docs, metadata={"acl": "all"})
    index.update("docs/a.md", metadata={"acl": "hr"})
    write("docs/z.md", Path("docs/a.md").read_text() + edit)
    os.remove("docs/a.md")
    index.update(docs)
    assert [passage.text for passage in index.get(where={"acl": {"$ne": "hr"}})] == ["The canteen opens at noon."]


def test_the_nearest_setting_wins_and_repeating_a_command_strips_nothing(docs, index):
    assert index.update(docs, metadata={"acl": "all"}).embedded == 0
    index.update("docs/b.txt", metadata={"acl": "kitchen"})
    tag(index, "26 days", acl="hr")
    write("docs/b.txt", "Closed.")
    write("docs/later/c.md", "New.")
    os.utime("docs/a.md")
    index.update(docs, metadata={"acl": "all"})
    assert values(index) == {"Staff get 26 days.": "hr", "Fly economy.": "all", "Closed.": "kitchen", "New.": "all"}
    index.update("docs/b.txt", metadata={"acl": None})
    assert values(index)["Closed."] == "all"
    index.update(docs, metadata={"acl": "board"})
    assert set(values(index).values()) == {"board"}


def test_a_tag_follows_its_passage_through_an_edit_a_truncation_and_a_deletion(docs, index):
    tag(index, "economy", acl="hr")
    whole = "# Leave\n\nStaff get 26 days.\n\n# Trips\n\nFly business.\n"
    for interruption in (whole, "# Leave\n\nStaff get 26 days.\n", None):
        os.remove("docs/a.md")
        if interruption:
            write("docs/a.md", interruption)
        index.update(docs)
        write("docs/a.md", whole)
        index.update(docs)
        assert values(index)["Fly business."] == "hr"
        assert "Fly business." not in [hit.passage.text for hit in index.search("x", 9, {"acl": {"$ne": "hr"}})]


@pytest.mark.parametrize(("first", "second"), [("all", "hr"), (None, "hr"), (["all"], ["hr"])])
def test_text_that_may_come_from_either_of_two_passages_is_held_to_both(docs, index, first, second):
    tag(index, "26 days", acl=first)
    tag(index, "economy", acl=second)
    for version in range(2):
        write("docs/a.md", f"Merged {version}.")
        assert "different values of acl" in index.update(docs).problems[0]
        for where in (
            {"acl": {"$ne": "hr"}},
            {"acl": {"$contains": "all"}},
            {"acl": first},
            {"acl": second},
            lambda passage: "hr" not in (passage.metadata.get("acl") or ""),
        ):
            assert not [hit for hit in index.search("Merged", 9, where) if "Merged" in hit.passage.text]
    index.update("docs/a.md", metadata={"acl": "hr"})
    assert values(index)["Merged 1."] == "hr"


@pytest.mark.parametrize("version", [1, 2])
def test_an_index_in_any_format_is_updated_in_place_and_keeps_its_tags(docs, version):
    shutil.copytree(Path(__file__).parent / f"format{version}", "old")
    write("guide.md", "# Bridge\n\nThe bridge opened in 1931.\n\n# Ferry\n\nThe ferry leaves at 8:10.\n")
    index = Index.open("old")
    assert not index.update("guide.md").problems
    assert values(index, "team") == {"The bridge opened in 1931.": None, "The ferry leaves at 8:10.": "north"}
