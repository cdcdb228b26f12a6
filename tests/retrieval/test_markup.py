from email.message import EmailMessage

import pytest

from groundrule.retrieval.formats import read_document


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_document(tmp_path / name)


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("$75<sup><a href=#n>2</a></sup> for 10<sup>-3</sup> km<sup>2</sup>", "$75[2] for 10^-3 km^2"),
        ("$75<span style='vertical-align: super'>2</span>", "$75[2]"),
        ("<s>$80</s> $1,<b>200</b><span style='display:none'>0</span>", "$1,200"),
        ("<style>.old {text-decoration: line-through} p::x{display:none}</style><i class=old>$80</i> $75", "$75"),
        ("<style>@media print { p {display: none} }</style><p>Shown", "Shown"),
        ("<style>p {display: none} .on {display: block}</style><p>Old<p class=on>New", "New"),
        ("<input type=checkbox checked>Vans <input type=checkbox>Cars", "[x] Vans [ ] Cars"),
        ("<math><mfrac><mn>1</mn><mn>4</mn></mfrac><mo>=</mo><msup><mi>x</mi><mn>2</mn></msup></math>", "(1/4)=x^2"),
        ("<ol start=3><li>Keys<ul><li>Spare</ul><li>Fuel</ol>", "3. Keys\n  - Spare\n4. Fuel"),
        ("<dl><dt>Van<dd>$75<dt>Car:<dd><p>$60.<p>Ask first.</dl>", "- Van: $75\n- Car:\n  - $60.\n  - Ask first."),
        ("<dl><div><dt>Van<dd>$75</div><dd>No term</dl><dl>Loose<dt>Car</dl>", "- Van: $75\n\nNo term\n\nLoose\n\nCar"),
        ("<h1>Setup</h1><pre>a = 1\n  # b</pre>", "# Setup\n\n```\na = 1\n  # b\n```"),
        ("<h2>Shut on Sundays</h2><h2>Prices</h2><p># 1 is $5", "Shut on Sundays\n\n## Prices\n\n\\# 1 is $5"),
        ("<table><tr><td><h1>Vans</h1>Ten<td>Menu</table>", "# Vans\n\nTen\n\nMenu"),
        ("Señor Muñoz paid €5".encode("cp1252"), "Señor Muñoz paid €5"),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(tmp_path, page, shown):
    assert read(tmp_path, "a.html", page) == shown


@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_a_message(tmp_path, subtype, charset):
    message = EmailMessage()
    message["Subject"] = "Café hours"
    message["From"] = "Iva <iva@example.com>"
    message.set_content("The café shuts at six.", subtype, charset, cte="base64")
    message.add_attachment("Soup", filename="menu.txt")
    assert read(tmp_path, "a.eml", message.as_bytes()).split("\n\n") == [
        "# Café hours",
        "From: Iva <iva@example.com>",
        "The café shuts at six.",
        "Attached: menu.txt",
    ]


def test_restructured_text_keeps_unknown_directives_and_opens_no_file(tmp_path):
    (tmp_path / "other.txt").write_text("Private")
    source = f"""Vans
====

Call :func:`book` first.

.. deprecated:: 2.0

   Paper forms are *not* read.

.. include:: {tmp_path / "other.txt"}

.. A comment.

==== =====
Van  Seats
==== =====
Blue 3
==== =====
"""
    text = read(tmp_path, "a.rst", source)
    assert text.startswith("# Vans") and text.endswith("| Van: Blue | Seats: 3 |")
    assert "book" in text and "Paper forms" in text and "Private" not in text and "comment" not in text


def test_json_records_keep_their_keys_and_say_whose_they_are(tmp_path):
    source = '{"site": "Hull", "vans": [{"id": 1, "fee": 4.50, "size": {"seats": 3}, "tags": ["a", "b"], "x": null}]}'
    assert read(tmp_path, "a.json", source).split("\n\n") == [
        "| site: Hull |",
        "# vans of site: Hull",
        "| id: 1 | fee: 4.50 | size seats: 3 | tags: a, b |",
    ]


def test_json_lines(tmp_path):
    text = read(tmp_path, "a.jsonl", '\ufeff{"id": 1, "ok": true}\r\n\r\n{"id": 2, "ok": false}\r\n')
    assert text.split("\n\n") == ["| id: 1 | ok: true |", "| id: 2 | ok: false |"]
