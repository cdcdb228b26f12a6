"""The public question sets, each split into rows for tuning and rows for reporting."""

import json
import random
import re
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path

from groundrule import Index, Message, Passage
from groundrule.evaluation.matching import holds
from groundrule.evaluation.questions import Question, read_questions

WORKPLACE = Path(__file__).parent / "workplace"
WORKPLACE_CORPORA = ("tts-handbook", "click")
TUNE_EVERY = 3  # one in three of ConditionalQA's questions, TAT-QA's tables and MTRAG-UN's conversations
TATQA_KINDS = {"span": "table look-up", "multi-span": "several items", "arithmetic": "arithmetic"}
LONGEST_ITEM_WORDS = 6  # a longer span is prose, which a right reply may word otherwise
ONE_DECIMAL_FROM = 10  # from here up, rounding to one decimal is at most 0.5% off
AMOUNT = re.compile(r"[$€£ ]*(\(|-)?[$€£ ]*(\d[\d,]*(?:\.\d+)?)[ )%]*(thousand|million|billion)?")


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


def xquad(data: Path, tune: bool) -> list[Question]:
    index, tuning, found = xquad_index(data), tuning_articles(data), []
    for question in read_questions(data / "xquad.en.json")[0]:
        if (article(question.source) in tuning) == tune:
            (vector,) = index.embedder.embed([question.text], query=True)  # no keywords, as in a stock RAG app
            found.append(replace(question, passages=tuple(hit.passage for hit in index.search(vector))))
    return found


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


def clapnq(file: Path, tune: bool) -> list[Question]:
    return [
        Question(
            row["input"],
            tuple(output["answer"] for output in row["output"] if output["answer"]),
            tuple(Passage(passage["text"], passage["title"]) for passage in row["passages"]),
        )
        for row in rows(file, tune, 5)
    ]


def workplace(data: Path, tune: bool) -> list[Question]:
    """Model-labelled questions with no passages: search `workplace_index(data, question.corpus)`."""
    split = "report"
    if tune:
        split = "tune"
    found = []
    for corpus in WORKPLACE_CORPORA:
        questions, _ = read_questions(WORKPLACE / f"{corpus}.{split}.jsonl")
        for question in questions:
            found.append(replace(question, corpus=corpus))
    return found


@cache
def workplace_index(data: Path, corpus: str) -> Index:
    return Index.from_paths(data / "corpora" / corpus)


def conditionalqa(data: Path, tune: bool) -> list[Question]:
    """Questions whose answer is yes or no with no condition, as many of one as of the other."""
    by_answer: dict[str, list[Question]] = {"yes": [], "no": []}
    for row in rows(data / "conditionalqa.jsonl", tune, TUNE_EVERY):
        if row["kind"] == "yes-no" and not row["conditions"]:
            (answer,) = row["answers"]
            by_answer[answer].append(Question(row["question"], (answer,), numbered(row["passages"]), kind=answer))
    found = []
    for pair in zip(by_answer["yes"], by_answer["no"], strict=False):
        found.extend(pair)
    return found


def tatqa(data: Path, tune: bool) -> list[Question]:
    """Questions that need the table. A table's questions all fall in one split."""
    tables: dict[str, int] = {}
    found = []
    for row in all_rows(data / "tatqa.jsonl"):
        table = tables.setdefault(row["passages"][0], len(tables))
        if (table % TUNE_EVERY == 0) != tune or row["kind"] not in TATQA_KINDS or row["from"] == "text":
            continue
        items = [item.strip() for item in row["answers"] if re.search(r"\w", item)]
        if not items or any(len(item.split()) > LONGEST_ITEM_WORDS for item in items):
            continue
        if all(holds(row["question"], item) for item in items):
            continue  # a reply that repeats the question would pass
        first, *others = [spellings(item, row["scale"], computed=row["kind"] == "arithmetic") for item in items]
        kind = TATQA_KINDS[row["kind"]]
        found.append(Question(row["question"], first, numbered(row["passages"]), kind=kind, must=tuple(others)))
    return found


def spellings(item: str, scale: str, *, computed: bool) -> tuple[str, ...]:
    """The ways to write an amount. A negative one may lose its sign, as in "fell by 5"."""
    amount = AMOUNT.fullmatch(item)
    if not amount:
        return (item,)
    negative, digits, own_scale = amount.groups()
    value = Decimal(digits.replace(",", ""))
    sizes = [f"{value:f}"]
    if computed and value >= ONE_DECIMAL_FROM and value != round(value, 1):
        sizes.append(f"{value:.1f}")
    scale = own_scale or scale
    if scale == "thousand":
        sizes += [f"{value * 1000:f}", f"{value / 1000:f} million"]
    elif scale == "million":
        sizes += [f"{value * 1_000_000:f}", f"{value / 1000:f} billion"]
    if negative:
        sizes += [f"-{size}" for size in sizes]
    return tuple(sizes)


def mtrag(data: Path, tune: bool) -> list[Question]:
    """Last turns of conversations, with no passages: search `mtrag_index(data, question.corpus)`.

    An answer is a long reference, which F1 can score and a match can't.
    """
    found = []
    for row in rows(data / "mtrag_tasks.jsonl", tune, TUNE_EVERY):
        kind = row["answerability"]
        if kind not in ("answerable", "unanswerable"):
            continue
        answers: tuple[str, ...] = ()
        if kind == "answerable":
            answers = (row["reference"].strip(),)
        *history, last = [Message(message["role"], message["content"]) for message in row["messages"]]
        found.append(Question(last.content, answers, kind=kind, history=tuple(history), corpus=row["collection"]))
    return found


@cache
def mtrag_index(data: Path, collection: str) -> Index:
    passages = []
    for row in all_rows(data / "mtrag_passages.jsonl"):
        if row["collection"] == collection:
            passages.append(Passage(row["text"].strip(), row["id"], id=row["id"]))
    index = Index()
    index.add(passages)
    return index


def all_rows(file: Path) -> list[dict]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def numbered(texts: list[str]) -> tuple[Passage, ...]:
    return tuple(Passage(text, f"passage {number}") for number, text in enumerate(texts, start=1))


SETS = {
    "xquad": xquad,
    "nq_synth": nq_synth,
    "clapnq": lambda data, tune: clapnq(data / "clapnq_answerable.jsonl", tune),
    "clapnq_unanswerable": lambda data, tune: clapnq(data / "clapnq_unanswerable.jsonl", tune),
    "workplace": workplace,
    "conditionalqa": conditionalqa,
    "tatqa": tatqa,
    "mtrag": mtrag,
    "mtrag_unanswerable": lambda data, tune: [question for question in mtrag(data, tune) if not question.answers],
}
