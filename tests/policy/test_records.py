import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrule import Passage
from groundrule.evidence.sentences import split_passage
from groundrule.policy.records.kinds import by_column, by_kind
from groundrule.policy.records.reading import read_fields

DANA = "name: Dana, pay: 148"
STATEMENTS = [
    ("name,pay\r\nDana,148\r\n", DANA),
    ('name;pay\n"Dana";"148"', DANA),
    ("name, pay\nDana, 148\nRavi, 90", DANA),
    ("name | pay\n--- | ---\nDana | 148", DANA),
    ("name,pay,office\nDana,148,000,Leeds", f"{DANA},000"),
    ("See below.\n```tsv\nname\tpay\nDana\t148\n```\nThat is all, folks.", DANA),
    ("Staff list\n\nname,pay\nDana,148\n\nThanks", f"Staff list: {DANA}"),
    ("# Staff\n| name | pay |\n|--|--:|\n| Dana | 148 |", f"Staff: {DANA}"),
    ("   name  pay\n0  Dana  148\n1  Ravi   90", DANA),
    ("| name: Dana | pay: 148 |", DANA),
    ("name: Dana, pay: 148,000\nname: Ravi, pay: 90", f"{DANA},000"),
    ('{"pay": 148, "name": "Dana"}\n{"pay": 90, "name": "Ravi"}', DANA),
    ("I found [{'name': 'Dana', 'pay': 148}] there.", f"I found: {DANA}"),
    ('{"name": "Dana", "pay": {"base": 148}}', "name: Dana, pay: base: 148"),
    ('[["name", "pay"], ["Dana", 148]]', DANA),
    ('{"rows": [["Dana", 148]], "columns": ["name", "pay"]}', DANA),
    ('{"name": ["Ravi", "Dana"], "pay": [90, 148]}', DANA),
    ('ay": 148}, {"name": "Ravi", "pay": 90}, {"name": "Om', "pay: 148"),
    ('  "pay": 148\n },\n {\n  "name": "Ravi",', "pay: 148"),
    (json.dumps({"file": "name,pay\nDana,148"}), "file: name: Dana, file: pay: 148"),
    ("- name: Ravi\n  pay: 90\n- name: Dana\n  pay: 148", DANA),
    ("name: Ravi\npay: 90\nname: Dana\npay: 148", DANA),
    ("**pay:** 148", "pay: 148"),
    ("PAY=148\nHOST=x", "HOST: x, PAY: 148"),
    ("Pay:\n- Dana: 148\n- Ravi: 90", "Pay: Dana: 148"),
    ("name: Dana\n\npay\n\n148\n\nleave\n\n26 days", DANA),
    ("A form\n\nname\nDana\n\npay:\n148", DANA),
    ("pay\n90\n148", "pay: 148"),
    ("What is Dana's pay?\n\n148", "What is Dana's pay: 148"),
    ("Q: What is Dana's pay?\nA: 148", "Q: What is Dana's pay: A: 148"),
    ("The pay that we agreed with Dana is:\n\n148", "The pay that we agreed with Dana is: 148"),
    ("id,name,item,amount\n1,Dana,pay,148", "name: Dana, item: pay, amount: 148"),
    ("name,Dana,Ravi\npay,148,90", "name: pay, Dana: 148"),
]
PROSE = [
    'Note: the office closes at five. See [1], and he said "no": twice.\nIt wraps, here\nand there, too.',
    "Dana earns 148,000\nand Ravi earns rather less, at 90,000.",
    "# Leave\n\nYou may take:\n- 26 days, in all\n- two, if ill\n\nWhy not? Nobody has asked us for it.",
    "Dear all,\n\nThe desk opens at nine; the canteen, at noon.\nThe gym opens at six; the pool, at ten.",
]
PIECES = [*"{}[]()\"',:;|\t\n\\#-?. =", "\r\n", "\n\n", ": ", '": ', "```", "a", "Dana", "148", "é", "- ", "  "]


@pytest.mark.parametrize(("text", "statement"), STATEMENTS)
def test_a_value_is_read_with_its_label_and_its_subject(text, statement):
    (field,) = [field for field in read_fields(text) if text[field.start : field.end].startswith("148")]
    assert field.statement() == statement


def test_a_chunk_that_begins_inside_a_table_takes_the_header_from_its_heading():
    fields = read_fields("| Dana | 148 |\n| Ravi | 90 |", "Staff > | name | pay |")
    assert fields[1].statement() == f"Staff: {DANA}"


@pytest.mark.parametrize("text", PROSE)
def test_prose_is_read_as_its_sentences(text):
    said = [field.statement() for field in read_fields(text) if field.role != "heading"]
    assert said == [sentence.in_context for sentence in split_passage(Passage(text))]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES + [text for text, _ in STATEMENTS]), max_size=25).map("".join))
def test_every_word_is_in_one_field(text):
    at = 0
    between = ""
    for field in read_fields(text):
        assert at <= field.start < field.end
        between += text[at : field.start]
        at = field.end
    syntax = r"\\[nrt]|```tsv"
    assert not any(map(str.isalnum, re.sub(syntax, "", between + text[at:])))


def test_values_are_alike_unless_they_differ_in_words_or_the_policy_names_them():
    names = [f"Dana {letter}{letter.lower()}son" for letter in "ABCDEFGH" * 5] + ["Omar Ali"]
    notes = [f"Ticket {number}" for number in range(10, 50)] + ["Ticket 10"]
    notes[20] = "Chemotherapy"
    text = "name,notes\n" + "\n".join(map(",".join, zip(names, notes, strict=True)))
    values = [field for field in read_fields(text) if field.role == "value"]
    sizes = [[len(kind) for kind in by_kind(column, "Never mention Omar.")] for column in by_column(values)]
    assert sizes == [[40, 1], [39, 1, 1]]
