"""Reading a file of questions with their right answers: JSON Lines, CSV or SQuAD format."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.types import Passage

_FIELDS = {
    "question": "question",
    "questions": "question",
    "query": "question",
    "answer": "answer",
    "answers": "answer",
    "context": "context",
    "contexts": "context",
    "passage": "context",
    "passages": "context",
    "source": "source",
}


@dataclass(frozen=True)
class Question:
    """No `answers` means that the documents hold none. `source` is the document that a citation should name."""

    text: str
    answers: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    source: str = ""


def read_questions(file: str | Path) -> tuple[list[Question], list[Passage]]:
    """The questions, and the paragraphs to retrieve from if the file is in SQuAD format."""
    text, suffix = read_text(file), Path(file).suffix.lower()
    corpus: list[Passage] = []
    if suffix == ".json":
        questions, corpus = _squad(file, text)
    elif suffix in (".jsonl", ".csv", ".tsv"):
        records = _json_lines(file, text) if suffix == ".jsonl" else _table(file, text)
        questions = [_question(f"{file}, line {line}", record) for line, record in records]
    else:
        raise GroundruleError(f"{file} must end in .jsonl, .csv, .tsv or, for SQuAD format, .json")
    if not questions:
        raise GroundruleError(f"{file} holds no questions")
    return questions, corpus


def _squad(file: str | Path, text: str) -> tuple[list[Question], list[Passage]]:
    questions: list[Question] = []
    corpus: list[Passage] = []
    try:
        for count, article in enumerate(json.loads(text)["data"], start=1):
            for number, paragraph in enumerate(article["paragraphs"], start=1):
                source = f"{article.get('title', count)}/{number}"
                corpus.append(Passage(paragraph["context"].rstrip(), source, id=str(len(corpus))))
                for asked in paragraph["qas"]:
                    answers = tuple(dict.fromkeys(answer["text"] for answer in asked["answers"]))
                    questions.append(Question(asked["question"].strip(), answers, source=source))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GroundruleError(f"{file} isn't in SQuAD format: {error!r}") from error
    return questions, corpus


def _json_lines(file: str | Path, text: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except ValueError as error:
                raise GroundruleError(f"{file}, line {number} isn't JSON: {error}") from error


def _table(file: str | Path, text: str) -> Iterator[tuple[int, Any]]:
    """The delimiter is the one under which some row is a header. Rows above that one are a title."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            header = next((row for row in reader if {"question", "answer"} <= set(map(_field, row))), [])
            for row in reader:
                if any(cell.strip() for cell in row[len(header) :]):
                    raise GroundruleError(f"{file}, line {reader.line_num} has more cells than the header: quote them")
                if any(map(str.isalnum, "".join(row))) and row != header:
                    yield reader.line_num, dict(zip(header, row + [""] * len(header), strict=False))
        except csv.Error as error:
            raise GroundruleError(f"{file}, line {reader.line_num}: {error}") from error
        if header:
            return
    raise GroundruleError(f'{file} has no header row with the columns "question" and "answer"')


def _field(name: str) -> str | None:
    return _FIELDS.get(name.strip().lower())


def _question(place: str, record: Any) -> Question:
    fields = {_field(name): value for name, value in record.items()} if isinstance(record, Mapping) else {}

    def texts(name: str) -> list[str]:
        values = fields.get(name)
        values = values if isinstance(values, list) else [values]
        if any(isinstance(value, list | dict) for value in values):
            raise GroundruleError(f'{place}: "{name}" must be text or a list of texts')
        return [str(value).strip() for value in values if value is not None and str(value).strip()]

    if not texts("question") or "answer" not in fields:
        raise GroundruleError(f'{place} needs a "question" and an "answer" (an empty one if there is none)')
    passages = tuple(Passage(text, f"context {number}") for number, text in enumerate(texts("context"), start=1))
    return Question(
        " ".join(texts("question")[0].split()), tuple(texts("answer")), passages, "".join(texts("source")[:1])
    )
