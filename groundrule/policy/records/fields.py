"""The smallest piece of a text that can be withheld, and the words that it is judged with."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

from groundrule import prompts
from groundrule.text import words

MASK = prompts.WITHHELD_VALUE
_MASKED = re.compile(r"\[withheld(?: \d+)?\]")
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w.-]++")

# Context is repeated for every value under it, so it is cut short. A field's own text never is.
LONGEST_CONTEXT = 200
_MOST_SUBJECTS = 4
_NAME_WORDS = 6
BARE_NAME = re.compile(r"[\w-]{1,40}(?: \w{1,20})?")

# These choose what a value is read with. The judge alone decides whether it is prohibited.
_VAGUE_WORDS = "value values val amount total sum figure number answer result data detail details content q fy"
_VAGUE_LABELS = frozenset(_VAGUE_WORDS.split())
_ROW_WORDS = "item field metric measure attribute property parameter setting indicator variable question label"
_ROW_LABELS = frozenset(_ROW_WORDS.split())
_PERSON_WORDS = (
    "name surname firstname lastname fullname employee person staff manager customer client patient student guest "
    "member owner author contact user passenger resident assignee"
)
_PERSON_LABELS = frozenset(_PERSON_WORDS.split())
_NOTE_WORDS = "note notes comment comments remark remarks text content message body summary"
_NOTE_LABELS = frozenset(_NOTE_WORDS.split())


@dataclass(eq=False)
class Field:
    """A value, a label, or a sentence or heading of prose. `mask` is what takes its place if it is withheld.

    `labels` name a value, outermost first. `subjects` say who or what its record is about, and `record` is shared by
    that record's fields. A field falls with any that it `needs`.
    """

    start: int
    end: int
    text: str
    role: Literal["value", "label", "sentence", "heading"] = "value"
    mask: str = MASK
    labels: tuple[Field, ...] = ()
    subjects: tuple[Field, ...] = ()
    needs: tuple[Field, ...] = ()
    record: Field | None = None
    is_subject: bool = False
    heading: str = ""
    quote: str = ""

    @property
    def name(self) -> str:
        return self.labels[-1].text if self.labels else ""

    def labelled(self, without: Container[Field] = ()) -> str:
        """The field as "label: value"."""
        parts = []
        for label in self.labels:
            if label.text and not _MASKED.fullmatch(label.text) and label not in without:
                parts.append(label.text[:LONGEST_CONTEXT])
        return ": ".join([*parts, self.text])

    def statement(self, without: Container[Field] = ()) -> str:
        """The field as it reads when taken out of its text, such as "Staff: name: Dana Okafor, office: Leeds"."""
        if self.role == "label" and BARE_NAME.fullmatch(self.text):
            return f"{self.text}: {MASK}"  # a judge takes the bare word "salary" for a salary
        parts = []
        for subject in self.subjects:
            if subject not in without:
                parts.append(subject.labelled(without))
        text = ", ".join([*parts, self.labelled(without)])
        if self.heading and self.role != "label":
            return f"{self.heading}: {text}"
        return text


def link_record(values: Sequence[Field], inherited: tuple[Field, ...] = ()) -> tuple[Field, ...]:
    """Give each value of one record its subjects, and return those that a record nested in it inherits."""
    names = [value for value in values if _could_name_record(value)]
    worded = [value for value in names if _is_worded(value.text)]
    subjects = [value for value in worded if says_what_row_is(value)][:_MOST_SUBJECTS]
    subjects[:0] = [value for value in worded if names_person(value)][:1]
    candidates = [value for value in (*worded, *names) if _last_word(value) not in _NOTE_LABELS]
    if candidates and candidates[0] not in subjects:
        subjects.append(candidates[0])

    # "amount: 91,400" could be anything, so it is read with more of its record.
    descriptions = list(dict.fromkeys([*subjects, *worded[:_MOST_SUBJECTS]]))
    for value in values:
        value.record = values[0]
        value.is_subject = value in subjects
        if value.is_subject:
            own = subjects[: subjects.index(value)]
        elif has_vague_label(value) and value not in descriptions:
            own = descriptions
        else:
            own = subjects
        value.subjects = (*inherited, *own)
    return (*inherited, *subjects)[:_MOST_SUBJECTS]


def has_vague_label(field: Field) -> bool:
    """Whether a value's label leaves open what it is: "amount", "2026", "Q3", or none."""
    return all(word in _VAGUE_LABELS or not word.isalpha() for word in words(field.name[:LONGEST_CONTEXT]))


def says_what_row_is(field: Field) -> bool:
    """Whether a value, such as that of "metric: salary", is the real label of those beside it."""
    return _last_word(field) in _ROW_LABELS


def names_person(field: Field) -> bool:
    return _last_word(field) in _PERSON_LABELS


def is_identifier(text: str) -> bool:
    """Whether a text is an address, a number or a code. Those say whose a value is, and never what it is."""
    return bool(ADDRESS.fullmatch(text) or (re.search(r"\d", text) and not re.search("[a-z]{3}", text)))


def unread(fields: Sequence[Field], read: Sequence[Field]) -> list[Field]:
    """The labels and headings that no field of `read` is judged with."""
    seen = set()
    for field in read:
        seen.update(field.heading.split(" > "))
        seen.update(label.text[:LONGEST_CONTEXT] for label in field.labels)
    found = []
    for field in fields:
        if field.role in ("label", "heading") and field.text not in seen and not _MASKED.fullmatch(field.text):
            found.append(field)
    return found


def _last_word(field: Field) -> str:
    return "".join(words(field.name[:LONGEST_CONTEXT])[-1:])


def _could_name_record(field: Field) -> bool:
    text = field.text
    if text == MASK or len(text) > LONGEST_CONTEXT or "@" in text or "\n" in text:
        return False
    if says_what_row_is(field) or not field.name:
        return any(map(str.isalpha, text))
    if has_vague_label(field) or text.endswith("."):
        return False
    return text[:1].isalpha() and len(text.split()) <= _NAME_WORDS


def _is_worded(text: str) -> bool:
    return text[0].isalpha() and not is_identifier(text)
