import json

import pytest
import tiny

from groundrule import Answer, Citation, GroundruleError, Passage
from groundrule.evaluation import baselines, intervals, metrics
from groundrule.evaluation.grounding import evaluate
from groundrule.evaluation.journal import Journal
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

    def adaptive(question, passages):
        calls.append(question)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return Answer("Ana", (Citation(0, 3, "<b>Ana</b> won.", "race", 107, 122),))

    def run():
        methods = {"plain": lambda question, _: Answer("Ana" if "0" in question else "Bo"), "adaptive": adaptive}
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
    question, shared = "Who designed the Orla bridge?", baselines.SharedPrefill(grad.model)
    alone = baselines.methods(grad.model, 12)
    for name, method in baselines.methods(shared, 12).items():
        assert method(question, passages).text == alone[name](question, passages).text != ""
