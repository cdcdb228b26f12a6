import zipfile

import docx
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from groundrule import GroundruleError, Index, Passage, files
from groundrule.evidence.sentences import split_passage
from groundrule.retrieval.chunking import split_document
from groundrule.retrieval.embedder import embedded_text
from groundrule.retrieval.formats import grid, read_document

ROWS = [["Part", "Price", "Stock"], *([f"AB-{n}", f"{n}.50", "yes"] for n in range(100, 190))]
LEAD_IN, ITEMS = "Bring these to the depot:", [f"Crate number {n}" for n in range(90)]


def write_pdf(file):
    style = getSampleStyleSheet()["Normal"]
    table = Table(ROWS, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    items = [Paragraph(f"• {item}", style) for item in ITEMS[:50]]
    SimpleDocTemplate(str(file)).build([Paragraph(LEAD_IN, style), *items, PageBreak(), table])


def write_docx(file):
    document = docx.Document()
    document.add_heading("Depot")
    document.add_paragraph(LEAD_IN)
    for item in ITEMS:
        document.add_paragraph(item, "List Bullet")
    for row, values in zip(document.add_table(len(ROWS), 3).rows, ROWS, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    document.save(file)


def write_html(file):
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in ROWS)
    file.write_text(
        f"<script>hidden()</script><h1>Depot</h1><p>{LEAD_IN}<ul><li>{'<li>'.join(ITEMS)}</ul><table>{rows}"
    )


def write_md(file):
    rows = [f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]]]
    file.write_text("\n".join(["# Depot", "", LEAD_IN, *(f"- {item}" for item in ITEMS), "", *rows]))


def sentences(file):
    return [each.in_context for passage in Index.from_paths(file).get() for each in split_passage(passage)]


@pytest.mark.parametrize(
    ("write", "suffix", "place"),
    [
        (write_pdf, "pdf", "Page 4"),
        (write_docx, "docx", "Depot"),
        (write_html, "html", "Depot"),
        (write_md, "md", "Depot"),
    ],
)
def test_every_row_keeps_its_column_names_and_every_item_its_lead_in(tmp_path, write, suffix, place):
    write(file := tmp_path / f"depot.{suffix}")
    found = sentences(file)
    rows, items = ([each for each in found if mark in each] for mark in ("AB-", "Crate"))
    assert len(rows) == 90 and all("Price" in row and row.count("AB-") == 1 and LEAD_IN not in row for row in rows)
    assert len(items) >= 50 and all(LEAD_IN in item for item in items)
    assert rows[-1].startswith(place) and "hidden" not in "".join(found)


def test_an_inner_item_keeps_its_outer_one():
    last = split_passage(Passage("Rates:\n- Europe\n  - Paris 90\n- Asia\n  - Osaka 70"))[-1]
    assert last.in_context == "Rates: - Asia - Osaka 70"


def test_a_passage_never_carries_one_branch_of_a_list_into_the_next():
    text = "Rates:\n" + "".join(f"- {zone}\n" + f"  - {zone[0]} town\n" * 9 for zone in ("Europe", "Asia"))
    passages = split_document(text, "rates.md", lambda piece: len(piece) / 70)
    found = [each.in_context for passage in passages for each in split_passage(passage) if "A town" in each.text]
    assert len(found) == 9 and all("Asia" in each and "Europe" not in each for each in found)


def test_a_merged_cell_reaches_each_row_and_column_that_it_covers(tmp_path):
    (file := tmp_path / "a.html").write_bytes(
        "<meta charset=latin-1><table><tr><th rowspan=2>Région<th colspan=2>Rate<tr><th>day<th>night"
        "<tr><td rowspan=2>North<td>1<td>2<tr><td>3<td>4</table>".encode("latin-1")
    )
    assert read_document(file).splitlines()[-1] == "| Région: North | Rate day: 3 | Rate night: 4 |"


@pytest.mark.parametrize(
    "text",
    [
        'Part,Price,Note\nAB-1,"4,50",Café\n',
        "\ufeffPart;Price;Note\r\n;;\r\nAB-1;4,50;Café\r\n\r\n",
        "sep=;\nPrice list, spring;;\n\nPart;Price;Note;\nAB-1;4,50;Café;\n",
        "Exported,Monday\nPart\tPrice\tNote\nAB-1\t4,50\tCafé",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    (file := tmp_path / "a.CSV").write_bytes(text.encode())
    assert read_document(file).splitlines()[-1] == "| Part: AB-1 | Price: 4,50 | Note: Café |"


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.csv", ",Q1,Q2\nNorth,1,2\nSouth,3,4", ["| North | Q1: 1 | Q2: 2 |", "| South | Q1: 3 | Q2: 4 |"]),
        ("a.csv", "Region,2026\nNorth,1", ["| Region: North | 2026: 1 |"]),
        ("a.csv", "Hinge,4.50\nBolt,2", ["| Hinge | 4.50 |", "| Bolt | 2 |"]),
        ("a.html", "<table><tr><th>Name<td>Bo<tr><th>Role<td>Cook", ["| Name: | Bo |", "| Role: | Cook |"]),
        (
            "a.csv",
            "Name,Days,,\nBo,26,a,b\nAl,20,c,d",
            ["| Name: Bo | Days: 26 | a | b |", "| Name: Al | Days: 20 | c | d |"],
        ),
        (
            "a.csv",
            "Name,Days\nBo,n/a\n\nAl,TBC\nCy,9",
            ["| Name: Bo | Days: n/a |", "| Name: Al | Days: TBC |", "| Name: Cy | Days: 9 |"],
        ),
        ("a.csv", "Name,Days\nBo,9\n\nItem,Price\nMug,4", ["| Name: Bo | Days: 9 |", "", "| Item: Mug | Price: 4 |"]),
        (
            "a.csv",
            ",2026,2025\nSales,9,8\n,2024,2023\nSales,7,6",
            ["| Sales | 2026: 9 | 2025: 8 |", "", "| Sales | 2024: 7 | 2023: 6 |"],
        ),
        (
            "a.csv",
            ",East,,West,\n,Q1,Q2,Q1,Q2\nTea,1,2,3,4",
            ["| Tea | East Q1: 1 | East Q2: 2 | West Q1: 3 | West Q2: 4 |"],
        ),
        (
            "a.html",
            "<table><tr><td>Vans<td>six years<tr><td>Saws<td>one year",
            ["| Vans | six years |", "| Saws | one year |"],
        ),
        (
            "a.html",
            "<table><tr><td>Name<td>Bo<tr><td>Age<td>34<tr><td>Pay<td>$90",
            ["| Name | Bo |", "| --- | --- |", "| Age | 34 |", "| Pay | $90 |"],
        ),
        ("a.html", "<table><tr><td><b>Name</b><td><b>Role</b><tr><td>Bo<td>Cook", ["| Name: Bo | Role: Cook |"]),
    ],
)
def test_the_header_is_told_from_the_data(tmp_path, name, text, lines):
    (tmp_path / name).write_text(text)
    assert read_document(tmp_path / name).splitlines() == lines


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    file, text = tmp_path / "NOTES.MD", "# Café\n\nJosé’s desk is by the window.\nIt costs €5.\n"
    file.write_text(text, encoding, newline=newline)
    assert read_document(file) == text


def test_utf_8_is_never_taken_for_another_encoding(tmp_path):
    (file := tmp_path / "a.txt").write_text("控侥蹲炽\nJosé approves.\n", "utf-8")
    assert read_document(file) == "控侥蹲炽\nJosé approves.\n"


def test_no_passage_overflows_the_embedder(tmp_path):
    text = "Short sentence here. " * 200 + "\n\n" + "word " * 900 + "\n\n" + "字" * 900
    (tmp_path / "long.md").write_text(f"# {'題' * 200}\n\n## {'目' * 200}\n\n{text}", "utf-8")
    index = Index.from_paths(tmp_path)
    assert all(index.embedder.share_of_window(embedded_text(passage)) <= 1 for passage in index.get())
    assert "".join("".join(passage.text for passage in index.get()).split()) == "".join(text.split())


def encrypted(file):
    canvas = Canvas(str(file), encrypt="password")
    canvas.drawString(9, 9, "Secret")
    canvas.save()


def unpacks_too_far(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 2**22)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", encrypted, "encrypted"),
        ("a.pdf", b"%PDF-1.4 cut short", "corrupt"),
        ("a.docx", b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
        ("a.docx", b"PK", "corrupt"),
        ("a.docx", b"", "empty"),
        ("a.html", b"<p> </p>", "empty"),
        ("a.csv", b"Part,Price\nAB-1,4\nAB-2,4,50\n", "line 3 has more cells"),
        ("a.csv", b'Part,Price\n"AB-1,4\nAB-2,5\n', "unclosed quote"),
        ("a.txt", b"x" * 2**20 + b"x", "limit"),
        ("a.xls", b"x", "kind"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
        ("a.pptx", b"PK", "corrupt"),
        ("a.odt", unpacks_too_far, "unpacks to more than the limit"),
        ("a.jsonl", b'{"a": 1}\n\n{"a": }', "line 3 isn't JSON"),
        ("a.html", b"<table><tr>" + b"<td colspan=100 rowspan=999>x" * 99 + b"<tr>" * 999, "limit of .* cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(files, "LARGEST_FILE", 2**20)
    monkeypatch.setattr(grid, "MOST_CELLS", 10_000)
    monkeypatch.chdir(tmp_path)
    file = tmp_path.relative_to(tmp_path) / name
    content(file) if callable(content) else file.write_bytes(content)
    with pytest.raises(GroundruleError, match=f"{name}.* {cause}"):
        read_document(file)


def test_a_number_sign_is_no_heading(tmp_path):
    (file := tmp_path / "a.txt").write_text("# of sick days: 10\n# of leave days: 26\nAsk HR.\n")
    assert all(fact in "".join(sentences(file)) for fact in ("sick days: 10", "leave days: 26"))


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.html", "<font size=2>Line of text.<br>" * 900), ("a.csv", "a,b\n1," + "text " * 90_000)],
    ids=["html", "csv"],
)
def test_deep_tags_and_long_cells_are_read_whole(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_document(tmp_path / name).count("text") == text.count("text")
