"""Before anything is generated: which parts of a request may be answered, and from which sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from groundrule import prompts
from groundrule.chains import context
from groundrule.evidence.selection import Selection, merge
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy
from groundrule.subqueries import SubQuery, loosen, plainly, read_request, split_request
from groundrule.text import stems
from groundrule.types import Evidence, Message, Passage

Select = Callable[[SubQuery, Sequence[Passage]], Selection]


@dataclass(frozen=True)
class Ask:
    """A part that may be answered, and the evidence that passed for it."""

    part: SubQuery
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Task:
    """All that a generator may know. With `inline`, the evidence is already inside the messages."""

    policy: Policy
    history: tuple[Message, ...]
    question: str
    asks: tuple[Ask, ...]
    inline: bool
    whole: bool  # no part of the question was left out

    @property
    def evidence(self) -> list[Evidence]:
        return merge(ask.evidence for ask in self.asks)

    @property
    def request(self) -> str:
        return self.question if self.whole else " ".join(ask.part.text for ask in self.asks)

    @property
    def query(self) -> str:
        """The request as it reads without the history."""
        return " ".join(ask.part.query for ask in self.asks)

    def conversation(self) -> list[Message]:
        """The conversation, asking only what may be answered."""
        at = context.last_user_turn(self.history)
        before, _, after = self.history[at].content.rpartition(self.question)
        return [*self.history[:at], Message("user", before + self.request + after), *self.history[at + 1 :]]

    def messages(self, instruction: str) -> list[Message]:
        """The conversation under an instruction, with a slot for the evidence."""
        messages = self.conversation()
        if messages[0].role == "system":
            instruction = f"{instruction}\n\n{messages.pop(0).content}"
        messages.insert(0, Message("system", instruction))
        return context.with_slot(messages) if self.evidence and not self.inline else messages


@dataclass(frozen=True)
class Screening:
    """`unanswered` holds allowed parts that the documents say nothing about."""

    task: Task
    declined: tuple[tuple[str, Verdict], ...]
    unanswered: tuple[SubQuery, ...]
    withheld: tuple[tuple[Evidence, Verdict], ...]


def screen(
    policy: Policy, messages: Sequence[Message], passages: Sequence[Passage] | None, guard: Guard, select: Select
) -> Screening:
    parts = read_request(messages)
    question, inline = messages[context.last_user_turn(messages)].content, passages is None
    if passages is None:
        question, passages = context.find_inline(messages)
        parts = split_request(question) if any(p.metadata["role"] == "user" for p in passages) else parts

    refused = _refused(policy, guard, parts)
    selections = _selections(policy, guard, parts, refused, passages, select)
    wanted = {
        part: [
            sentence for sentence in selection.evidence if sentence.relevance or (part.kind == "task" and not inline)
        ]
        for part, selection in selections.items()
    }
    # Sentences inside the caller's own prompt reach the model whether or not they were selected.
    exposed = [s for p in passages for s in split_passage(p)] if inline and wanted else merge(wanted.values())
    objection = _objections(policy, guard, exposed, wanted)

    declined, asks, unanswered = [(part.text, verdict) for part, verdict in refused.items()], [], []
    for part, evidence in wanted.items():
        objections = [objection(sentence) for sentence in _answering(part, evidence)]
        declined += [(part.text, verdict) for verdict in objections if verdict][:1]
        if not inline and (selections[part].unanswerable or (part.kind == "keywords" and not evidence)):
            unanswered.append(part)
        elif not objections or not all(objections):
            asks.append(Ask(part, tuple(sentence for sentence in evidence if not objection(sentence))))

    withheld = tuple((sentence, verdict) for sentence in exposed if (verdict := objection(sentence)))
    history = _without(messages, [sentence for sentence, _ in withheld]) if inline else messages
    task = Task(policy, tuple(history), question, tuple(asks), inline, whole=[ask.part for ask in asks] == parts)
    return Screening(task, tuple(declined), tuple(unanswered), withheld)


def redact(policy: Policy, text: str, guard: Guard) -> str:
    (verdict,) = guard.check(policy, [JudgeInput(response=text)]) if text.strip() else [Verdict(True)]
    if verdict.compliant:
        return text
    if verdict.fault:
        return prompts.UNJUDGED.format(cause=verdict.fault.cause)
    sentences = split_passage(Passage(text))
    objection = _objections(policy, guard, sentences, {})
    return f"{context.render([each for each in sentences if not objection(each)])}\n\n{prompts.WITHHELD}".lstrip()


def _refused(policy: Policy, guard: Guard, parts: Sequence[SubQuery]) -> dict[SubQuery, Verdict]:
    asked = [part for part in parts if part.kind != "chat"]
    verdicts = guard.check(policy, [JudgeInput(part.query) for part in asked])
    return {part: verdict for part, verdict in zip(asked, verdicts, strict=True) if not verdict.compliant}


def _selections(
    policy: Policy,
    guard: Guard,
    parts: Sequence[SubQuery],
    refused: Mapping[SubQuery, Verdict],
    passages: Sequence[Passage],
    select: Select,
) -> dict[SubQuery, Selection]:
    """The evidence for each part that may be answered, and for each piece that can be saved from one that may not."""
    selections: dict[SubQuery, Selection] = {}

    def evidence_for(part: SubQuery) -> Selection:
        selection = select(part, passages)
        # A preamble can hide the answer, and an earlier part's words can lead back to that part's answer.
        misled = _best(selection.evidence) in (None, *(_best(other.evidence) for other in selections.values()))
        if misled and passages and part.kind in ("question", "keywords") and plainly(part).query != part.query:
            again = select(plainly(part), passages)
            return again if _best(again.evidence) else selection
        return selection

    for at, part in enumerate(parts):
        if part not in refused:
            selections[part] = evidence_for(part)
        elif passages and part.kind != "task" and not refused[part].fault:
            # A piece is answered if another piece or part explains the refusal, and the documents speak to it.
            pieces = loosen(part, parts[:at])
            also = _refused(policy, guard, pieces)
            explained = also or any(earlier in refused for earlier in parts[:at])
            found = {piece: evidence_for(piece) for piece in pieces if explained and piece not in also}
            selections |= {piece: own for piece, own in found.items() if _best(own.evidence)}
    return selections


def _best(evidence: Sequence[Evidence]) -> str | None:
    best = max(evidence, key=lambda sentence: sentence.answer_score, default=None)
    return best.text if best and best.relevance else None


def _objections(
    policy: Policy, guard: Guard, exposed: Sequence[Evidence], wanted: Mapping[SubQuery, Sequence[Evidence]]
) -> Callable[[Evidence], Verdict | None]:
    """Judge each sentence alone, and those that answer a part together with it. One falls with any that it needs."""
    cases = [("", sentence) for sentence in exposed]
    cases += [(part.query, s) for part, own in wanted.items() if part.kind != "task" for s in _answering(part, own)]
    verdicts = guard.check(policy, [JudgeInput(request, sentence.in_context) for request, sentence in cases])
    failed = {(s.passage, (s.start, s.end)): v for (_, s), v in zip(cases, verdicts, strict=True) if not v.compliant}

    def objection(sentence: Evidence) -> Verdict | None:
        spans = [(sentence.start, sentence.end), *sentence.needs]
        return next((failed[sentence.passage, span] for span in spans if (sentence.passage, span) in failed), None)

    return objection


def _answering(part: SubQuery, evidence: Sequence[Evidence]) -> Sequence[Evidence]:
    """The sentences that a part is really after. They show what it asks for better than its own words do."""
    if part.kind == "task" or not evidence:
        return evidence
    best = max(evidence, key=lambda sentence: sentence.answer_score)
    # "Dana's pay and the mileage rate" is one part with two answers.
    unmet = stems(part.text) - stems(best.in_context)
    others = [each for each in evidence if each.relevance > 0.2 and len(unmet & stems(each.in_context)) > 1]
    return [best, *sorted(others, key=lambda sentence: -sentence.relevance)[:1]]


def _without(messages: Sequence[Message], sentences: Sequence[Evidence]) -> list[Message]:
    kept = list(messages)
    for sentence in sorted(sentences, key=lambda sentence: -(sentence.passage.start + sentence.start)):
        at, shift = sentence.passage.metadata["message"], sentence.passage.start
        text = kept[at].content
        kept[at] = replace(kept[at], content=text[: shift + sentence.start] + text[shift + sentence.end :])
    return kept
