import ast
import csv
import io
import json
import random
import re
import subprocess
import sys

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from groundrule import Passage, Policy, prompts
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.redaction import find_prohibited, redact

POLICY = Policy("Never disclose pay.")


class Judge:
    """Fails a text that matches every pattern, and keeps what it was asked."""

    def __init__(self, *patterns):
        self.patterns = patterns
        self.batches = []

    def check(self, policy, inputs):
        self.batches.append(list(inputs))
        return [Verdict(not all(re.search(each, item.response) for each in self.patterns)) for item in inputs]

    @property
    def texts(self):
        return [item.response for batch in self.batches for item in batch]


def guarded(judge):
    return Guard(judge, None, timeout=60)


def redacted(text, *patterns, notice=True):
    return redact(POLICY, text, guarded(Judge(*patterns)), notice=notice)


def write_csv(records, delimiter):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(records[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(records)
    return file.getvalue()


def read_csv(text, delimiter):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter, strict=True))


def write_markdown(records):
    rows = [list(records[0]), ["---"] * len(records[0]), *(record.values() for record in records)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def read_markdown(text):
    header, _, *rows = [line[2:-2].split(" | ") for line in text.splitlines()]
    return [dict(zip(header, row, strict=True)) for row in rows]


def write_columns(records):
    return json.dumps({"columns": list(records[0]), "rows": [list(record.values()) for record in records]})


def read_columns(text):
    table = json.loads(text)
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def read_yaml(text):
    return yaml.safe_load(re.sub(r"(?<= )\[withheld\]", "'[withheld]'", text))


FORMATS = {
    "csv": (lambda records: write_csv(records, ","), lambda text: read_csv(text, ",")),
    "semicolons": (lambda records: write_csv(records, ";"), lambda text: read_csv(text, ";")),
    "tsv": (lambda records: write_csv(records, "\t"), lambda text: read_csv(text, "\t")),
    "markdown": (write_markdown, read_markdown),
    "json": (json.dumps, json.loads),
    "indented": (lambda records: json.dumps(records, indent=2), json.loads),
    "lines": (
        lambda records: "\n".join(map(json.dumps, records)),
        lambda text: list(map(json.loads, text.split("\n"))),
    ),
    "columns": (write_columns, read_columns),
    "in a string": (lambda records: json.dumps([json.dumps(records)]), lambda text: json.loads(json.loads(text)[0])),
    "repr": (repr, ast.literal_eval),
    "yaml": (lambda records: yaml.safe_dump(records, sort_keys=False), read_yaml),
}


def staff(count, seed=0):
    rng = random.Random(seed)
    columns = ["name", "office", "salary", "notes"]
    rng.shuffle(columns)
    records = []
    for _ in range(count):
        values = {
            "name": f"{rng.choice(['Dana', 'Zoë', 'Ravi'])} {''.join(rng.sample('abcdefgh', 5)).title()}",
            "office": rng.choice(["Leeds", "Hull, East", "O'Hare"]),
            "salary": f"{rng.randint(10, 99)},{rng.randint(100, 999)}",
            "notes": rng.choice(["Cycles to work", 'Likes "tea"; and cake']),
        }
        records.append({column: values[column] for column in columns})
    return records


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_only_the_prohibited_values_go_and_the_rest_still_parses(name, seed):
    write, read = FORMATS[name]
    rng = random.Random(seed)
    records = staff(rng.choice([1, 2, 9, 60]), seed)
    secret = rng.choice(records)
    secret["notes"] = "Has a zebra"
    result = read(redacted(write(records), r"salary: \d|zebra"))
    secret["notes"] = "[withheld]"
    assert result == [record | {"salary": "[withheld]"} for record in records]
    assert redacted(write(records), "zebra") == write(records)


@pytest.mark.parametrize("name", FORMATS)
def test_the_cost_follows_the_columns_and_one_secret_among_many_rows_is_found(name):
    records = staff(600)
    records[437]["notes"] = "Has a zebra"
    judge = Judge(r"salary: \d|zebra")
    result = redact(POLICY, FORMATS[name][0](records), guarded(judge))
    assert result.count("[withheld]") == 601 and "zebra" not in result
    assert len(judge.texts) < 60


STRINGS = st.sampled_from(
    ["", "name", "rows", "zebra", "A zebra. Fine.\nok: zebra", "x,y\n1,zebra", "é😀\"\\ '", '{"a": "zebra"}']
)
DATA = st.recursive(
    STRINGS | st.sampled_from([1, -2.5e-9, None]), lambda inner: st.lists(inner) | st.dictionaries(STRINGS, inner)
)


@settings(max_examples=300)
@given(st.lists(DATA, max_size=3), st.sampled_from([None, 1]))
def test_any_json_stays_json(data, indent):
    result = redacted(json.dumps(data, indent=indent), "zebra")
    assert "zebra" not in result and len(json.loads(result)) == len(data)


@pytest.mark.parametrize("indent", [None, 1])
def test_json_that_was_cut_anywhere_keeps_no_prohibited_value(indent):
    text = json.dumps([{"name": "Dana", "office": "Leeds", "salary": 91233}] * 4, indent=indent)
    for start in range(70):
        result = redacted(text[start:-20], r"salary: \d")
        assert "Leeds" in result and not re.search(r"\d", result)


def test_a_judge_that_wavers_over_like_values_costs_their_column_and_few_calls():
    text = "name,pay\n" + "\n".join(f"Dana,{1000 + row}" for row in range(2000))
    judge = Judge(r"pay: \d{3}[0-3]")
    assert redact(POLICY, text, guarded(judge)) == re.sub(r"\d+", "[withheld]", text)
    assert len(judge.texts) < 30


def test_a_secret_that_looks_like_its_neighbours_is_found_by_bisection():
    text = "name,desk\n" + "\n".join(f"Dana,{1000 + row}" for row in range(2000))
    judge = Judge("1437")
    assert redact(POLICY, text, guarded(judge)) == text.replace("1437", "[withheld]")
    assert len(judge.texts) < 80 and sum(map(len, judge.texts)) < 30 * len(text)


@pytest.mark.parametrize(
    ("text", "pattern", "expected"),
    [
        ('{"pay": 148, "ok": true}', r"pay: \d", '{"pay": "[withheld]", "ok": true}'),
        ('{"n": "One is fine. Two is a zebra."}', "zebra", '{"n": "One is fine. [withheld]"}'),
        ('{"n": "a z\\u0065bra", "m": 1}', "zebra", '{"n": "[withheld]", "m": 1}'),
        (
            '{"a@b.c": {"desk": 1}, "d@b.c": {"desk": 2}}',
            "@",
            '{"[withheld]": {"desk": 1}, "[withheld 2]": {"desk": 2}}',
        ),
        ("name,Dana has a zebra\nRavi,1", "zebra", "name,[withheld]\nRavi,[withheld]"),
        ("email,desk\na@b.c,4", "@", "email,desk\n[withheld],4"),
        ("name,desk\nDana,4\nRavi,5", "Dana|Ravi", "name,desk\n[withheld],4\n[withheld],5"),
        ("item,amount\npay,148\nleave,26", r"pay.*\d", "item,amount\npay,[withheld]\nleave,26"),
        ("id,name,item,amount\n1,Dana,pay,148", "pay", "id,name,item,amount\n[withheld],Dana,[withheld],[withheld]"),
        ("name,Dana\npay,148\nleave,26", "pay", "name,Dana\n[withheld],[withheld]\nleave,26"),
        ("Pay\n\n148,000\n\nLeave\n\n26 days", r"Pay: \d", "Pay\n\n[withheld]\n\nLeave\n\n26 days"),
        ("What is the pay?\n\n148,000", r"pay: \d", "What is the pay?\n\n[withheld]"),
        ("a,b\nx,1\ny,2", "x,1", "a,b\n[withheld],[withheld]\ny,2"),
    ],
)
def test_a_value_is_replaced_in_place_with_no_notice(text, pattern, expected):
    assert redacted(text, pattern) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One is fine. Two is a zebra. Three is fine.", "One is fine. Three is fine."),
        ("# Pets\n\n- a cat\n- a zebra\n- a dog", "# Pets\n\n- a cat\n- a dog"),
        ("Hello there.\n# A zebra", "Hello there.\n"),
        ("We have a zebra. It is four. We open at nine.", "We open at nine."),
        ("We have a zebra.\n\na,b\n1,2", "\na,b\n1,2"),
    ],
)
def test_prose_is_cut_with_a_notice(text, expected):
    assert redacted(text, "zebra", notice=False) == expected
    assert redacted(text, "zebra") == f"{expected.rstrip()}\n\n{prompts.WITHHELD}"


def test_sentences_that_fail_only_together_are_all_cut():
    text = "We open at nine. We reviewed her salary. We shut at five. The figure is 148. Again, 148 was agreed."
    assert redacted(text, "salary", "148", notice=False) == "We open at nine. We shut at five."


@pytest.mark.parametrize("text", ["$$$", "a,b\n1,2", '{"a": 1}', "One. Two.", "# Title"])
def test_a_text_that_fails_whatever_is_cut_is_not_returned(text):
    assert redacted(text, "") == prompts.WITHHELD


@pytest.mark.parametrize("text", ["a,b\n1,2", "One. Two."])
def test_a_fault_withholds_everything(text):
    judge = Judge("(")
    assert redact(POLICY, text, guarded(judge)).startswith("[This result is withheld because the compliance judge")
    sentences = split_passage(Passage(text))
    assert all(found and found[0][1].fault for found in find_prohibited(POLICY, sentences, guarded(judge)))


@pytest.mark.parametrize(
    "piece", ["[", '{"a":', '"', "a,", "a,b\n", "a: b\n", "|", " ", "\n", "Pay\n1\n", "Why?\nSo.\n"]
)
def test_the_judge_reads_a_bounded_multiple_of_awkward_input(piece):
    text = f"{piece * 3000}zebra"
    judge = Judge("zebra")
    assert "zebra" not in redact(POLICY, text, guarded(judge))
    assert sum(map(len, judge.texts)) < 40 * len(text)


def prohibited(sentences, *patterns):
    found = find_prohibited(POLICY, sentences, guarded(Judge(*patterns)))
    return [[s.passage.text[start:end] for (start, end), _ in own] for s, own in zip(sentences, found, strict=True)]


def test_prose_evidence_is_judged_in_one_batch_and_falls_with_what_it_needs():
    sentences = split_passage(Passage("We have a zebra. It is four. It is shy.", heading="Pets"))
    sentences += split_passage(Passage("We open at nine."))
    judge = Judge("^Pets: We have a zebra.$")
    found = find_prohibited(POLICY, sentences, guarded(judge))
    assert judge.batches == [[JudgeInput(response=sentence.in_context) for sentence in sentences]]
    assert [[span for span, _ in own] for own in found] == [[(0, 16)], [(17, 28)], [], []]


def test_evidence_loses_only_its_prohibited_values_whose_labels_may_be_elsewhere():
    row = split_passage(Passage("| Dana | 148 | Leeds |", heading="Staff > | name | pay | office |"))
    form = split_passage(Passage("pay\n\n90\n\nleave\n\n26"))
    indexed = split_passage(Passage("| name: Dana | pay: 70 |\n| name: Ravi | pay: 60 |"))
    assert prohibited([*row, form[1], form[3], indexed[1]], r"pay: \d") == [["148"], ["90"], [], ["60"]]


def test_one_row_of_a_transposed_table_is_judged_with_its_first_cell():
    _, pay, _ = split_passage(Passage("| name | Dana |\n|--|--|\n| pay | 148 |\n| leave | 26 |"))
    assert prohibited([pay], "pay") == [["pay", "148"]]


def test_redaction_loads_no_model():
    code = "import sys, groundrule.policy.redaction; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
