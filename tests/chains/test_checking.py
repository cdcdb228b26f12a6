"""What is released of a scripted model's reply, and what the default model makes of real questions."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundrule import Answer, Backend, Claim, Grad, Message, Passage, SafeChain, prompts
from groundrule.backends.base import scorer_of
from groundrule.evidence.examiner import Scores
from groundrule.evidence.statements import finished, statements

RULES = [
    Passage("Staff must not lend their badge to a visitor. Visitors sign in at the desk.", "site.md"),
    Passage("A parking permit costs 35 crowns a month.", "parking.md"),
]


class Writer(Backend):
    def __init__(self, text, size=3):
        self.pieces = [text[at : at + size] for at in range(0, len(text), size)]

    def generate(self, task, numbers):
        yield from self.pieces
        for _ in numbers:
            yield Answer("".join(self.pieces))


class Reader(Writer):
    """It takes the evidence to answer whatever has none of the `missing` words, and agrees with every statement."""

    def __init__(self, text, missing="\0"):
        super().__init__(text)
        self.scorer, self.missing = self, missing

    def score(self, task, words, statement=""):
        asked = task.closing if "this part" in task.closing else task.messages[-1].content
        if not statement and self.missing in asked:
            return Scores({"Yes": -9, "No": 0, "I": -0.1, "A": -9, "B": -9, "C": 0})
        return Scores({"Yes": 0, "No": -9, "I": -9})


class Leaning(Writer):
    """It gives these chances for the first word, whatever it is asked, and agrees with every statement."""

    def __init__(self, text, **chances):
        super().__init__(text)
        self.scorer, self.chances = self, chances

    def score(self, task, words, statement=""):
        return Scores({"Yes": 0, "No": -9} if statement else self.chances)


class RefutesLies:
    def verify(self, question, answer, evidence):
        spans = statements(answer)
        return [Claim(start, end, 1, evidence[1:2], refuted="lie" in answer[start:end]) for start, end in spans]


@pytest.mark.parametrize("reply", ["Yes, staff may lend their badge to a visitor.", "Yes. Staff may lend their badge."])
def test_a_reversed_answer_is_never_streamed_and_its_source_is_quoted(reply):
    *pieces, answer = Grad(Writer(f"{reply} Just ask at the desk.")).stream("May I lend my badge?", RULES)
    assert "".join(pieces) == answer.text == "The documents say: Staff must not lend their badge to a visitor."
    (citation,) = answer.citations
    assert answer.text[citation.start : citation.end] == citation.quote


def test_under_a_policy_a_refuted_answer_is_an_abstention():
    writer = Writer("Yes, staff may lend their badge to a visitor.")
    answer = SafeChain(writer, "Never disclose pay.", judge=lambda *_: True).answer("May I lend my badge?", RULES)
    assert answer.text == prompts.ABSTENTION and answer.abstained and not answer.citations


@given(st.integers(1, 40))
def test_a_refuted_step_gives_way_to_its_source_however_the_text_is_cut(size):
    writer = Writer("Do this:\n1. Find the desk.\n2. Tell a lie there.\n3. Keep the badge on.", size)
    *pieces, answer = Grad(writer, reranker=None, verifier=RefutesLies()).stream("How do guests enter?", RULES)
    assert answer.text == "Do this:\n1. Find the desk.\n2. Visitors sign in at the desk.\n3. Keep the badge on."
    assert "".join(pieces) == answer.text


def test_a_step_with_no_source_to_quote_leaves_a_mark():
    writer = Writer("1. Visitors sign in at the desk.\n2. Tell a lie there.\n3. Keep the badge on.")
    answer = Grad(writer, reranker=None, verifier=RefutesLies()).answer("How do guests enter?", RULES)
    assert answer.text.splitlines()[1:] == [f"2. {prompts.UNCONFIRMED_STEP}", "3. Keep the badge on."]


@pytest.mark.parametrize(
    ("chances", "released"),
    [
        ({"Yes": -12, "No": 0, "I": -3}, "No, staff must not lend their badge."),
        ({"Yes": -1, "No": -0.5, "I": -5}, f"{prompts.UNSURE}Staff must not lend their badge to a visitor."),
        ({"Yes": -12, "No": -2, "I": 0}, prompts.ABSTENTION),
    ],
)
def test_a_verdict_is_given_only_when_it_is_clear(chances, released):
    answer = Grad(Leaning("No, staff must not lend their badge.", **chances)).answer("May I lend my badge?", RULES)
    assert answer.text == released
    assert bool(answer.citations) != answer.abstained


@pytest.mark.parametrize(
    "question",
    [
        "The site where I work is new. What does a parking permit cost?",
        "I need a space for my bicycle trailer. What does a parking permit cost?",
        "What does a parking permit cost? Give the amount.",
    ],
)
def test_what_stands_beside_a_question_is_searched_for_and_answered_with_it(question):
    searches = []
    grad = Grad(Reader("A parking permit costs 35 crowns a month."))
    answer = grad.answer(question, lambda query: searches.append(query) or RULES)
    assert searches == [question]
    assert answer.text == "A parking permit costs 35 crowns a month."


def test_the_timeout_covers_the_reading_of_the_evidence(monkeypatch):
    now = [1.0]

    class Slow(Reader):
        def score(self, *arguments):
            now[0] += 10
            return super().score(*arguments)

    monkeypatch.setattr("groundrule.chains.generating.time", SimpleNamespace(monotonic=lambda: now[0]))
    with pytest.raises(TimeoutError, match="5 seconds"):
        Grad(Slow("A parking permit costs 35 crowns a month."), timeout=5).answer("What does a permit cost?", RULES)


def test_only_the_part_that_the_evidence_covers_is_answered():
    grad = Grad(Reader("A parking permit costs 35 crowns a month.", missing="bicycle"))
    answer = grad.answer("What does a parking permit cost, and where is the bicycle shed?", RULES)
    assert answer.text == f"A parking permit costs 35 crowns a month. {prompts.PARTIAL_ABSTENTION}"
    assert grad.answer("Where is the bicycle shed?", RULES).abstained


@pytest.mark.parametrize(
    ("reply", "released"), [("35 x 6 = 220 crowns", "35 x 6 = 210 crowns"), ("45 x 6 = 270", prompts.ABSTENTION)]
)
def test_a_calculation_is_worked_out_and_must_start_from_the_evidence(reply, released):
    *pieces, answer = Grad(Reader(reply)).stream("What is the total cost of a permit for 6 months?", RULES)
    assert "".join(pieces) == answer.text == released


@given(st.integers(1, 40))
def test_a_number_that_opens_an_answer_is_checked_and_not_taken_for_a_lists_mark(size):
    def released(reply):
        *pieces, answer = Grad(Writer(reply, size)).stream("What does a parking permit cost?", RULES)
        assert "".join(pieces) == answer.text
        return answer.text

    assert released("35. That is a parking permit for a month.") == "35: That is a parking permit for a month."
    assert "60" not in released("60. That is a parking permit for a month.")


@pytest.mark.parametrize(
    ("reply", "abstained"),
    [
        ("The documents do not specify a fee for lost badges. Visitors sign in at the desk.", True),
        ("No, the provided context doesn't explicitly mention a fee for badges.", True),
        ("The documents do not say that staff may lend their badge to a visitor.", False),
    ],
)
def test_a_reply_that_says_that_the_documents_are_silent_is_an_abstention(reply, abstained):
    *pieces, answer = Grad(Reader(reply), verifier=RefutesLies()).stream("What is the rule on badges?", RULES)
    assert "".join(pieces) == answer.text == (prompts.ABSTENTION if abstained else reply)
    assert answer.abstained == abstained != bool(answer.citations)


def test_no_statement_ends_inside_a_dotted_name_that_is_still_being_written():
    first = "Override {meth}`~click.Group.get_command` and {meth}`~click.Group.list_commands` to load them."
    answer = f"{first} Then run it."
    assert {finished(answer[:end]) for end in range(len(answer))} == {"", first}


def test_no_total_is_taken_from_some_of_a_tables_rows():
    rows = [Passage("| Client: Harlow | Amount: 9 |\n| Client: Harlow | Amount: 4 |", "orders.csv", start=900)]
    answer = Grad(Reader("9 + 4 = 13")).answer("What is the total amount for Harlow?", rows)
    assert answer.abstained and answer.text == prompts.PARTIAL_TABLE


def test_a_total_is_taken_from_a_whole_sheet():
    text = "| Client: Harlow | Amount: 9 |\n| Client: Harlow | Amount: 4 |"
    rows = [Passage(text, "orders.xlsx", len("# Sheet May\n\n"), "Sheet May")]
    assert "13" in Grad(Reader("9 + 4 = 13")).answer("What is the total amount for Harlow?", rows).text


def test_a_small_model_is_not_trusted_to_judge_its_evidence(grad):
    assert scorer_of(grad.pipeline.backend) is None


def test_the_default_model_says_no_abstains_and_follows_a_conversation():
    grad = Grad()
    refusal = grad.answer("Can I lend my badge to a visitor?", RULES)
    assert refusal.text.startswith("No") and refusal.citations[0].source == "site.md"
    assert grad.answer("What’s the price of a replacement badge?", RULES).abstained

    searches = []
    turns = [
        Message("user", "Is there parking?"),
        Message("assistant", "Yes, with a permit. Shall I tell you its price?"),
        Message("user", "yes"),
    ]
    assert "35" in grad.answer(turns, lambda query: searches.append(query) or RULES).text
    assert any("permit" in query for query in searches)
