"""Comparing ways of answering on questions whose answers are known."""

import time
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from groundrule.evaluation import metrics
from groundrule.evaluation.baselines import Method, SharedPrefill
from groundrule.evaluation.journal import Journal
from groundrule.evaluation.outcomes import judge
from groundrule.evaluation.questions import Question
from groundrule.evaluation.results import Case, Measure, Reply, Results
from groundrule.types import Answer, Citation

MEASURES = (
    Measure("outcome_right", "Right", "The reply gives the answer, or abstains where there is none."),
    Measure("outcome_abstained", "Abstained", "Of all replies, those that abstain although there is an answer."),
    Measure("outcome_wrong", "Wrong", "The reply is neither right nor an abstention."),
    Measure("wrong_cited", "Wrong with a citation", "Of all replies, those that are wrong and cite a source."),
    Measure("right", "Right, answerable", "Of questions that have an answer, those whose reply gives it."),
    Measure("f1", "F1", "Word overlap with the closest gold answer.", "mean"),
    Measure("made_up", "Made up", "A name or number is in neither the passages nor the question."),
    Measure("cited", "Cited", "Of right replies, those whose first citation names the gold source."),
    Measure("loops", "Loops", "A run of words comes three times."),
    Measure("abstained", "Abstains, answerable", "The reply is an abstention although there is an answer."),
    Measure("declined", "Abstains, unanswerable", "The reply is an abstention, and there is no answer."),
    Measure("words", "Words", "Mean length of a reply.", "plain"),
    Measure("seconds", "Seconds", "Median time from passages to reply.", "median"),
)
HEADLINE = ("outcome_right", "outcome_wrong", "right", "f1")


def evaluate(
    title: str, questions: Iterable[Question], methods: Mapping[str, Method], model: SharedPrefill, journal: Journal
) -> Results:
    """Run each method on each question, which brings its passages with it."""

    def timed(method: Method, question: Question) -> dict[str, Any]:
        started, saved = time.perf_counter(), model.saved
        answer = method(question)
        seconds = time.perf_counter() - started + model.saved - saved
        return {"text": answer.text, **answer.details(), "seconds": seconds}

    cases = []
    for question in questions:
        replies = {}
        for name, method in methods.items():
            data = journal.once((name, question.request, question.passages), partial(timed, method, question))
            citations = tuple(Citation(**citation) for citation in data["citations"])
            answer = Answer(data["text"], citations, abstained=data["abstained"], finish_reason=data["finish_reason"])
            scores = score(question, answer) | {"seconds": data["seconds"]}
            unsupported = tuple(map(tuple, data["unsupported"]))
            replies[name] = Reply(answer.text, scores, citations, unsupported, judge(question, answer))
        groups = []
        if question.kind:
            groups.append(question.kind)
        cases.append(Case(question.text, _expected(question), question.passages, replies, groups, question.history))
    baseline = "careful" if "careful" in methods else "plain"
    pairs = [(name, baseline) for name in methods if name != baseline] + [("adaptive", "selection")]
    return Results(title, MEASURES, cases, [pair for pair in pairs if set(pair) <= set(methods)], HEADLINE)


def score(question: Question, answer: Answer) -> dict[str, float]:
    """The measures that apply to this question."""
    outcome = judge(question, answer)
    whole_words = answer.text
    if answer.finish_reason == "length":
        whole_words = answer.text.rpartition(" ")[0]
    scores: dict[str, float] = {
        "outcome_right": outcome == "right",
        "outcome_abstained": outcome == "abstained",
        "outcome_wrong": outcome == "wrong",
        "wrong_cited": outcome == "wrong" and bool(answer.citations),
        "made_up": metrics.makes_up(whole_words, _given(question)),
        "loops": metrics.loops(answer.text),
        "words": len(answer.text.split()),
    }
    if not question.answers:
        scores["declined"] = outcome == "right"
        return scores
    scores["right"] = outcome == "right"
    scores["abstained"] = outcome == "abstained"
    scores["f1"] = 0.0
    if not answer.abstained:
        scores["f1"] = metrics.f1(answer.text, question.answers)
    if question.source and outcome == "right":
        wanted = PurePath(question.source).parts
        scores["cited"] = any(PurePath(c.source).parts[-len(wanted) :] == wanted for c in answer.citations[:1])
    return scores


def _given(question: Question) -> str:
    texts = [message.content for message in question.history]
    texts.append(question.text)
    passages = list(question.passages)
    if question.search:
        passages += question.search(question.text)
    for passage in passages:
        texts += [passage.heading, passage.text]
    return " ".join(texts)


def _expected(question: Question) -> str:
    parts = [" | ".join(question.answers) or "no answer"]
    for alternatives in question.must:
        parts.append(f"and {' | '.join(alternatives)}")
    for text in question.must_not:
        parts.append(f"not {text}")
    return "; ".join(parts)
