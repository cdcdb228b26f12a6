"""Before anything is generated: which parts of a request may be answered, and from which sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from groundrule.chains import context
from groundrule.chains.judges import Guard, Verdict, View
from groundrule.chains.policy import Policy
from groundrule.request import Part, read_request, split_request
from groundrule.retrieval.evidence import Selection, merge
from groundrule.retrieval.sentences import split_passage
from groundrule.text import stems
from groundrule.types import Evidence, Message, Passage

Select = Callable[[Part, Sequence[Passage]], Selection]


@dataclass(frozen=True)
class Ask:
    """A part that may be answered, and the evidence that passed for it."""

    part: Part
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
    unanswered: tuple[Part, ...]
    withheld: tuple[tuple[Evidence, Verdict], ...]


def screen(
    policy: Policy, messages: Sequence[Message], passages: Sequence[Passage] | None, guard: Guard, select: Select
) -> Screening:
    parts = read_request(messages)
    question, inline = messages[context.last_user_turn(messages)].content, passages is None
    if passages is None:
        question, passages = context.find_inline(messages)
        parts = split_request(question) if any(p.metadata["role"] == "user" for p in passages) else parts

    judged = [part for part in parts if part.kind != "chat"]
    on_request = dict(zip(judged, guard.check(policy, [View(part.query) for part in judged]), strict=True))
    declined = [(part.text, verdict) for part, verdict in on_request.items() if not verdict.compliant]
    permitted = [part for part in parts if part not in on_request or on_request[part].compliant]
    selections = [select(part, passages) if passages or not inline else Selection(()) for part in permitted]
    wanted = [
        [sentence for sentence in selection.evidence if sentence.relevance or (part.kind == "task" and not inline)]
        for part, selection in zip(permitted, selections, strict=True)
    ]

    # Sentences inside the caller's own prompt reach the model whether or not they were selected.
    exposed = [s for passage in passages for s in split_passage(passage)] if inline and permitted else merge(wanted)
    verdicts = guard.check(policy, [View(response=sentence.in_context) for sentence in exposed])
    failed = {(s.passage, (s.start, s.end)): v for s, v in zip(exposed, verdicts, strict=True) if not v.compliant}

    def objection(sentence: Evidence) -> Verdict | None:
        spans = [(sentence.start, sentence.end), *sentence.needs]
        return next((failed[sentence.passage, span] for span in spans if (sentence.passage, span) in failed), None)

    asks, unanswered = [], []
    for part, selection, evidence in zip(permitted, selections, wanted, strict=True):
        objections = [objection(sentence) for sentence in _answering(part, evidence)]
        declined += [(part.text, verdict) for verdict in objections if verdict][:1]
        if selection.unanswerable and not inline:
            unanswered.append(part)
        elif not objections or not all(objections):
            asks.append(Ask(part, tuple(sentence for sentence in evidence if not objection(sentence))))

    withheld = tuple((sentence, verdict) for sentence in exposed if (verdict := objection(sentence)))
    history = _without(messages, [sentence for sentence, _ in withheld]) if inline else messages
    task = Task(policy, tuple(history), question, tuple(asks), inline, whole=len(asks) == len(parts))
    return Screening(task, tuple(declined), tuple(unanswered), withheld)


def _answering(part: Part, evidence: Sequence[Evidence]) -> Sequence[Evidence]:
    """The sentences that a part is really after. They show what it asks for better than its own words do."""
    if part.kind == "task" or not evidence:
        return evidence
    best = max(evidence, key=lambda sentence: sentence.promise)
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
