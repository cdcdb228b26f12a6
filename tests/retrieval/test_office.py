import datetime
import zipfile

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from openpyxl.styles import Font
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from groundrule import GroundruleError
from groundrule.retrieval.formats import read_document
from groundrule.retrieval.formats.number_formats import display

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def math(part, text):
    return f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>"


def saved(document, file):
    document.save(file)
    return read_document(file)


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (run("$75") + run("2", '<w:vertAlign w:val="superscript"/>'), "$75[2]"),
        (run("10") + "".join(run(digit, '<w:vertAlign w:val="superscript"/>') for digit in "12"), "10^12"),
        (f'<w:fldSimple w:instr="DOCPROPERTY Fee">{run("$75")}</w:fldSimple>', "$75"),
        ("<w:r><w:instrText>REF fee</w:instrText></w:r>" + run("$75"), "$75"),
        (run("$80", "<w:strike/>") + run("$75", '<w:strike w:val="0"/>') + run("ours", "<w:vanish/>"), "$75"),
        (f"<w:del>{run('$80')}</w:del><w:ins>{run('$75')}</w:ins>", "$75"),
        (f"<w:sdt><w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>", "[x]"),
        ("<w:r><w:fldChar><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>", "[x]"),
        (f"<m:oMath><m:f>{math('num', 'a+b')}{math('den', '2')}</m:f></m:oMath>", "((a+b)/2)"),
    ],
)
def test_word_text_reads_as_it_is_shown(tmp_path, markup, shown):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {WORD}>{run('Fee=')}{markup}</w:p>"))
    assert saved(document, tmp_path / "a.docx") == f"Fee={shown}"


def test_word_clauses_keep_their_numbers(tmp_path):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for at, (style, label) in enumerate([("decimal", "%1."), ("lowerRoman", "%1(%2)")])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {WORD} w:abstractNumId="77">{levels}</w:abstractNum>'))
    number = numbering.add_num(77).numId
    for text, level in [("Keys", 0), ("Spare", 1), ("Lost", 1), ("An aside.", None), ("Fuel", 0), ("Cards", 1)]:
        paragraph = document.add_paragraph(text)
        if level is not None:
            properties = f'<w:numPr {WORD}><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
            paragraph._p.get_or_add_pPr().append(parse_xml(properties))
    expected = "1. Keys\n  - 1(i) Spare\n  - 1(ii) Lost\n\nAn aside.\n\n2. Fuel\n  - 2(i) Cards"
    assert saved(document, tmp_path / "a.docx") == expected


def test_a_word_table_with_two_header_rows(tmp_path):
    document = docx.Document()
    table = document.add_table(3, 3)
    for row, values in zip(table.rows, [["Van", "Miles", ""], ["", "May", "June"], ["Blue", "9", "8"]], strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(0, 0).merge(table.cell(1, 0))
    assert saved(document, tmp_path / "a.docx") == "| Van: Blue | Miles May: 9 | Miles June: 8 |"


def test_an_open_document(tmp_path):
    styles = {"up": 's:text-position="super 58%"', "old": 's:text-line-through-style="solid"', "no": 't:display="none"'}
    content = f"""<o:document-content xmlns:o="o" xmlns:t="t" xmlns:s="s"><o:automatic-styles>
    {"".join(f'<s:style s:name="{name}"><s:text-properties {style}/></s:style>' for name, style in styles.items())}
    <t:list-style s:name="L"><t:list-level-style-number s:num-format="a" s:num-suffix=")"/></t:list-style>
    </o:automatic-styles><o:body><o:text><t:h t:outline-level="1">Fees</t:h>
    <t:p>Pay <t:span t:style-name="old">$80</t:span> $75<t:note><t:note-citation>1</t:note-citation><t:note-body>
    <t:p>In cash.</t:p></t:note-body></t:note>
    for 10<t:span t:style-name="up">3</t:span><t:span t:style-name="no">!</t:span>
    <o:annotation><t:p>Too low?</t:p></o:annotation></t:p>
    <t:list t:style-name="L"><t:list-item><t:p>Vans</t:p></t:list-item></t:list>
    <t:list t:style-name="L" t:continue-numbering="true"><t:list-item><t:p>Cars</t:p></t:list-item></t:list>
    <t:table><t:table-row><t:table-cell><t:p>Van</t:p></t:table-cell><t:table-cell><t:p>Fee</t:p></t:table-cell></t:table-row>
    <t:table-row><t:table-cell><t:p>Blue</t:p></t:table-cell><t:table-cell><t:p>9</t:p></t:table-cell></t:table-row></t:table>
    </o:text></o:body></o:document-content>"""
    with zipfile.ZipFile(file := tmp_path / "a.odt", "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    assert read_document(file).split("\n\n") == [
        "# Fees",
        "Pay $75[1] for 10^3",
        "- a) Vans\n- b) Cars",
        "| Van: Blue | Fee: 9 |",
        "[1] In cash.",
    ]


def test_slides(tmp_path):
    deck = pptx.Presentation()
    first, hidden, last = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 5, 5))
    first.shapes.title.text = "Fleet"
    first.placeholders[1].text = "Ten vans"
    first.notes_slide.notes_text_frame.text = "Don't mention the crash."
    hidden.shapes.title.text = "Old plan"
    hidden.element.set("show", "0")
    last.shapes.title.text = "Costs"
    table = last.shapes.add_table(2, 2, 0, 0, 99, 99).table
    for cell, text in zip(table.iter_cells(), ["Van", "Fuel", "Blue", "Diesel"], strict=True):
        cell.text = text
    figures = CategoryChartData()
    figures.categories = ["May"]
    figures.add_series("Miles", [1234567])
    last.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 99, 99, figures)
    assert saved(deck, tmp_path / "a.pptx").split("\n\n") == [
        *("# Slide 1", "## Fleet", "- Ten vans"),
        *("# Slide 3", "## Costs", "| Van: Blue | Fuel: Diesel |", "| May | Miles: 1234567 |"),
    ]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0%", "13%"),
        (1200.5, '"$"#,##0.00', "$1,200.50"),
        (-3.5, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "$(3.50)"),
        (0, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "$-"),
        (-7, "0;[Red]0", "-7"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (501, "00000", "00501"),
        (5551234567, "(000) 000-0000", "(555) 123-4567"),
        (2_450_000, '0.0,,"M"', "2.5M"),
        (999, '[>=1000]0,"k";0', "999"),
        (3, '0 "days"', "3 days"),
        (4, ";;;", ""),
        (datetime.datetime(2027, 1, 3), "mm-dd-yy", "2027-01-03"),
        (datetime.datetime(2027, 1, 3, 9, 5), "d mmm yyyy hh:mm", "3 Jan 2027 09:05"),
        (datetime.time(14, 5), "h:mm AM/PM", "2:05 PM"),
        (datetime.timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
    ],
)
def test_a_value_reads_as_it_is_displayed(value, code, shown):
    assert display(value, code) == shown


@pytest.mark.parametrize("form", ["plain", "title", "merged title", "offset", "empty rows", "hidden"])
def test_a_sheet_reads_the_same_however_it_is_laid_out(tmp_path, form):
    rows = [["Van", "Share"], ["Blue", 0.25], ["Red", 0.75]]
    if "title" in form:
        rows = [["Fleet list"], [], *rows]
    if form == "offset":
        rows = [[], *([None, None, *row] for row in rows)]
    if form == "empty rows":
        rows = [rows[0], [], rows[1], [], [], rows[2]]
    if form == "hidden":
        rows = [[*row, "Secret"] for row in rows] + [["Sold", 0]]
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active["A1"] = "Checked in May."
    sheet = book.create_sheet("Fleet")
    for row in rows:
        sheet.append(row)
    for row in sheet.iter_rows():
        row[-2 if form == "hidden" else -1].number_format = "0%"
    if form == "merged title":
        sheet.merge_cells("A1:B1")
    if form == "hidden":
        sheet.column_dimensions["C"].hidden = sheet.row_dimensions[4].hidden = True
        book.copy_worksheet(sheet).sheet_state = "hidden"
    text = saved(book, tmp_path / "a.xlsx")
    assert "Checked in May." in text.split("# Sheet Fleet")[0] and text.count("# Sheet") == 2
    assert text.endswith("\n\n| Van: Blue | Share: 25% |\n| Van: Red | Share: 75% |")


def test_tables_on_one_sheet_keep_their_own_headers(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Van", "Fuel", None, "Tool", "Price"],
        ["Blue", "Diesel", None, "Saw", 9],
        [],
        ["Site", "Head"],
        ["Hull", "Iva"],
    ]:
        book.active.append(row)
    for cell in (*book.active[1], *book.active[4]):
        cell.font = Font(bold=True)
    _, *tables = saved(book, tmp_path / "a.xlsx").split("\n\n")
    assert tables == ["| Van: Blue | Fuel: Diesel |", "| Site: Hull | Head: Iva |", "| Tool: Saw | Price: 9 |"]


def test_a_formula_that_was_never_calculated_is_reported(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Total", "=1+1"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(GroundruleError, match="formulas with no saved value, from B1"):
        read_document(tmp_path / "a.xlsx", whole=True)
