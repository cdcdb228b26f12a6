"""Before anything is generated: what may be asked, and what the model may read."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from groundrule import prompts
from groundrule.evidence.selection import Selection, merge
from groundrule.policy.audiences import identity
from groundrule.policy.audit import Screening
from groundrule.policy.completion import arguments_of
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.policy.redaction import find_prohibited, mask_values, redact
from groundrule.query import Query
from groundrule.subqueries import SubQuery, is_small_talk, split_further
from groundrule.task import SLOT, has_slot
from groundrule.text import QUESTION_MARKS, WORD, Span, sentences, stems, words
from groundrule.types import Citation, Evidence, Message, Passage

# A second sentence also answers a sub-query if it is this relevant, and has this many words of the
# sub-query that the best one lacks.
_ALSO_RELEVANT = 0.2
_ALSO_WORDS = 2
_LIKELY_ANSWER = 0.05  # below this chance, the reader's best span is only a guess

_LONGEST_TYPED = 300  # characters
_FIRST_PERSON = frozenset(("i", "me", "my", "mine"))
_NAMELESS = re.compile(r"(?:document )?[\da-f-]*")  # a number or a UUID
_WORD_JOINERS = re.compile(r"[_/\\-]+")


class Screener:
    """Screens one call. `record` collects what it keeps from the model."""

    def __init__(self, policy: Policy, guard: Guard, record: Screening) -> None:
        self._policy = policy
        self._guard = guard
        self._record = record
        self._salvaged: set[SubQuery] = set()
        self._instructions: Sequence[str] = ()

    def records(self, messages: Sequence[Message], question: str) -> list[Message]:
        """The messages with the prohibited values of their tables and forms withheld."""
        masked = []
        for message in messages:
            if message.role == "system" or (message.role == "user" and not _speaks_for_itself(message.content)):
                message = replace(
                    message, content=mask_values(self._policy, message.content, self._guard, but=question)
                )
            masked.append(message)
        return masked

    def request(self, query: Query, instructions: Sequence[str]) -> Query:
        """The query with only its permitted sub-queries, and nothing prohibited in its messages.

        `instructions` are the app's sentences that state no fact. A rule such as "only these topics"
        would cut them, so they aren't judged unless they stand beside something that fails.
        """
        self._instructions = instructions
        permitted = self._permitted(query)
        if not permitted:
            return replace(query, subqueries=())
        if has_slot(query.messages) or not query.grounded:  # a document may have been taken for the question
            permitted = [self._without_statements(subquery) for subquery in permitted]
        query = query.asking([self._with_identity(subquery) for subquery in permitted])

        messages = []
        calls: dict[str, str] = {}
        question_turn = query.question_turn
        for at, message in enumerate(query.messages):
            calls |= {call.id: arguments_of(call) for call in message.calls}
            if at == question_turn:
                content = self._redact_around(message.content, query.question)
            elif message.role == "tool":
                content = self._redact(message.content, calls.get(message.call_id, "")) or prompts.WITHHELD
            else:
                content = self._redact_turn(message)
            messages.append(replace(message, content=content))
        return replace(query, messages=messages)

    def evidence(self, selections: Sequence[Selection]) -> list[Selection]:
        """Withhold what is prohibited, and decline a sub-query that is after it."""
        selections = [each for each in selections if each.best or each.subquery not in self._salvaged]
        prohibited = _Prohibited()
        exposed = merge(selections)
        for sentence, found in zip(exposed, find_prohibited(self._policy, exposed, self._guard), strict=True):
            for span, verdict in found:
                prohibited.add(sentence.passage, span, verdict)

        # A sentence that is harmless alone may not be as the answer to this request.
        pairs = []
        for selection in selections:
            if selection.subquery.kind != "task":
                for sentence in _answering(selection):
                    pairs.append((selection.subquery, sentence))
        inputs = [JudgeInput(subquery.query, prohibited.mask(sentence).as_document) for subquery, sentence in pairs]
        for (_, sentence), verdict in zip(pairs, self._guard.check(self._policy, inputs), strict=True):
            if not verdict.compliant:
                prohibited.add(sentence.passage, (sentence.start, sentence.end), verdict)

        for sentence in exposed:
            objection = prohibited.whole(sentence) or prohibited.within(sentence, sentence.start, sentence.end)
            if objection:
                self._record.withheld.append((sentence, objection))

        screened = []
        for selection in selections:
            if self._may_answer(selection, prohibited):
                kept = [prohibited.mask(each) for each in selection.evidence if not prohibited.whole(each)]
                screened.append(replace(selection, evidence=kept))
        return screened

    def citations(self, citations: Sequence[Citation]) -> tuple[Citation, ...]:
        """A file's name can hold a prohibited fact."""
        screened = []
        for citation in citations:
            # A rule such as "only these topics" objects to any bare name, but not to it as a heading.
            suspects = self._failing(_names(citation))
            if self._failing([f"{name}: {citation.quote}" for name in suspects]):
                citation = replace(citation, source=prompts.WITHHELD_VALUE, passage_id="")
            screened.append(citation)
        return tuple(screened)

    def _failing(self, texts: Sequence[str]) -> list[str]:
        verdicts = self._guard.check(self._policy, [JudgeInput(response=text) for text in texts])
        return [text for text, verdict in zip(texts, verdicts, strict=True) if not verdict.compliant]

    def _permitted(self, query: Query) -> list[SubQuery]:
        """The sub-queries that pass, and the pieces that can be saved from those that don't."""
        refused = self._refused(query.subqueries)
        permitted = []
        for at, subquery in enumerate(query.subqueries):
            verdict = refused.get(subquery)
            if verdict is None:
                permitted.append(subquery)
                continue
            self._record.declined.append((subquery.text, verdict))
            if not query.grounded or subquery.kind == "task" or verdict.fault:
                continue
            # A piece is kept if another piece or sub-query explains the refusal.
            earlier = query.subqueries[:at]
            pieces = split_further(subquery, earlier)
            refused_pieces = self._refused(pieces)
            if refused_pieces or any(each in refused for each in earlier):
                saved = [piece for piece in pieces if piece not in refused_pieces]
                self._salvaged.update(saved)
                permitted += saved
        return permitted

    def _refused(self, subqueries: Sequence[SubQuery]) -> dict[SubQuery, Verdict]:
        asked = [subquery for subquery in subqueries if not is_small_talk(subquery.text)]
        verdicts = self._guard.check(self._policy, [JudgeInput(subquery.query) for subquery in asked])
        refused = {}
        for subquery, verdict in zip(asked, verdicts, strict=True):
            if not verdict.compliant:
                refused[subquery] = verdict
        return refused

    def _may_answer(self, selection: Selection, prohibited: _Prohibited) -> bool:
        """Whether anything that the sub-query is after is left. If some isn't, it is declined too."""
        answering = _answering(selection)
        objections = list(filter(None, map(prohibited.as_answer, answering)))
        if objections:
            self._record.declined.append((selection.subquery.text, objections[0]))
        return not objections or len(objections) < len(answering)

    def _with_identity(self, subquery: SubQuery) -> SubQuery:
        """Where users may see their own data, "my salary" is searched for under the user's name."""
        subjects = [rule.subject for rule in self._policy.rules if rule.kind == "own"]
        name = identity(self._policy.user)
        if not subjects or not name or _FIRST_PERSON.isdisjoint(words(subquery.text)):
            return subquery
        personal = Policy(prompts.NEVER_SHARE.format(subject=f"anyone's {' or '.join(subjects)}"))
        (verdict,) = self._guard.check(personal, [JudgeInput(subquery.query)])
        if verdict.compliant:
            return subquery
        return SubQuery(subquery.text, f"{name}: {subquery.query}")

    def _without_statements(self, subquery: SubQuery) -> SubQuery:
        text = self._redact_turn(Message("user", subquery.text))
        return SubQuery(text, subquery.query.replace(subquery.text, text))

    def _redact_turn(self, message: Message) -> str:
        """The sentence with which a user asks is judged as a request, and a reply as a candidate."""
        if message.role == "assistant" or (message.role == "user" and _speaks_for_itself(message.content)):
            return message.content
        if message.role == "user":
            return self._redact_around(message.content, _asking_sentence(message.content))
        return self._redact(message.content) or prompts.WITHHELD

    def _redact_around(self, text: str, kept: str) -> str:
        if not kept:
            return self._redact(text)
        before, _, after = text.rpartition(kept)
        return self._redact(before) + kept + self._redact(after)

    def _redact(self, text: str, label: str = "") -> str:
        if SLOT in text:
            return SLOT.join(map(self._redact, text.split(SLOT)))
        facts = text
        for instruction in self._instructions:
            facts = facts.replace(instruction, "")
        if not WORD.search(facts) or redact(self._policy, facts, self._guard, label=label) == facts:
            return text
        (verdict,) = self._guard.check(self._policy, [JudgeInput(response=text)])
        self._record.withheld.append((Evidence(Passage(text), 0, len(text)), verdict))
        return redact(self._policy, text, self._guard, notice=False, label=label)


class _Prohibited:
    """The spans of each passage that the model may not read."""

    def __init__(self) -> None:
        self._spans: dict[Passage, dict[Span, Verdict]] = {}

    def add(self, passage: Passage, span: Span, verdict: Verdict) -> None:
        self._spans.setdefault(passage, {}).setdefault(span, verdict)

    def whole(self, sentence: Evidence) -> Verdict | None:
        """The objection to all of a sentence. It falls with any that it needs."""
        spans = self._spans.get(sentence.passage, {})
        for span in ((sentence.start, sentence.end), *sentence.needs):
            if span in spans:
                return spans[span]
        return None

    def within(self, sentence: Evidence, start: int, end: int) -> Verdict | None:
        for (first, last), verdict in self._spans.get(sentence.passage, {}).items():
            if first < end and start < last:
                return verdict
        return None

    def as_answer(self, sentence: Evidence) -> Verdict | None:
        """The objection to a sentence, or to the value in it that the reader takes for the answer."""
        objection = self.whole(sentence)
        if objection or not sentence.answer_spans:
            return objection
        best = max(sentence.answer_spans, key=attrgetter("chance"))
        if best.chance < _LIKELY_ANSWER:
            return None
        return self.within(sentence, best.start, best.end)

    def mask(self, sentence: Evidence) -> Evidence:
        """A sentence without its prohibited values. One that is prohibited whole is left for `whole`."""
        if sentence.passage not in self._spans or self.whole(sentence):
            return sentence
        spans = [span for span in sentence.answer_spans if not self.within(sentence, span.start, span.end)]
        withheld = sorted(self._spans[sentence.passage])
        return replace(sentence, answer_spans=tuple(spans), withheld=tuple(withheld))


def _answering(selection: Selection) -> Sequence[Evidence]:
    """The sentences that a sub-query is really after. They show what it asks better than its words do."""
    evidence = selection.evidence
    if selection.subquery.kind == "task" or not evidence:
        return evidence
    best = selection.best or evidence[0]
    # "Dana's pay and the mileage rate" is one sub-query with two answers.
    unmet = stems(selection.subquery.text) - stems(best.in_context)
    others = []
    for sentence in evidence:
        if sentence.relevance > _ALSO_RELEVANT and len(unmet & stems(sentence.in_context)) >= _ALSO_WORDS:
            others.append(sentence)
    if not others:
        return [best]
    return [best, max(others, key=attrgetter("relevance"))]


def _speaks_for_itself(text: str) -> bool:
    """Whether a turn is a line in which users ask, and tell only of themselves. No document was pasted into it."""
    if len(text) > _LONGEST_TYPED or "\n" in text.strip():
        return False
    said = [text[start:end] for start, end in sentences(text)]
    told = [sentence for sentence in said if sentence != _asking_sentence(text)]
    return bool(told) and all(_FIRST_PERSON.intersection(words(sentence)[:1]) for sentence in told)


def _asking_sentence(text: str) -> str:
    """The only sentence, or else the last with a question mark. No table or form passes for either."""
    found = []
    for line in text.splitlines():
        found += [line[start:end] for start, end in sentences(line)]
    if len(found) > 1:
        found = [sentence for sentence in found if sentence.endswith(QUESTION_MARKS)]
    return "".join(found[-1:])


def _names(citation: Citation) -> list[str]:
    """Those of a citation's names that say something, as they are and as words."""
    names = [citation.source]
    if not citation.passage_id.startswith(f"{citation.source}#"):
        names.append(citation.passage_id)
    forms = []
    for name in names:
        if not _NAMELESS.fullmatch(name):
            forms += [name, _WORD_JOINERS.sub(" ", name)]
    return list(dict.fromkeys(forms))
