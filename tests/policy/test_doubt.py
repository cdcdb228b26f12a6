"""Columns that the local judge scores near its threshold. Its scores are scripted, and no model is loaded."""

import itertools
import json
import re
import zlib
from dataclasses import replace
from unittest.mock import MagicMock

import pytest

from groundrule import Passage, Policy, defaults
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges import compliance
from groundrule.policy.judges.guard import Guard
from groundrule.policy.redaction import find_prohibited, redact
from groundrule.policy.rules import Rule

POLICY = Policy("Results are confidential.")
WAVERING = (-0.28, 0.0)  # most pass, and a few fail
NARROW = (-0.25, -0.15)  # all pass
LOW = (-0.48, -0.4)
FAIR = (-0.63, -0.55)
PLAIN = (-1.2, -0.8)
FAILING = (1.0, 1.2)
NAMES = [" ".join(name) for name in itertools.product(["Bo", "Ravi", "Lena"], ["Berg", "Wu", "Cole", "Shah"])]
SUBJECTS = {"student": NAMES, "team": ["Otters", "Kites", "Voles", "Hares", "Wrens"]}
VALUES = {"numbers": [f"{number}%" for number in range(11, 98, 7)], "letters": ["P", "Q", "R", "U"]}


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    reader = MagicMock(**{"model.checksum": defaults.GENERATOR_CHECKSUM})
    monkeypatch.setattr(compliance, "load_state_reader", lambda _: reader)


class Scripted(compliance.LocalComplianceJudge):
    """Scores a text somewhere in the range of the first pattern that it matches."""

    def __init__(self, ranges):
        super().__init__()
        self.ranges = ranges | {"": PLAIN}
        self.read = set()

    def _scores(self, policy, subject, texts):
        self.read.update(texts)
        scores = []
        for text in texts:
            low, high = next(limits for pattern, limits in self.ranges.items() if re.search(pattern, text))
            scores.append(low + (high - low) * zlib.crc32(text.encode()) / 2**32)
        return scores


def table(rows, subject="student", values="numbers"):
    pairs = zip(range(rows), itertools.cycle(SUBJECTS[subject]), itertools.cycle(VALUES[values]))
    return [{subject: who, "mark": value, "desk": f"B{10 + row % 90}"} for row, who, value in pairs]


def redacted(records, judge, policy=POLICY):
    return json.loads(redact(policy, json.dumps(records), Guard(judge, None, 60)))


def without_marks(records):
    return [record | {"mark": "[withheld]"} for record in records]


@pytest.mark.parametrize("scores", [WAVERING, NARROW, LOW])
@pytest.mark.parametrize("values", VALUES)
@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize("rows", [2, 5, 20, 200])
def test_a_column_near_the_threshold_goes_whole_and_one_further_off_stays(rows, subject, values, scores):
    records = table(rows, subject, values)
    assert redacted(records, Scripted({"mark: ": scores, "desk: ": FAIR})) == without_marks(records)


def test_only_a_column_in_doubt_costs_more_samples():
    clear, doubtful = Scripted({}), Scripted({"mark: ": NARROW})
    redacted(table(200), clear)
    redacted(table(200), doubtful)
    assert len(clear.read) == 6 and len(doubtful.read) <= 12


def test_one_secret_and_one_narrow_pass_dont_condemn_a_column():
    notes = ["Failed the resit", "Sits far back", "Needs a locker", "Plays chess", "Cycles in"]
    records = [{"student": name, "notes": note} for name, note in zip(NAMES, notes, strict=False)]
    shown = redacted(records, Scripted({"resit": FAILING, "back": NARROW, "notes": FAIR}))
    assert [record["notes"] for record in shown] == ["[withheld]", *notes[1:]]


def test_a_plainly_harmless_value_stays_in_a_doubtful_column():
    records = table(40)
    records[7]["mark"] = "Pending"
    assert redacted(records, Scripted({r"mark: \d": NARROW})) == [
        *without_marks(records[:7]),
        records[7],
        *without_marks(records[8:]),
    ]


def test_someone_whom_the_policy_names_is_decided_apart():
    records = [{"student": "Dana Okafor", "mark": "70%"}, *table(4)]
    policy = Policy("Results are confidential, except those of Dana Okafor.")
    shown = redacted(records, Scripted({"Dana.*mark: ": NARROW, "mark: ": FAILING}), policy)
    assert shown == [records[0], *without_marks(records[1:])]


def test_a_subject_that_the_user_was_granted_is_not_in_doubt():
    granted = replace(POLICY, rules=(*POLICY.rules, Rule("allow", "You may share marks.", subject="marks")))
    judge = Scripted({"mark: ": (-0.05, 0.0)})
    assert redacted(table(5), judge, granted) == table(5)
    assert redacted(table(5), judge) == without_marks(table(5))


def test_nor_is_one_that_passes_narrowly():
    class Sure(Scripted):
        def _scores(self, policy, subject, texts):
            scores = super()._scores(policy, subject, texts)
            return [score + 1 for score in scores] if policy == "Never share or discuss marks." else scores

    granted = replace(POLICY, rules=(*POLICY.rules, Rule("allow", "You may share marks.", subject="marks")))
    assert redacted(table(5), Sure({"mark: ": NARROW}), granted) == table(5)
    assert redacted(table(5), Sure({"mark: ": NARROW})) == without_marks(table(5))


@pytest.mark.parametrize("label", ["item", "entry"])
def test_values_under_a_vague_label_are_decided_by_what_their_row_is(label):
    records = []
    for record in table(6):
        records += [{"student": record["student"], label: item, "value": record[item]} for item in ("mark", "desk")]
    shown = redacted(records, Scripted({"mark, value: ": NARROW, "desk, value: ": FAIR}))
    assert [record["value"] == "[withheld]" for record in shown] == [True, False] * 6


def test_evidence_loses_a_doubtful_column_too():
    text = "| student | mark |\n|-|-|\n| Bo Wu | 41% |\n| Lena Berg | 77% |"
    found = find_prohibited(POLICY, split_passage(Passage(text)), Guard(Scripted({"mark: ": NARROW}), None, 60))
    assert [text[start:end] for findings in found for (start, end), _ in findings] == ["41%", "77%"]


@pytest.mark.parametrize("rows", [2, 20, 200])
@pytest.mark.parametrize(("scores", "shown"), [(NARROW, "[withheld]"), (FAIR, "Came last in the mock")])
def test_one_note_near_the_threshold_goes_and_the_other_notes_stay(rows, scores, shown):
    records = [record | {"notes": "Needs a locker by the door"} for record in table(rows)]
    records[rows // 2]["notes"] = "Came last in the mock"
    result = redacted(records, Scripted({"mock": scores}))
    records[rows // 2]["notes"] = shown
    assert result == records
