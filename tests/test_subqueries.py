import pytest

from groundrule import GroundruleError
from groundrule.subqueries import SubQuery, as_bare_question, read_question, split_request


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("How much leave do I get, and what does Dana earn?", ["How much leave do I get?", "what does Dana earn?"]),
        ("What is the rate? Also, who set it?", ["What is the rate?", "who set it?"]),
        ("Give me the rate along with Bo's pay.", ["Give me the rate", "Bo's pay."]),
        ("I am new. Where is HR? Oh and the canteen hours.", ["I am new. Where is HR?", "the canteen hours."]),
        ("When and where is the party?", None),
        ("What is the limit for meals and hotels?", None),
        ("I am expecting, how long is parental leave?", None),
        ("Which club has won three cups and has also employed Clifford?", None),
    ],
)
def test_a_request_is_cut_only_where_a_new_question_begins(text, parts):
    assert [part.text for part in split_request(text)] == (parts or [text])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Hi, how are you?", "chat"),
        ("Hi, who runs the desk?", "question"),
        ("max attachment size", "question"),
        ("Write a Python function that adds two numbers.", "task"),
        ("What is the leave allowance, as JSON?", "question"),
        ("What’s the size limit for a JSON upload?", "question"),
        ("My lease ends soon. Can I take the van home?", "yes-no"),
        ("What is the total amount for Harlow?", "calculation"),
        ("Make that shorter", "task"),
        ("¿Cuántos días de vacaciones tengo?", "question"),
    ],
)
def test_kinds_of_request(text, kind):
    assert split_request(text)[0].kind == kind


def test_only_a_follow_up_is_read_with_its_history():
    assert read_question("What does she earn?", ["Who is Dana?"])[0].query == "Who is Dana? What does she earn?"
    assert read_question("When is pay day?", ["Who is Dana?"])[0].query == "When is pay day?"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Send me the deadline.", "What is the deadline?"),
        ("I'm new here. I need to know my leave allowance", "What is my leave allowance?"),
        ("then say which app I book with.", "which app I book with?"),
    ],
)
def test_a_part_as_a_bare_question(text, plain):
    assert as_bare_question(SubQuery(text, f"earlier {text}")).query == plain


def test_a_request_past_the_limit_is_refused():
    with pytest.raises(GroundruleError, match="limit is 200,000"):
        read_question("x" * 200_001, [])
