import re

import pypdfium2
import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from groundrule import GroundruleError, Index, Passage
from groundrule.evidence.sentences import split_passage
from groundrule.retrieval.formats import read_document
from groundrule.retrieval.formats.pdf import ocr

GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
RULES = {
    "grid": GRID,
    "none": [],
    "open sides": [("INNERGRID", (0, 0), (-1, -1), 0.5, "black"), ("LINEABOVE", (0, 0), (-1, 0), 0.5, "black")],
    "rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "columns": [("BOX", (0, 0), (-1, -1), 0.5, "black"), ("LINEAFTER", (0, 0), (-1, -1), 0.5, "black")],
    "header": [("GRID", (0, 0), (-1, 0), 0.5, "black"), ("BOX", (0, 0), (-1, -1), 0.5, "black")],
    "shaded": [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["silver", "white"]), ("ALIGN", (1, 1), (-1, -1), "RIGHT")],
}
PLAIN = ParagraphStyle("plain")
NEVER = "Drivers must not leave the keys in the van."


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.pdf"


def draw(file, *pages):
    """Each page is a list of (x, y, text), with an optional font and size."""
    canvas = Canvas(str(file))
    for page in pages:
        for x, y, text, *font in page:
            canvas.setFont(*(font or ("Helvetica", 12)))
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return read_document(file)


def build(file, *flowables):
    SimpleDocTemplate(str(file)).build(list(flowables))
    return read_document(file)


def rows(text):
    return [line for line in text.splitlines() if line.startswith("|")]


@pytest.mark.parametrize("gap", [14, 20, 24, 30])
@pytest.mark.parametrize("rest", ["leave the keys in the van.", "ABS-test the van."])
def test_a_sentence_runs_over_lines_however_far_apart(file, gap, rest):
    assert f"Drivers must not {rest}" in draw(file, [(50, 700, "Drivers must not"), (50, 700 - gap, rest)])


@pytest.mark.parametrize("font", ["Courier-Bold", "Helvetica-Bold"])
def test_each_sentence_of_a_definition_keeps_its_term(file, font):
    page = [
        (50, 728, "There are two levels of"),
        (50, 714, "support, and each of"),
        (50, 700, "them has a deadline."),
        (50, 680, "urgent", font, 12),
        (80, 666, "We reply within an hour."),
        (80, 644, "Ring the desk as well."),
        (50, 620, "routine", font, 12),
        (80, 606, "We reply within a week."),
        (50, 580, "Both are free of charge."),
    ]
    read = [sentence.in_context for sentence in split_passage(Passage(draw(file, page)))]
    assert "Page 1: - urgent: - Ring the desk as well." in read
    assert read[-2:] == ["Page 1: - routine: - We reply within a week.", "Page 1: Both are free of charge."]


def test_a_sentence_runs_over_a_page_past_its_footer_header_and_footnote(file):
    def page(number, *lines):
        return [(50, 810, "Fleet manual"), *lines, (270, 30, f"Page {number} of 2")]

    note = (50, 70, "1 Vans are checked weekly.", "Helvetica", 8)
    first = page(1, (50, 114, "Lock up at night."), (50, 100, "Drivers must not"), note)
    text = draw(file, first, page(2, (50, 760, "leave the keys in the van. Fuel is free.")))
    before, after = text.split("# Page 2")
    assert NEVER in before and after.strip() == "Fuel is free."
    assert "checked weekly" in text and text.count("Fleet manual") == 1 and "of 2" not in text


@pytest.mark.parametrize("order", ["by column", "across"])
def test_a_sentence_runs_over_columns(file, order):
    left = ["Each van is booked through the", "depot office on the day before", "it is needed. Drivers must not"]
    right = ["leave the keys in the van. They", "go back to the office when the", "last trip of the day is done."]
    lines = [(x, 700 - 14 * at, text) for x, column in ((50, left), (320, right)) for at, text in enumerate(column)]
    if order == "across":
        lines.sort(key=lambda line: -line[1])
    assert " ".join(left + right) in " ".join(draw(file, lines).split())


def test_a_list_that_goes_over_a_page_keeps_its_lead_in(file):
    draw(file, [(50, 100, "Drivers must never:"), (50, 85, "• speed")], [(50, 760, "• carry passengers")])
    *_, last = [each for passage in Index.from_paths(file).get() for each in split_passage(passage)]
    assert last.in_context == "Page 2: Drivers must never: - carry passengers"


def test_what_differs_between_pages_stays_on_its_own_page(file):
    pages = [[(50, 800, f"Invoice {n + 1}"), (50, 700, f"Client {n}."), (50, 40, f"Due: ${n}")] for n in range(4)]
    for n, page in enumerate(draw(file, *pages).split("# Page")[1:]):
        assert re.findall(r"Invoice \d|\$\d", page) == [f"Invoice {n + 1}", f"${n}"]


def test_headings_are_found_by_their_type_and_go_on_over_the_page(file):
    first = [(50, 760, "Vans", "Helvetica-Bold", 18), (50, 730, "Fuel", "Helvetica-Bold", 12), (50, 710, "Use diesel.")]
    draw(file, first, [(50, 760, "Keep the receipts for a year."), (50, 730, "Spare key", "Helvetica-Bold", 12)])
    passages = Index.from_paths(file).get()
    assert [passage.heading for passage in passages] == ["Page 1 > Vans > Fuel", "Page 2 > Vans > Fuel"]
    assert "Spare key" in passages[1].text


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("part", ["page", "text"])
def test_turned_text_reads_upright(file, turn, part):
    canvas = Canvas(str(file), pagesize=(600, 600))
    canvas.translate(300, 300)
    canvas.setPageRotation(turn) if part == "page" else canvas.rotate(turn)
    canvas.drawString(-200, 100, "Drivers must not")
    canvas.drawString(-200, 86, "leave the keys in the van.")
    canvas.save()
    assert read_document(file) == f"# Page 1\n\n{NEVER}"


def test_marks_powers_and_struck_words(file):
    text = "It is <strike>$80</strike> $75<super>2</super> for 10<super>4</super> m<super>2</super>"
    text += " by May 3<super>rd</super>."
    assert "It is $75[2] for 10^4 m^2 by May 3rd." in build(file, Paragraph(text, PLAIN))


def test_a_hyphen_stays_only_if_it_belongs_to_the_word(file):
    lines = ["A part-time clerk does the book-", "keeping, and each part-", "time driver is self-", "employed."]
    text = draw(file, [(50, 700 - 14 * at, line) for at, line in enumerate(lines)])
    assert "bookkeeping, and each part-time driver is self-employed." in text


def test_a_filled_form(file):
    canvas = Canvas(str(file))
    for y, label in ((700, "Driver:"), (660, "Insured"), (640, "Banned")):
        canvas.drawString(80, y, label)
    canvas.acroForm.textfield(value="Iva Holt", x=130, y=694, height=20)
    canvas.acroForm.checkbox(checked=True, x=60, y=658, size=12)
    canvas.acroForm.checkbox(checked=False, x=60, y=638, size=12)
    canvas.showPage()
    canvas.save()
    assert read_document(file).split("\n\n")[1:] == ["Driver: Iva Holt", "[x] Insured", "[ ] Banned"]


@pytest.mark.parametrize("rules", RULES)
def test_a_table_reads_the_same_however_it_is_ruled(file, rules):
    data = [["Tool", "Lent", "Back", "Kept in"], ["Long saw", "4", "", "Shed"], ["Drill", "", "7", "Van two"]]
    text = build(
        file,
        Paragraph("Tools on loan this week.", PLAIN),
        Table(data, style=RULES[rules]),
        Paragraph("Ask Iva.", PLAIN),
    )
    assert text.split("\n\n")[1:] == [
        "Tools on loan this week.",
        "| Tool: Long saw | Lent: 4 | Kept in: Shed |\n| Tool: Drill | Back: 7 | Kept in: Van two |",
        "Ask Iva.",
    ]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
def test_wrapped_cells_stay_in_their_rows(file, rules, align):
    data = [["Case", "Days", "Note"], ["Loss of a\nClose relative", "5", "Paid"], ["Moving", "1", "Once in\nTwo years"]]
    text = build(
        file, Table([*data, ["Jury", "9", "Paid"]], style=[*RULES[rules], ("VALIGN", (0, 0), (-1, -1), align)])
    )
    assert rows(text) == [
        "| Case: Loss of a Close relative | Days: 5 | Note: Paid |",
        "| Case: Moving | Days: 1 | Note: Once in Two years |",
        "| Case: Jury | Days: 9 | Note: Paid |",
    ]


def test_dots_that_lead_to_a_figure_are_left_out(file):
    lines = [
        (x, y, text)
        for y, name, fee in ((700, "Van", "$9"), (684, "Car", "$7"))
        for x, text in ((50, f"{name} {'.' * 30}"), (200, fee))
    ]
    assert rows(draw(file, lines)) == ["| Van | $9 |", "| Car | $7 |"]


def test_justified_prose_in_a_narrow_column_makes_no_table(file):
    words = (
        "Every unaccompanied visitor acknowledges our confidentiality requirements whenever entering any laboratories. "
    )
    text = build(file, Paragraph(words * 3, ParagraphStyle("narrow", alignment=4, rightIndent=300)))
    assert " ".join(text.split()).count(words.strip()) == 3


def test_wide_spaces_in_prose_make_no_table(file):
    parts = [
        ("Each van is booked at the", 196, "depot office on the day"),
        ("before it is first needed and", 204, "goes back there at night."),
    ]
    lines = [
        each
        for at, (left, x, right) in enumerate(parts)
        for each in ((50, 700 - 14 * at, left), (x, 700 - 14 * at, right))
    ]
    assert "at the depot office on the day before it is first needed and goes back" in draw(file, lines)


@pytest.mark.parametrize("rules", ["grid", "none"])
def test_one_table_below_another_keeps_its_own_header(file, rules):
    first, second = (
        Table(data, style=RULES[rules])
        for data in ([["Van", "Miles"], ["Blue", "5"]], [["Tool", "Price"], ["Saw", "9"]])
    )
    assert rows(build(file, first, Spacer(1, 12), second)) == ["| Van: Blue | Miles: 5 |", "| Tool: Saw | Price: 9 |"]


def test_merged_cells(file):
    data = [["Site", "Shift", "Rate", ""], ["", "", "day", "night"], ["Hull", "A", "9", "12"], ["", "B", "Shut", ""]]
    spans = [((0, 0), (0, 1)), ((1, 0), (1, 1)), ((2, 0), (3, 0)), ((0, 2), (0, 3)), ((2, 3), (3, 3))]
    assert rows(build(file, Table(data, style=GRID + [("SPAN", *span) for span in spans]))) == [
        "| Site: Hull | Shift: A | Rate day: 9 | Rate night: 12 |",
        "| Site: Hull | Shift: B | Rate day: Shut | Rate night: Shut |",
    ]


@pytest.mark.parametrize("rules", ["grid", "none", "columns"])
@pytest.mark.parametrize("repeats", [0, 1])
def test_a_table_goes_on_over_pages(file, rules, repeats):
    data = [["Van", "Miles"], *([f"V-{n}", f"{n}00"] for n in range(100, 190))]
    text = build(file, Table(data, style=RULES[rules], repeatRows=repeats))
    assert rows(text) == [f"| Van: {van} | Miles: {miles} |" for van, miles in data[1:]]


@pytest.mark.parametrize("length", [1, 36])
def test_a_new_table_takes_nothing_from_the_page_before(file, length):
    first = Table([["Van", "Miles"], *[["V-1", "500"]] * length], style=GRID)
    text = build(file, first, PageBreak(), Table([["Tool", "Price"], ["Saw", "9"]], style=GRID))
    assert rows(text)[-1] == "| Tool: Saw | Price: 9 |"
    text = build(file, first, PageBreak(), Table([["Site", "Head"], ["Hull", "Iva"]], style=GRID))
    assert rows(text)[-2:] == ["| Site | Head |", "| Hull | Iva |"]


def test_a_list_of_names_and_values_gives_the_next_page_no_labels(file):
    tables = [Table([["Client", name], ["Total", total]], style=GRID) for name, total in (("Ash", "$5"), ("Elm", "$7"))]
    _, second = build(file, tables[0], PageBreak(), tables[1]).split("# Page 2")
    assert rows(second) == ["| Client | Elm |", "| Total | $7 |"]


@pytest.fixture
def scanned(file):
    """A page of text, and then a picture of another."""
    draw(file, [(50, 700, "Drivers must not"), (50, 684, "leave the keys in the van.")])
    picture = pypdfium2.PdfDocument(file)[0].render(scale=2).to_pil()
    canvas = Canvas(str(file))
    canvas.drawString(50, 700, "Fuel is free.")
    canvas.showPage()
    canvas.drawInlineImage(picture, 0, 0, 595, 842)
    canvas.drawString(50, 20, "Scanned by Iva.")
    canvas.save()
    return file


def test_a_scanned_page_is_reported_until_it_can_be_read(scanned, monkeypatch):
    index = Index()
    with monkeypatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        for _ in range(2):
            (problem,) = index.update(scanned).problems
            assert "page(s) 2 are scanned" in problem and "Fuel is free." in index.get()[0].text
        with pytest.raises(GroundruleError, match="ocr extra"):
            read_document(scanned, whole=True)
    assert not index.update(scanned).problems
    assert any(NEVER in passage.text and passage.heading == "Page 2" for passage in index.get())
    assert index.update(scanned).unchanged == 1
