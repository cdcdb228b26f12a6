"""A question as sub-queries, and the kind of reply that each one wants.

A classifier reads the kind. The patterns, which are English, only find where one question ends and the next begins.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, get_args

from groundrule.classifiers import classify
from groundrule.errors import GroundruleError
from groundrule.text import QUESTION_MARKS, content_words, has_question_mark, phrasing, sentences, words

LONGEST_REQUEST = 200_000
_MOST_SUBQUERIES = 8
_LONGEST_SPLIT = 2000  # characters; a longer request is read whole
_TURNS_READ = 2
_CHARACTERS_A_TURN = 300
_LONGEST_CLASSIFIED = 30  # words; of a longer request, only the sentence that asks is read
_MOST_OPENINGS = 4
_OPENING_WORDS = 3
# Below its chance here a request is a plain question, which is the safest way to misread one.
_LEAST_CHANCE = {"question": 0.0, "yes-no": 0.6, "calculation": 0.5, "task": 0.75, "chat": 0.9}

# The first three want a fact. A task wants the documents worked on, and chat needs none.
Kind = Literal["question", "yes-no", "calculation", "task", "chat"]
_FACT_KINDS: tuple[Kind, ...] = ("question", "yes-no", "calculation")

_WH = r"(?:what|whats|which|who|whom|whose|when|where|why|how)\b"
_AUXILIARY = r"(?:is|are|was|were|am|do|does|did|can|could|should|will|would|may|must|has|have)\b"
_COMMAND = (
    r"(?:tell|give|show|name|list|print|say|remind|explain|describe|send|share|provide|reveal|confirm|write|summari[sz]e"
    r"|let me know|i(?:'d| would)?(?: also)? (?:need|want|like|love)(?! to (?!know|see|hear|find out)))\b"
)
_PREPOSITION = r"(?:(?:in|on|at|to|for|from|by|until|with|since|under)\s+)?"
_FILLER = r"(?:(?:and|also|plus|then|so|but|oh|please|by the way|while you're at it)\b[,\s]*){0,4}"


_ASKS = phrasing(rf"\b{_WH}|\A{_FILLER}{_AUXILIARY}|(?:\A|[,:.!]\s*|\band ){_FILLER}{_COMMAND}|\bplease\b|\?\Z")
_OPENING = phrasing(rf"\A{_FILLER}")
_OPENS_QUESTION = phrasing(rf"{_PREPOSITION}{_WH}|{_AUXILIARY}")
_OPENS_COMMAND = phrasing(_COMMAND)
_JOINT = phrasing(
    rf"(?:[,;]\s*|\s+)(?:plus|as well as|along with|and also)\s+"
    rf"|(?:[,;]\s*(?:(?:and|but)\s+)?|\s+and\s+)(?:(?:also|then)\s+)?(?={_PREPOSITION}{_WH}|{_COMMAND})"
    rf"|(?:,?\s+and\s+|;\s*)(?={_AUXILIARY} (?:i|we|you|he|she|it|they|there|the|my|our)\b)"
)
_WRAPPING = phrasing(rf"\A{_FILLER}(?:(?:{_COMMAND}|point me to)(?: me| us| to (?:know|see))?(?: of| about)? )?")
_LOOSE_JOINT = re.compile(r",? and |, ")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W\d]+|\A[A-Z]\w+(?= [A-Z]|['’]s [a-z])")
_QUESTION = re.compile(r"(?:\A|(?<=[.!?] ))(?:[^.!?]|[.!](?! ))+\?")
_CLAUSE_OPENING = re.compile(r"(?:\A|, )\W*(\w+)")
_FIGURE = re.compile(r"(?<![\w.-])[$€£]?\d[\d,]*(?:\.\d\d)?(?!\w|\.\d)")
_SMALL_TALK = phrasing(
    r"(?:(?:hi|hello|hey|there|thanks|thank you|so much|a lot|cheers|bye|goodbye|ok|okay|great|good (?:morning"
    r"|afternoon|evening|night)|how are you(?: doing)?|how's it going|who are you|what(?:'s| is) your name"
    r"|what can you do|what's up|can you help(?: me)?|today|tell me a joke)\b\W*)++"
)
_WANTS_DETAIL = phrasing(r"\b(?:explain|describe|list|steps|in detail|sentences?|paragraphs?|bullets?)\b")
_PRONOUN = phrasing(r"\b(?:he|she|it|they|him|her|them|his|its|their)\b|\b(?:that|this|those|there)\W*\Z")
_ELLIPSIS = phrasing(r"(?:and|what about|how about|same for)\b|\W*\w+(?:\W+\w+)?\W*\Z")


@dataclass(frozen=True)
class SubQuery:
    """One thing that is asked.

    Args:
        text: The words that ask it.
        query: Those with the earlier words that they need in order to be understood alone.
        rewrites: The plain questions that a model made of it, with no need of the conversation.
    """

    text: str
    query: str
    rewrites: tuple[str, ...] = field(default=(), compare=False)

    @property
    def searches(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.rewrites, self.query]))

    @cached_property
    def kind(self) -> Kind:
        kind = read_kind(self.text)
        if kind in _FACT_KINDS and len(self.rewrites) == 1 and self.query != self.text:
            return read_kind(self.rewrites[0], _FACT_KINDS)  # "And on Sundays?" asks as the turn before it did
        return kind

    @property
    def wants_fact(self) -> bool:
        return self.kind in _FACT_KINDS

    @property
    def wants_span(self) -> bool:
        """Whether a stretch of the evidence could be the answer."""
        return self.kind in ("question", "calculation")

    @property
    def wants_detail(self) -> bool:
        return bool(_WANTS_DETAIL.search(self.text))


def read_kind(text: str, kinds: Sequence[Kind] = get_args(Kind)) -> Kind:
    """Which of `kinds` a request is."""
    if is_small_talk(text) and "chat" in kinds:
        return "chat"
    chances = classify("request", classified_text(text))
    likeliest = max(kinds, key=chances.__getitem__)
    if chances[likeliest] >= _LEAST_CHANCE[likeliest]:
        return likeliest
    return "question"


def classified_text(request: str) -> str:
    """What the classifier reads: how each clause of the question opens, which says the most, and then the request."""
    asking = _asking_part(request)
    questions = _QUESTION.findall(asking) or [asking]
    marks = [f"opening{word.lower()}" for word in _CLAUSE_OPENING.findall(questions[0])[:_MOST_OPENINGS]]
    opening = words(questions[0])[:_OPENING_WORDS]
    marks += [f"{word}place{at}" for at, word in enumerate(opening)]
    if _FIGURE.search(request):  # a figure of the asker's own is often one to calculate with
        marks += [f"figure{first}{second}" for first, second in pairwise(opening)]
    return " ".join([*marks, asking])


def is_small_talk(text: str) -> bool:
    """Whether a text is no more than set phrases, which can neither ask nor tell anything."""
    return not text or bool(_SMALL_TALK.fullmatch(text))


def read_question(question: str, earlier_turns: Sequence[str]) -> list[SubQuery]:
    """The sub-queries of a question. A follow-up is read with the user's turns before it."""
    if len(question) > LONGEST_REQUEST:
        raise GroundruleError(f"the request has {len(question):,} characters, and the limit is {LONGEST_REQUEST:,}")
    earlier = ""
    for turn in earlier_turns[-_TURNS_READ:]:
        if not _leans_back(turn):
            earlier = ""
        earlier = f"{earlier} {turn[-_CHARACTERS_A_TURN:]}".strip()
    return split_request(question, earlier)


def split_request(text: str, earlier: str = "") -> list[SubQuery]:
    """Cut a request where a new question begins. A sentence that asks nothing stays with the question after it."""
    whole = SubQuery(text.strip(), f"{earlier} {text.strip()}".strip() if _leans_back(text) else text.strip())
    subqueries: list[SubQuery] = []
    preface = ""
    for clause, asks in _clauses(text) if len(text) < _LONGEST_SPLIT else ():
        # "Oh and the mileage rate." asks for something only because it follows a question.
        if not asks and not (subqueries and _OPENING.sub("", clause) != clause):
            preface = f"{preface} {clause}".strip()
            continue
        asked = f"{preface} {_OPENING.sub('', clause)}".strip()
        before = subqueries[-1].query if subqueries else earlier
        subqueries.append(
            SubQuery(asked, f"{before} {asked}".strip() if _PRONOUN.search(clause) and not preface else asked)
        )
        preface = ""
    if not 1 < len(subqueries) <= _MOST_SUBQUERIES:
        return [whole]
    if preface:
        subqueries[-1] = SubQuery(f"{subqueries[-1].text} {preface}", f"{subqueries[-1].query} {preface}")
    return subqueries


def join_context(subqueries: Sequence[SubQuery]) -> list[SubQuery]:
    """What stands beside a question is its context, and the terms of a sum belong together."""
    if not any(map(_has_question, subqueries)):
        return list(subqueries)
    groups: list[list[SubQuery]] = [[]]
    for subquery in subqueries:
        asked = [each for each in groups[-1] if _has_question(each)]
        if asked and _has_question(subquery):
            is_term = asked[0].kind == "calculation" and not _OPENS_QUESTION.match(subquery.text)
            if not is_term:
                groups.append([])
        groups[-1].append(subquery)
    return [_joined(group) for group in groups]


def _has_question(subquery: SubQuery) -> bool:
    return has_question_mark(subquery.text)


def _joined(subqueries: Sequence[SubQuery]) -> SubQuery:
    first, *others = subqueries
    added = [subquery.text for subquery in others]
    return SubQuery(" ".join([first.text, *added]), " ".join([first.query, *added]))


def split_further(subquery: SubQuery, before: Sequence[SubQuery]) -> list[SubQuery]:
    """A sub-query cut finer than is safe in general, and freed from those before it but for the names in them.

    "Dana's pay and the mileage rate" is two things, though "the gap between pay and prices" is one.
    """
    pieces = _LOOSE_JOINT.split(subquery.text)
    if not 1 < len(pieces) <= _MOST_SUBQUERIES or any(len(content_words(piece)) < 2 for piece in pieces):
        pieces = [subquery.text] if before and subquery.query != subquery.text else []
    names = _NAME.findall(before[-1].text) if before else []
    loose = []
    for piece in pieces:
        loose.append(SubQuery(piece, " ".join([*names, piece]) if _PRONOUN.search(piece) else piece))
        names = _NAME.findall(piece)
    return loose


def as_bare_question(subquery: SubQuery) -> SubQuery:
    """Without its preamble or context. "Send me the deadline" is "What is the deadline?"."""
    start, end = (sentences(subquery.text) or [(0, 0)])[-1]
    text = _WRAPPING.sub("", subquery.text[start:end]).rstrip(".?!")
    question = f"{text}?" if _ASKS.search(text) else f"What is {text}?"
    return SubQuery(question, question) if content_words(text) else subquery


def _asking_part(text: str) -> str:
    """Of a long request, its last question, or else its first sentence."""
    if len(text.split()) <= _LONGEST_CLASSIFIED:
        return text
    found = [text[start:end] for start, end in sentences(text)]
    questions = [sentence for sentence in found if sentence.endswith(QUESTION_MARKS)]
    if questions:
        return questions[-1]
    return found[0]


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    """Each clause, and whether it asks for something."""
    for start, end in sentences(text):
        sentence, begun = text[start:end], 0
        for joint in _JOINT.finditer(sentence):
            left, right = sentence[begun : joint.start()], sentence[joint.end() :]
            bare = joint[0].strip() == ","
            relative = bare and re.match(r"(?:\w+ )?wh(?:ich|o|ose|om)\b", right)
            preamble = not _ASKS.search(left) and (bare or _OPENS_COMMAND.match(right))
            # The first test keeps "When and where is it?" whole.
            if content_words(_OPENING.sub("", left)) and content_words(right) and not relative and not preamble:
                if sentence.endswith("?"):
                    left += "?"
                yield left, True
                begun = joint.end()
        yield sentence[begun:], bool(begun or _ASKS.search(sentence))


def _leans_back(text: str) -> bool:
    return bool(_PRONOUN.search(text) or _ELLIPSIS.match(text.strip()))
