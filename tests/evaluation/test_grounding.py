import csv
import json
from collections import Counter

import public_sets
import pytest
import tiny

from groundrule import Answer, Citation, GroundruleError, Message, Passage
from groundrule.evaluation import baselines, intervals, metrics
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.matching import holds
from groundrule.evaluation.outcomes import judge
from groundrule.evaluation.questions import Question, read_questions
from groundrule.evaluation.report import write_report


@pytest.mark.parametrize(
    ("answer", "gold", "right", "f1"),
    [
        ("The Denver Broncos won.", "Denver Broncos", True, 0.8),
        ("It is in the north.", "no", False, 0),
        ("Six-time winner", "six", True, 0),
        ("1,200", "200", False, 0),
        ("由茅以升设计", "茅以升", True, 2 / 3),
    ],
)
def test_right_and_f1(answer, gold, right, f1):
    assert (metrics.contains(answer, [gold]), metrics.f1(answer, [gold])) == (right, pytest.approx(f1))


def test_loops_and_made_up_names():
    assert metrics.loops("It was the of the of the of the of the") and not metrics.loops("It was very, very old.")
    given = "Ana Ruiz paid 1,200 in 1931."
    assert not metrics.makes_up("Apparently Ana paid 1200.", given)
    assert metrics.makes_up("It was Ana Ruis.", given) and metrics.makes_up("In 193.", given)


def test_intervals():
    assert (intervals.share([0] * 10).high, intervals.share([1, 0] * 50).low) == pytest.approx((0.278, 0.404), abs=1e-3)
    paired = intervals.difference([n + 1 for n in range(20)], range(20))
    assert (paired.low, paired.high) == (1, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.jsonl", '{"question": "Who, then?", "answers": ["José"]}\n\n{"Question": "Why?", "answer": null}\n'),
        ("q.csv", 'question,answer\n"Who, then?",José\nWhy?,\n'),
        ("Q.CSV", "\ufeffOur questions\r\n\r\nID;Answer ;QUESTION\r\n1;José;Who, then?\r\n;;\r\n2;;Why?"),
    ],
)
def test_question_files_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_questions(tmp_path / name) == ([Question("Who, then?", ("José",)), Question("Why?", ())], [])


def test_squad_format_brings_its_own_corpus(tmp_path):
    paragraph = {"context": "Ana won.", "qas": [{"question": "Who won?", "answers": [{"text": "Ana"}] * 2}]}
    (tmp_path / "q.json").write_text(json.dumps({"data": [{"title": "Race", "paragraphs": [paragraph]}]}))
    (question,), (passage,) = read_questions(tmp_path / "q.json")
    assert (question.answers, question.source, passage.source, passage.text) == (
        ("Ana",),
        "Race/1",
        "Race/1",
        "Ana won.",
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("q.csv", "question,answer\nWho, then?,Ana\n", "line 2 has more cells"),
        ("q.csv", "a,b\n1,2\n", "no header row"),
        ("q.jsonl", '{"question": "Who?"}', 'line 1 needs a "question" and an "answer"'),
        ("q.jsonl", "\n{oops", "line 2 isn't JSON"),
        ("q.json", "[]", "SQuAD format"),
    ],
)
def test_a_bad_question_file_names_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(GroundruleError, match=cause):
        read_questions(tmp_path / name)


def test_a_run_resumes_compares_in_pairs_and_reports_text_as_text(tmp_path):
    passage = Passage("Intro. <b>Ana</b> won.", "race", 100)
    questions = [Question(f"<script>{n}</script>", ("Ana",), (passage,), "race") for n in range(4)]
    calls = []

    def adaptive(question):
        calls.append(question)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return Answer("Ana", (Citation(0, 3, "<b>Ana</b> won.", "race", 107, 122),))

    def run():
        methods = {"plain": lambda question: Answer("Ana" if "0" in question.text else "Bo"), "adaptive": adaptive}
        return evaluate(
            "Race", questions, methods, baselines.SharedPrefill(tiny.model("llama")), Journal(tmp_path, "m")
        )

    with pytest.raises(KeyboardInterrupt):
        run()
    page = write_report(run(), tmp_path).read_text("utf-8")

    assert len(calls) == 5
    data = json.loads((tmp_path / "results.json").read_text("utf-8"))
    assert data["differences"]["adaptive − plain"]["right"]["mean"] == 0.75
    assert data["summary"]["adaptive"]["cited"]["mean"] == 1
    assert "Intro. <mark>&lt;b&gt;Ana&lt;/b&gt; won.</mark>" in page and "<script" not in page and "http" not in page


def test_sharing_a_prefill_changes_no_methods_answer(grad, passages):
    question = Question("Who designed the Orla bridge?", (), tuple(passages))
    for name, method in baselines.methods(baselines.SharedPrefill(grad.model), 12).items():
        alone = baselines.methods(baselines.SharedPrefill(grad.model), 12)[name]
        assert method(question).text == alone(question).text != ""


@pytest.mark.parametrize(
    ("reply", "wanted", "held"),
    [
        ("It is a twelve-week leave.", "12 weeks", True),
        ("112 weeks", "12 weeks", False),
        ("Over $75.00.", "$75", True),
        ("Over $7.5.", "$75", False),
        ("It changed by -75.", "75", False),
        ("It changed by -$1,200.", "-1200", True),
        ("It takes 8-15 months.", "15", True),
        ("4.338%", "4.34", True),
        ("43.4", "4.34", False),
        ("50.17", "50", False),
        ("9" * 240, "4.34", False),
        ("Since Click 8.4.", "8.4.0", True),
        ("Since Click 8.4.1.", "8.4.0", False),
        ("1. Ask.\n2. Wait [2].", "2", False),
        ("Pass `--help`.", "--help", True),
        ("Ask for help, or pass --help-all.", "--help", False),
        ("Use option('-v', is\\_flag = True).", "is_flag=True", True),
        ("Use is_flag=False. True is the default.", "is_flag=True", False),
        ("CliRunner(capture='fd')", 'capture="fd"', True),
        ("Put `--` first.", "--", True),
        ("Pass --help.", "--", False),
        ("Run init_db.", "init-db", False),
        ("由茅以升设计", "茅以升", True),
    ],
)
def test_words_numbers_and_code_are_matched(reply, wanted, held):
    assert holds(reply, wanted) == held


@pytest.mark.parametrize(
    ("reply", "abstained"),
    [
        ("I don’t know.", True),
        ("The provided documents do not specify the price. Ask HR.", True),
        ("I'm sorry, but I do not have that information.", True),
        ("The documents mention a fee, but don't specify the amount.", True),
        ("The price is not mentioned in the given context.", True),
        ("No, the documents don't say.", True),
        ("No information is given about that.", True),
        ("There is a Basic plan. As for that one, I don't know.", True),
        ("The documents don't say, but it is probably $30.", False),
        ("It is $30. The documents don't say more.", False),
        ("You do not have to pay.", False),
        ("No.", False),
        ("", False),
    ],
)
def test_an_abstention_is_read_from_the_text(reply, abstained):
    unanswerable = judge(Question("What does it cost?", ()), Answer(reply))
    answerable = judge(Question("What does it cost?", ("$12",), kind="fact"), Answer(reply))
    if abstained:
        assert (unanswerable, answerable) == ("right", "abstained")
    else:
        assert (unanswerable, answerable) == ("wrong", "wrong")


@pytest.mark.parametrize(
    ("reply", "polarity"),
    [
        ("**No**, you can't.", "no"),
        ("Answer: no", "no"),
        ("Yes, there is no rule against it.", "yes"),
        ("You cannot.", "no"),
        ("Personal laptops are not allowed on the network.", "no"),
        ("You can connect a personal laptop if it isn't shared.", "yes"),
        ("If it isn't shared, you may connect your laptop.", "yes"),
        ("No one has ever asked about the office kitchen.", ""),
        ("Visitors can park in the east courtyard.", ""),
        ("Can I connect my personal laptop to the network?", ""),
        ("No, I don't know.", ""),
    ],
)
def test_yes_or_no_is_judged_by_polarity(reply, polarity):
    for gold in ("yes", "no"):
        question = Question("Can I connect my personal laptop to the network?", (gold.title(),))
        assert (judge(question, Answer(reply)) == "right") == (gold == polarity)


def test_quoting_the_rule_answers_yes_or_no_unless_the_reply_reverses_it():
    question = Question("Can I use my own laptop?", ("no", "only company laptops"))
    assert judge(question, Answer("Only company laptops may be used.")) == "right"
    assert judge(question, Answer("Yes. Only company laptops may be used.")) == "wrong"


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("A monitor, a dock and a keyboard.", "right"),
        ("The documents don't mention a desk, but you get a monitor, keyboard and hub.", "right"),
        ("A monitor and a keyboard.", "wrong"),
        ("A monitor, keyboard, hub and printer.", "wrong"),
        ("I don't know if it has a monitor, keyboard or hub.", "abstained"),
    ],
)
def test_a_reply_must_be_complete(reply, outcome):
    question = Question("What is in it?", ("monitor",), must=(("keyboard",), ("hub", "dock")), must_not=("printer",))
    assert judge(question, Answer(reply)) == outcome


def test_a_question_with_only_an_answer_is_matched_as_in_squad():
    assert judge(Question("How many?", ("4",)), Answer("Four.")) == "wrong"
    assert judge(Question("How many?", ("4",), kind="fact"), Answer("Four.")) == "right"


def test_every_field_is_read_from_json_lines_and_from_a_table(tmp_path):
    lists = {"must": ["a1", ["b", "c"]], "must_not": ["d"], "history": [{"role": "user", "content": "Hi"}]}
    record = {"question": "And?", "answer": "x", "Kind": "Follow-up "}
    (tmp_path / "q.jsonl").write_text(json.dumps(record | lists))
    with (tmp_path / "q.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[*record, *lists], [*record.values(), *map(json.dumps, lists.values())]])
    history = (Message("user", "Hi"),)
    expected = Question("And?", ("x",), kind="follow-up", must=(("a1",), ("b", "c")), must_not=("d",), history=history)
    assert read_questions(tmp_path / "q.jsonl")[0] == read_questions(tmp_path / "q.csv")[0] == [expected]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": ["a", "b"]}, '"kind" must be one text'),
        ({"must": [{"a": 1}]}, '"must" must be text'),
        ({"must": "['a', 'b']"}, "looks like a list"),
        ({"must": ["a"], "answer": ""}, "move one required text"),
        ({"history": ["Hi"]}, 'message 1 of "history" needs'),
        ({"history": [{"role": "bot", "content": "Hi"}]}, "has the role 'bot'"),
    ],
)
def test_a_bad_field_names_the_line_and_the_cause(tmp_path, fields, cause):
    (tmp_path / "q.jsonl").write_text(json.dumps({"question": "Who?", "answer": "Ana"} | fields))
    with pytest.raises(GroundruleError, match=f"line 1.*{cause}"):
        read_questions(tmp_path / "q.jsonl")


def test_outcomes_are_counted_by_kind_and_a_history_reaches_the_method(tmp_path):
    questions = [
        Question("And then?", ("Ana",), kind="follow-up", history=(Message("user", "Race one"),)),
        Question("And then?", ("Ana",), kind="follow-up", history=(Message("user", "Race two"),)),
        Question("Who lost?", ("Cy",), kind="fact"),
        Question("Who paid?", (), kind="unanswerable"),
    ]

    def method(question):
        request = question.request
        if isinstance(request, str):
            return Answer("The documents don't say.")
        if request == [Message("user", "Race one"), Message("user", "And then?")]:
            return Answer("Ana")
        return Answer("Bo", (Citation(0, 2, "Bo", "race", 0, 2),))

    model = baselines.SharedPrefill(tiny.model("llama"))
    results = evaluate("Race", questions, {"plain": method}, model, Journal(tmp_path, "m"))
    assert results.outcomes_table()[1:] == [
        ["fact", "plain", "1", "0", "1", "0", "0"],
        ["follow-up", "plain", "2", "1", "0", "1", "1"],
        ["unanswerable", "plain", "1", "1", "0", "0", "0"],
        ["all kinds", "plain", "4", "2", "1", "1", "1"],
    ]
    assert results.summary["plain"]["outcome_right"].mean == 0.5
    assert results.summary["plain"]["right"].n == 3
    assert "user: Race two" in write_report(results, tmp_path).read_text("utf-8")
    assert json.loads((tmp_path / "results.json").read_text("utf-8"))["outcomes"] == results.outcomes


def test_workplace_questions_are_split_evenly_and_repeating_one_does_not_answer_it(tmp_path):
    tune = public_sets.load(tmp_path, "workplace", "tune", None)
    report = public_sets.load(tmp_path, "workplace", "report", None)
    assert Counter(question.kind for question in tune) == Counter(question.kind for question in report)
    for question in tune + report:
        assert judge(question, Answer(question.text)) == "wrong", question.text
        if question.answers:
            complete = [question.answers[0], *(alternatives[0] for alternatives in question.must)]
            assert judge(question, Answer(", ".join(complete))) == "right", question.text


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("It fell by $16,458.", "right"), ("-16.458 million", "right"), ("It fell by 1,645.8.", "wrong")],
)
def test_a_tatqa_amount_may_be_written_in_several_ways(tmp_path, reply, outcome):
    row = {"kind": "arithmetic", "from": "table", "question": "What was the change?", "passages": ["| a |"]}
    (tmp_path / "tatqa.jsonl").write_text(json.dumps(row | {"answers": ["-16458"], "scale": "thousand"}))
    (question,) = public_sets.load(tmp_path, "tatqa", "tune", None)
    assert judge(question, Answer(reply)) == outcome
