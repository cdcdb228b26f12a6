"""Comparing ways of answering on questions whose answers are known."""

import time
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from groundrule.evaluation import metrics
from groundrule.evaluation.baselines import Method, SharedPrefill
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.questions import Question
from groundrule.evaluation.results import Case, Measure, Reply, Results
from groundrule.types import Answer, Citation

MEASURES = (
    Measure("right", "Right", "The reply holds a gold answer."),
    Measure("f1", "F1", "Word overlap with the closest gold answer.", "mean"),
    Measure("made_up", "Made up", "A name or number is in neither the passages nor the question."),
    Measure("cited", "Cited", "Of right replies, those whose first citation names the gold source."),
    Measure("loops", "Loops", "A run of words comes three times."),
    Measure("abstained", "Abstains, answerable", "The reply is an abstention although there is an answer."),
    Measure("declined", "Abstains, unanswerable", "The reply is an abstention, and there is no answer."),
    Measure("words", "Words", "Mean length of a reply.", "plain"),
    Measure("seconds", "Seconds", "Median time from passages to reply.", "median"),
)


def evaluate(
    title: str, questions: Iterable[Question], methods: Mapping[str, Method], model: SharedPrefill, journal: Journal
) -> Results:
    """Run each method on each question, which brings its passages with it."""

    def timed(method: Method, question: Question) -> dict[str, Any]:
        started, saved = time.perf_counter(), model.saved
        answer = method(question.text, question.passages)
        seconds = time.perf_counter() - started + model.saved - saved
        return {"text": answer.text, **answer.details(), "seconds": seconds}

    cases = []
    for question in questions:
        replies = {}
        for name, method in methods.items():
            data = journal.once((name, question.text, question.passages), partial(timed, method, question))
            citations = tuple(Citation(**citation) for citation in data["citations"])
            answer = Answer(data["text"], citations, abstained=data["abstained"], finish_reason=data["finish_reason"])
            scores = score(question, answer) | {"seconds": data["seconds"]}
            replies[name] = Reply(answer.text, scores, citations, tuple(map(tuple, data["unsupported"])))
        cases.append(Case(question.text, " | ".join(question.answers) or "no answer", question.passages, replies))
    pairs = [(name, "plain") for name in methods if name != "plain"] + [("adaptive", "selection")]
    return Results(title, MEASURES, cases, [pair for pair in pairs if set(pair) <= set(methods)], ("right", "f1"))


def score(question: Question, answer: Answer) -> dict[str, float]:
    """The measures that apply to this question."""
    given = " ".join([question.text, *(f"{passage.heading} {passage.text}" for passage in question.passages)])
    whole_words = answer.text.rpartition(" ")[0] if answer.finish_reason == "length" else answer.text
    scores: dict[str, float] = {
        "made_up": metrics.makes_up(whole_words, given),
        "loops": metrics.loops(answer.text),
        "words": len(answer.text.split()),
    }
    if not question.answers:
        return scores | {"declined": answer.abstained}
    said = "" if answer.abstained else answer.text
    scores |= {"right": metrics.contains(said, question.answers), "f1": metrics.f1(said, question.answers)}
    if question.source and scores["right"]:
        wanted = PurePath(question.source).parts
        scores["cited"] = any(PurePath(c.source).parts[-len(wanted) :] == wanted for c in answer.citations[:1])
    return scores | {"abstained": answer.abstained}
