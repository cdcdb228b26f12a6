import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from seeded import Seeded

from groundrule import GroundruleError, Index, Passage


def test_passages_keep_their_source_offsets_and_heading(handbook):
    for passage in handbook.get():
        assert Path(passage.source).read_text()[passage.start :].startswith(passage.text)
    assert handbook.search("Can I work from home?", 1)[0].passage.heading == "Larkfield handbook > Remote work"


def test_metadata_that_cannot_be_kept_is_refused_and_replaces_nothing():
    index = Index(Seeded())
    index.add([Passage("kept", id="a", metadata={"when": date(2027, 1, 2), "size": np.int64(3)})])
    with pytest.raises(GroundruleError, match="metadata of passage 'b'"):
        index.add([Passage("lost", id="a"), Passage("lost", id="b", metadata={"when": object()})])
    (kept,) = index.get(where={"when": {"$gte": date(2027, 1, 1)}})
    assert (kept.text, kept.metadata) == ("kept", {"when": "2027-01-02", "size": 3})


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("What does E-4021 mean?", "E-4021"),
        ("e4012", "E-4012"),
        ("What is error 7713?", "7713"),
        ("Where is MAX_RETRY_COUNT set?", "MAX_RETRY_COUNT"),
        ("Who is Zofia Wrzesniewska?", "Wrzesniewska"),
        ("谁负责报销", "报销"),
        ('"E-4021" OR NEAR( * col:', "E-4021"),
    ],
)
def test_an_exact_identifier_is_found_first(codes, question, wanted):
    assert wanted in codes.search(question)[0].passage.text


@pytest.fixture(scope="module")
def codes():
    texts = [f"Error E-{code} means that the pump has stopped." for code in range(4000, 4040)]
    texts += ["An error code tells you what an error means.", "The fan's belt slips: 7713.", "王芳负责差旅报销。"]
    texts += [
        "Ask Zofia Wrzesniewska about parking.",
        "MAX_RETRY_COUNT lives in the deploy file.",
        "Retry at most twice.",
    ]
    index = Index()
    index.add([Passage(text) for text in texts])
    return index


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("opener", [Index.load, Index.open])
def test_an_index_in_any_format_so_far_opens_and_any_other_is_refused(tmp_path, version, opener):
    shutil.copy(Path(__file__).parent / f"format{version}" / "index.sqlite", tmp_path)
    opener(tmp_path).delete(["nothing"])
    (hit,) = Index.load(tmp_path).search("When does the ferry leave?", 1, {"team": "north"})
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


@pytest.mark.parametrize("where", [[], "", False, {"team": {}}, {"team": {"$nin": "hr"}}])
def test_a_malformed_filter_is_refused_rather_than_ignored(where):
    index = Index(Seeded())
    index.add([Passage("secret")])
    with pytest.raises(GroundruleError, match="filter"):
        index.search("x", where=where)


def test_retrieve_finds_a_named_file_within_the_filter(tmp_path):
    for name, text in {"notes.txt": "Payroll moves in June.", "old-notes.txt": "The roof leaks."}.items():
        (tmp_path / name).write_text(text)
    index = Index.from_paths(tmp_path, embedder=Seeded())
    index.add([Passage(f"Filler {number}", "other") for number in range(200)])

    def found(**options):
        return {passage.file_name for passage in index.retrieve("Summarise Notes.txt, please", k=1, **options)}

    assert found() == {"", "notes.txt"}
    assert found(where=lambda passage: "Payroll" not in passage.text) == {""}


def test_retrieve_completes_a_list_that_runs_over_chunks(tmp_path):
    steps = [f"{number}. Turn valve V{number}00 until its gauge shows a steady reading." for number in range(1, 41)]
    (tmp_path / "steps.md").write_text("\n".join(steps))
    index = Index.from_paths(tmp_path, embedder=Seeded())
    assert len(index.get()) > 1
    found = "\n".join(passage.text for passage in index.retrieve("V2000", k=1))
    assert all(step in found for step in steps)
