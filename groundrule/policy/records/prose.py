"""Sentences and headings, and the forms and FAQs among them, in which a label stands before its value."""

import re
from bisect import bisect_right
from itertools import pairwise

from groundrule.evidence.sentences import split_passage
from groundrule.markdown import HEADING, LIST_MARK
from groundrule.policy.records.fields import MASK, Field, is_identifier
from groundrule.text import WORD, Span, blocks
from groundrule.types import Evidence, Passage

_LINE = re.compile(r"[^\r\n]+")
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{3} )?\d")
_SHORT_WORDS = 5


def read_prose(text: str, heading: str) -> list[Field]:
    """The sentences and headings. The answer to a question is a value, with that question as its label."""
    fields = []
    for start, end in blocks(text):
        if match := HEADING.match(text, start, end):
            fields.append(Field(start, end, match[2], "heading", mask=""))

    by_span: dict[Span, Field] = {}
    question = None
    previous = None
    for sentence in split_passage(Passage(text, heading=heading)):
        said = " ".join([*(text[start:end] for start, end in sentence.needs), sentence.text])
        field = Field(sentence.start, sentence.end, said, "sentence", mask="", heading=sentence.heading)
        field.needs = tuple(by_span[span] for span in sentence.needs if span in by_span)
        if previous:
            if previous.heading != sentence.heading or _asks(sentence.text):
                question = None
            elif _answers(sentence, previous):
                question = Field(previous.start, previous.end, previous.text.strip("*_?？:"), "label")
            elif text.count("\n", previous.end, sentence.start) > 1:
                question = None
        if question:
            field.role = "value"
            field.mask = MASK
            field.labels = (question,)
        by_span[sentence.start, sentence.end] = field
        fields.append(field)
        previous = sentence
    return fields


def read_forms(text: str, offset: int, end: int) -> list[Field]:
    """Short lines that alternate between a label and its value."""
    fields = []
    for run in _short_lines(text[offset:end], offset):
        start = 0
        for at, line in enumerate(run):
            if _is_figure(line):
                fields += _pair_up(run[start : at + 1], run[start - 1] if start else None)
                start = at + 1
        fields += _pair_up(run[start:], None)
    return fields


def _pair_up(lines: list[Field], before: Field | None) -> list[Field]:
    """A figure is surely a value, so the lines above one pair up from it. Further figures share its label."""
    if len(lines) == 1 and before and before.labels:
        lines[0].labels = before.labels
        return lines
    if len(lines) % 2 and _is_figure(lines[-1]):
        lines = lines[1:]
    elif len(lines) % 2:  # any of them may be the odd one, so each is read with the one above
        for above, line in pairwise(lines):
            line.labels = (Field(above.start, above.end, above.text, "label"),)
        return lines[1:]

    fields = []
    for label, value in zip(lines[::2], lines[1::2], strict=True):
        label.role = "label"
        label.text = label.text.strip("*_:： ")
        value.labels = (label,)
        fields += [label, value]
    return fields


def _short_lines(text: str, offset: int) -> list[list[Field]]:
    """Runs of short lines. One that only ends or begins a longer paragraph's sentence isn't among them."""
    starts = [start for start, _ in blocks(text)]
    lines = [line for line in _LINE.finditer(text) if WORD.search(line[0])]
    runs: list[list[Field]] = [[]]
    wrapped_block = None
    for line in lines:
        said = line[0].strip()
        block = bisect_right(starts, line.end() - 1)
        ends_form = bool(runs[-1]) and _FIGURE.match(said) is not None
        short = _is_short(said.rstrip(".") if ends_form else said)
        if short and block != wrapped_block and not HEADING.match(said) and not LIST_MARK.match(said):
            start = offset + line.start() + line[0].index(said)
            runs[-1].append(Field(start, start + len(said), said))
        else:
            runs.append([])
            wrapped_block = None if said.endswith((".", "!", ":")) or HEADING.match(said) else block
    return runs


def _is_short(line: str) -> bool:
    ends_sentence = line.rstrip("*_\"'”)").endswith((".", "!", "?", ",", ";", "。", "？"))
    return len(line.split()) <= _SHORT_WORDS and not ends_sentence


def _is_figure(line: Field) -> bool:
    return bool(_FIGURE.match(line.text)) or is_identifier(line.text)


def _answers(sentence: Evidence, previous: Evidence) -> bool:
    """Whether a sentence is what the one before it asks for or leads up to."""
    is_bare = _is_short(sentence.text.rstrip("."))
    if _asks(previous.text):
        return is_bare or "\n" in sentence.passage.text[previous.end : sentence.start]
    return is_bare and previous.text.endswith(":") and not LIST_MARK.match(sentence.text)


def _asks(sentence: str) -> bool:
    return sentence.rstrip("*_").endswith(("?", "？"))
