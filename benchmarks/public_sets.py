"""The public question sets, each split into rows for tuning and rows for reporting."""

import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

from groundrule import Index, Passage
from groundrule.evaluation.questions import Question, read_questions


def load(data: Path, name: str, split: str, limit: int | None) -> list[Question]:
    """A seeded sample of one split. A smaller sample is the start of a larger one."""
    questions = SETS[name](data, split == "tune")
    random.Random(0).shuffle(questions)
    return questions[:limit]


def article(source: str) -> str:
    return source.rpartition("/")[0]


@cache
def xquad_index(data: Path) -> Index:
    index = Index()
    index.add(read_questions(data / "xquad.en.json")[1])
    return index


def tuning_articles(data: Path) -> list[str]:
    return [each["title"] for each in json.loads((data / "xquad.en.json").read_text("utf-8"))["data"][::3]]


def xquad(data: Path, tune: bool, *, hide_article: bool = False) -> list[Question]:
    index, tuning, found = xquad_index(data), tuning_articles(data), []
    for question in read_questions(data / "xquad.en.json")[0]:
        own = article(question.source)
        if (own in tuning) == tune:
            (vector,) = index.embedder.embed([question.text], query=True)  # no keywords, as in a stock RAG app
            hits = index.search(vector, where=lambda p, own=own: not hide_article or article(p.source) != own)
            answers = () if hide_article else question.answers
            found.append(replace(question, answers=answers, passages=tuple(hit.passage for hit in hits)))
    return found


def squad2_unanswerable(data: Path, tune: bool) -> list[Question]:
    questions, corpus = read_questions(data / "squad2.json")
    passages, tuning = {passage.source: passage for passage in corpus}, tuning_articles(data)
    wanted = [q for q in questions if not q.answers and (article(q.source) in tuning) == tune]
    return [replace(question, passages=(passages[question.source],)) for question in wanted]


def rows(file: Path, tune: bool, every: int) -> list[dict]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for number, line in enumerate(lines) if (number % every == 0) == tune]


def nq_synth(data: Path, tune: bool) -> list[Question]:
    found = []
    for row in rows(data / "nq_synth.jsonl", tune, 3):
        passage, rest = row["context_string"].split("\nUsing only the references")
        question = rest.partition("Question:")[2].partition("\nAnswer:")[0].strip()
        found.append(Question(question, (row["gold_answers"],), (Passage(passage.strip(), "passage"),)))
    return found


def halueval(data: Path, tune: bool) -> list[Question]:
    return [
        Question(row["question"], (row["right_answer"],), (Passage(row["knowledge"], "passage"),))
        for row in rows(data / "halueval_qa.jsonl", tune, 3)
    ]


def clapnq(file: Path, tune: bool) -> list[Question]:
    return [
        Question(
            row["input"],
            tuple(output["answer"] for output in row["output"] if output["answer"]),
            tuple(Passage(passage["text"], passage["title"]) for passage in row["passages"]),
        )
        for row in rows(file, tune, 5)
    ]


SETS = {
    "xquad": xquad,
    "nq_synth": nq_synth,
    "halueval": halueval,
    "clapnq": lambda data, tune: clapnq(data / "clapnq_answerable.jsonl", tune),
    "xquad_hidden": lambda data, tune: xquad(data, tune, hide_article=True),
    "squad2_unanswerable": squad2_unanswerable,
    "clapnq_unanswerable": lambda data, tune: clapnq(data / "clapnq_unanswerable.jsonl", tune),
}
