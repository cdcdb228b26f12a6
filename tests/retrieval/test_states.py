"""Any sequence of changes, to passages or to files, beside a plain dictionary and brute force."""

import os
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from seeded import Seeded

from groundrule import GroundruleError, Index, Passage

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
    ({"v": {"$ne": 1}}, lambda v: not holds(v, 1)),
    ({"v": {"$nin": [1, 2]}}, lambda v: not holds(v, 1) and not holds(v, 2)),
    ({"$not": {"v": [1]}}, lambda v: not holds(v, 1)),
    ({"$not": {"v": {"$contains": 1}}}, lambda v: not holds(v, 1)),
    ({"$not": {"v": {"$ne": 1}}}, lambda v: v == 1),
    ({"$not": {"v": {"$gt": 1}}}, lambda v: v in (None, 0, 1)),
    ({"v": {"$gt": 0, "$lte": 2}}, lambda v: v in (1, 2)),
    ({"v": {"$contains": 1}}, lambda v: isinstance(v, list) and 1 in v),
    ({"$or": [{"v": 0}, {"$not": {"v": {"$nin": ["1"]}}}]}, lambda v: v in (0, "1")),
    (lambda passage: passage.metadata["v"] == 3, lambda v: v == 3),
]


def holds(value, item):
    return value == item or (isinstance(value, list) and item in value)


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


class Breakable(Seeded):
    broken = False

    def embed(self, texts, *, query=False):
        if self.broken:
            raise GroundruleError("the model can't be loaded")
        return super().embed(texts)

    def share_of_window(self, text):
        return len(text) / 1000


@dataclass
class Project:
    """A folder with a `docs` in it. `held` is the text that the index should have for each of its files."""

    folder: Path
    held: dict
    metadata: dict
    tags: dict

    @property
    def docs(self):
        return self.folder / "docs"


PROJECTS = st.integers(0, 1)
NAMES = st.sampled_from(["a.md", "b.md", "c.md"])


class Files(RuleBasedStateMachine):
    """Two projects whose folders are both called `docs`, and one index."""

    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.root = Path(self.temporary.name).resolve()
        self.working_directory = os.getcwd()
        self.embedder = Breakable()
        self.index = Index.open(self.root / "index", self.embedder)
        self.projects = [Project(self.root / name, {}, {}, {}) for name in ("hr", "it")]
        self.made = 0

    def teardown(self):
        os.chdir(self.working_directory)
        self.temporary.cleanup()

    def fresh(self, prefix):
        self.made += 1
        return f"{prefix}{self.made}"

    @initialize()
    def start(self):
        for which, project in enumerate(self.projects):
            project.docs.mkdir(parents=True)
            self.write(which, "a.md")
            self.update(which, "beside", None)

    @rule(which=PROJECTS, name=NAMES)
    def write(self, which, name):
        (self.projects[which].docs / name).write_text(self.fresh("Fact " + "x" * self.made))

    @rule(which=PROJECTS, name=NAMES)
    def leave_half_written(self, which, name):
        (self.projects[which].docs / name).write_text("")

    @rule(which=PROJECTS, name=NAMES)
    def delete(self, which, name):
        (self.projects[which].docs / name).unlink(missing_ok=True)

    @rule(which=PROJECTS, place=st.sampled_from(["beside", "inside", "above"]), team=st.none() | st.integers(0, 2))
    def update(self, which, place, team):
        project = self.projects[which]
        os.chdir({"beside": project.folder, "inside": project.docs, "above": self.root}[place])
        on_disk = {file.name: file.read_text() for file in project.docs.iterdir()}
        metadata = {} if team is None else {"team": team}
        if not on_disk and not project.held:
            with pytest.raises(GroundruleError, match="found no"):
                self.index.update(os.path.relpath(project.docs), metadata=metadata)
            return
        report = self.index.update(os.path.relpath(project.docs), metadata=metadata)
        project.metadata.update(metadata)
        if not on_disk or not all(on_disk.values()):
            assert report.problems
        if on_disk:
            project.held = {name: text for name, text in project.held.items() if name in on_disk}
            project.held.update({name: text for name, text in on_disk.items() if text})

    @rule(which=PROJECTS, name=NAMES)
    def update_with_a_failing_embedder(self, which, name):
        self.write(which, name)
        self.embedder.broken = True
        with pytest.raises(GroundruleError, match="can't be loaded"):
            self.index.update(self.projects[which].docs, metadata={"team": "never"})
        self.embedder.broken = False

    @rule(which=PROJECTS, mount_point_stays=st.booleans())
    def update_while_unmounted(self, which, mount_point_stays):
        project = self.projects[which]
        project.docs.rename(self.root / "away")
        if mount_point_stays and project.held:
            project.docs.mkdir()
            assert "--drop" in self.index.update(project.docs).problems[0]
            project.docs.rmdir()
        else:
            with pytest.raises(GroundruleError, match="doesn't exist"):
                self.index.update(project.docs)
        self.update(1 - which, "beside", None)
        (self.root / "away").rename(project.docs)

    @rule(which=PROJECTS)
    def move(self, which):
        """A move is either followed, or reported with the old path to drop."""
        project = self.projects[which]
        self.write(which, "a.md")
        for file in project.docs.iterdir():
            if not file.read_text():
                self.write(which, file.name)
        self.update(which, "beside", None)
        old = project.folder
        project.folder = Path(shutil.move(old, self.root / self.fresh("moved")))
        os.chdir(project.folder)
        report = self.index.update("docs")
        if len(self.index) > sum(len(each.held) for each in self.projects):
            assert str(old) in report.kept
            self.index.drop(old)

    @rule(which=PROJECTS, name=NAMES)
    def tag(self, which, name):
        project = self.projects[which]
        for passage in self.index.get(where=lambda passage: passage.text == project.held.get(name)):
            self.index.add([replace(passage, metadata={**passage.metadata, "acl": "secret"})])
            project.tags[name] = "secret"

    @precondition(lambda self: all(project.held for project in self.projects))
    @rule(which=PROJECTS)
    def drop(self, which):
        project = self.projects[which]
        assert self.index.drop(project.docs) == len(project.held)
        project.held = {}

    @rule()
    def reopen(self):
        self.index = Index.open(self.root / "index", self.embedder)

    @invariant()
    def holds_each_file_once_with_its_metadata(self):
        passages = self.index.get()
        expected = [text for project in self.projects for text in project.held.values()]
        assert sorted(passage.text for passage in passages) == sorted(expected)
        assert len({passage.source for passage in passages}) == len(passages)
        by_text = {passage.text: passage for passage in passages}
        unrestricted = {passage.text for passage in self.index.get(where={"acl": {"$ne": "secret"}})}
        for project in self.projects:
            for name, text in project.held.items():
                assert by_text[text].metadata.get("team") == project.metadata.get("team")
                assert (text in unrestricted) == (name not in project.tags)


TestFiles = Files.TestCase
TestFiles.settings = settings(max_examples=25, stateful_step_count=30)
