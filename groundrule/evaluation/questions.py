"""Reading a file of questions with their right answers: JSON Lines, CSV or SQuAD format."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from groundrule.chains.request import Search
from groundrule.errors import GroundruleError
from groundrule.files import read_text
from groundrule.types import Message, Passage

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
    "kind": "kind",
    "must": "must",
    "must_not": "must_not",
    "must not": "must_not",
    "must-not": "must_not",
    "mustnot": "must_not",
    "history": "history",
}
_ROLES = ("user", "assistant", "system")


@dataclass(frozen=True)
class Question:
    """A question, and what a right reply to it holds.

    Args:
        text: What the user asks.
        answers: A right reply holds any one. None means that the documents hold no answer. If the first is "yes" or
            "no", the rest are wordings of the rule that settles the question.
        passages: What the methods answer from.
        source: The document that a citation should name.
        kind: Outcomes are counted for each kind.
        must: A right reply also holds one text from each of these.
        must_not: A reply that holds any of these is wrong.
        history: The conversation before the question.
        corpus: The collection to search, in a benchmark that has several.
        search: Finds passages, for the methods that search for themselves.
    """

    text: str
    answers: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    source: str = ""
    kind: str = ""
    must: tuple[tuple[str, ...], ...] = ()
    must_not: tuple[str, ...] = ()
    history: tuple[Message, ...] = ()
    corpus: str = ""
    search: Search | None = field(default=None, compare=False, repr=False)

    @property
    def request(self) -> str | list[Message]:
        """What a method is asked: the text, or the whole conversation if there is a history."""
        if self.history:
            return [*self.history, Message("user", self.text)]
        return self.text

    @property
    def polarity(self) -> str:
        """The answer to a yes-or-no question in lower case, and "" for any other question."""
        if self.answers:
            first = self.answers[0].lower().rstrip(".")
            if first in ("yes", "no"):
                return first
        return ""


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
    fields = {}
    if isinstance(record, Mapping):
        fields = {_field(name): value for name, value in record.items()}

    def texts(name: str) -> tuple[str, ...]:
        return _texts(place, name, fields.get(name))

    if not texts("question") or "answer" not in fields:
        raise GroundruleError(f'{place} needs a "question" and an "answer" (an empty one if there is none)')
    if len(texts("kind")) > 1:
        raise GroundruleError(f'{place}: "kind" must be one text')
    must = _must(place, fields.get("must"))
    if must and not texts("answer"):
        raise GroundruleError(
            f'{place} has "must", but its empty "answer" means that there is none: move one required text to "answer"'
        )
    passages = tuple(Passage(text, f"context {number}") for number, text in enumerate(texts("context"), start=1))
    return Question(
        text=" ".join(texts("question")[0].split()),
        answers=texts("answer"),
        passages=passages,
        source="".join(texts("source")[:1]),
        kind=" ".join("".join(texts("kind")).lower().split()),
        must=must,
        must_not=_texts(place, "must_not", _cell(place, "must_not", fields.get("must_not"))),
        history=_history(place, fields.get("history")),
    )


def _texts(place: str, name: str, value: Any) -> tuple[str, ...]:
    texts = []
    for item in _items(value):
        if isinstance(item, list | dict):
            raise GroundruleError(f'{place}: "{name}" must be text or a list of texts')
        if item is not None and str(item).strip():
            texts.append(str(item).strip())
    return tuple(texts)


def _items(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value]


def _cell(place: str, name: str, value: Any) -> Any:
    """A table's cell holds a list as JSON."""
    if not isinstance(value, str) or not re.match(r'\s*\[\s*["“\'\[\]{]', value):
        return value
    try:
        return json.loads(value)
    except ValueError as error:
        raise GroundruleError(f'{place}: "{name}" looks like a list, but isn\'t JSON: {error}') from error


def _must(place: str, value: Any) -> tuple[tuple[str, ...], ...]:
    required = []
    for item in _items(_cell(place, "must", value)):
        alternatives = _texts(place, "must", item)
        if alternatives:
            required.append(alternatives)
    return tuple(required)


def _history(place: str, value: Any) -> tuple[Message, ...]:
    if not value:
        return ()
    messages = []
    for number, turn in enumerate(_items(_cell(place, "history", value)), start=1):
        if not isinstance(turn, Mapping) or not isinstance(turn.get("content"), str):
            raise GroundruleError(f'{place}: message {number} of "history" needs a "role" and a text as "content"')
        role = str(turn.get("role")).strip().lower()
        if role not in _ROLES:
            raise GroundruleError(
                f'{place}: message {number} of "history" has the role {turn.get("role")!r}: use {", ".join(_ROLES)}'
            )
        messages.append(Message(role, turn["content"]))
    return tuple(messages)
