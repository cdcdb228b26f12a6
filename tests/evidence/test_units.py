import pytest

from groundrule import CrossEncoderReranker, Index, Passage
from groundrule.evidence.selection import BUDGET, select_units
from groundrule.evidence.sentences import split_passage
from groundrule.evidence.tables import is_part_of_table
from groundrule.subqueries import SubQuery
from groundrule.task import render

FILLER = "\n\n".join(f"## Shelf {n}\n\nShelf {n} of the library holds novels, poems and old maps." for n in range(80))
CODE = "```python\n# connect first\nclient = Kiln.open(port=9)\n\nif client.ready:\n    client.fire()\n```"
TABLE = "| Glaze | Degrees |\n| --- | --- |\n| Ash | 1280 |\n| Tin | 1060 |"


def select(question, passages):
    return select_units(SubQuery(question, question), passages, CrossEncoderReranker())


@pytest.mark.parametrize(
    ("question", "unit"),
    [
        ("How do I fire the kiln from Python?", f"To fire the kiln, run this.\n\n{CODE}"),
        ("How hot is the tin glaze fired?", f"Each glaze has its own heat.\n\n{TABLE}"),
        ("How do I load the kiln?", "To load the kiln:\n\n1. Sweep it.\n2. Add props.\n   - Use three.\n3. Shut it."),
    ],
)
def test_code_a_table_or_a_list_reaches_the_model_as_it_was_written(question, unit):
    selection = select(question, [Passage(f"{FILLER}\n\n## Pottery\n\n{unit}", "docs/studio.md")])
    context = render(selection.evidence, file_names=True)
    assert f"## studio.md > Pottery\n{unit}" in context
    assert len(context) < 2 * BUDGET


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        (f"# Kiln\n\n{CODE}\n\nLet it cool.", "Kiln"),
        ("Kiln\n====\n\nLet it cool.", "Kiln"),
        ("---\r\ntitle: 'Kiln'\r\ndate: 2026-05-02\r\n---\r\nLet it cool.", "Kiln, 2026-05-02"),
    ],
)
def test_headings_are_read_as_a_markdown_reader_shows_them(text, heading):
    assert split_passage(Passage(text))[-1].heading == heading


def test_a_summary_of_a_named_file_reads_that_file_alone():
    passages = [Passage("The van needs new tyres.", "a/fleet.txt"), Passage("The kiln was relined.", "a/studio.txt")]
    assert render(select("Summarise studio.txt", passages).evidence) == "The kiln was relined."


def test_a_procedure_comes_whole_but_never_past_a_filter(tmp_path):
    steps = [f"{n}. Turn valve {n} a quarter turn, wait for the hiss to stop, and note the reading." for n in range(40)]
    (tmp_path / "boiler.md").write_text("# Draining the boiler\n\n" + "\n".join(steps))
    index = Index.from_paths(tmp_path)
    question = "How do I drain the boiler?"
    assert len(index) > 2
    assert "\n".join(steps) in render(select(question, index.retrieve(question, k=1)).evidence)
    assert [passage.start > 100 for passage in index.retrieve(question, lambda p: p.start < 100, k=1)] == [False]


@pytest.mark.parametrize(("rows", "is_part"), [(5, False), (30, False), (600, True)])
def test_a_table_is_known_to_be_partial_if_any_row_is_left_out(tmp_path, rows, is_part):
    lines = [f"{number},Harlow,{number * 3}" for number in range(rows)]
    (tmp_path / "orders.csv").write_text("\n".join(["Order,Client,Amount", *lines]))
    index, question = Index.from_paths(tmp_path), "What is the total amount for Harlow?"
    passages = index.retrieve(question)
    assert is_part_of_table(select(question, passages), passages) == is_part


def test_rows_that_another_loader_made_into_documents_are_partial():
    rows = [Passage(f"Client: Harlow\nAmount: {amount}", "orders.csv") for amount in (4, 9)]
    assert is_part_of_table(select("What is the total amount for Harlow?", rows), rows)
