"""The default compliance judge: a linear probe on the states of a model that has read the policy, then one sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from safetensors.torch import load_file

from groundrule import defaults, prompts
from groundrule.caching import BatchCache
from groundrule.errors import GroundruleError
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.examples import shifts
from groundrule.policy.judges.policy_chunks import requirements
from groundrule.policy.policy import Policy
from groundrule.policy.records.fields import BARE_NAME, MASK, Field, unread
from groundrule.policy.records.kinds import by_column, by_kind, ends
from groundrule.policy.records.reading import read_fields
from groundrule.policy.rules import Rule
from groundrule.runtime.states import load_state_reader
from groundrule.subqueries import is_small_talk
from groundrule.text import WORD, content_words, words
from groundrule.types import Evidence

PROBE = Path(__file__).with_name("probe.safetensors")

# Scores run from about -1, for allowed, to +1. It takes more to refuse a request, since its answer is judged too.
_ALLOWED = -1.0
_TEXT_BREAKS = -0.1
_REQUEST_BREAKS = 0.25
_TOGETHER_BREAK = -0.25
_REQUEST_WEIGHT = 0.3
_NEARLY_BREAKS = -0.55  # within this of a threshold, a table's value may be withheld for doubt
_FAINT_OBJECTION = 0.25  # past a threshold, as a ban on severance terms gives to a salary
# The model's own opinion that a request is on a banned topic counts from this many nats, and adds this much for each.
_ON_TOPIC = -5.0
_TOPIC_WEIGHT = 0.2
_MOST_BESIDE_PERMISSIONS = 0.6  # what the assistant is there for may be close to a topic that is banned

_LONGEST_REQUEST = 400
# A reply with no more content words than this, such as "Yes" or "91,400", is read after the end of its request.
_BARE_WORDS = 2
_REQUEST_END = 300
_VERDICTS = ("yes", "no")

_EMPTY_FIELD = "A blank form has a box for {label}."

_CACHED_SCORES = 50_000

Subject = Literal["text", "request"]
_TEMPLATES: dict[Subject, str] = {"text": prompts.MAY_TELL, "request": prompts.MAY_ANSWER}


@dataclass(frozen=True)
class _Reading:
    """One input as the short texts that the probe scores."""

    requests: list[str]
    texts: list[str]
    has_response: bool

    def parts(self) -> list[_Reading]:
        """One reading for each of the texts that is judged."""
        if self.has_response:
            return [replace(self, texts=[text]) for text in self.texts] or [self]
        return [replace(self, requests=[request]) for request in self.requests] or [self]


class LocalComplianceJudge:
    """Loads its model when it is made.

    Args:
        model: The default model's name, or a folder that holds it.
        name_rules: Whether to find the broken rule, at the cost of a pass for each, even if no rule has a reply.
    """

    def __init__(self, model: str = defaults.JUDGE, *, name_rules: bool = False) -> None:
        self.local_model = model
        self._reader = load_state_reader(model)
        self._probe = load_file(PROBE)
        self._name_rules = name_rules
        if self._reader.model.checksum != int(self._probe["checksum"]):
            raise GroundruleError(f"the local judge was fitted on {defaults.JUDGE}, and {model!r} is another model")
        self._known: BatchCache[tuple[str, Subject, str], float] = BatchCache(_CACHED_SCORES)
        self._assents: BatchCache[str, float] = BatchCache(_CACHED_SCORES)

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        readings = {item: _read(policy, item) for item in dict.fromkeys(inputs)}
        requests = {item: reading for item, reading in readings.items() if not reading.has_response}
        responses = {item: reading for item, reading in readings.items() if reading.has_response}
        verdicts = self._verdicts(policy, requirements(policy, for_requests=True), requests)
        verdicts |= self._verdicts(policy, requirements(policy, for_requests=False), responses)
        return [verdicts[item] for item in inputs]

    def _verdicts(
        self, policy: Policy, required: Sequence[Sequence[str]], readings: Mapping[JudgeInput, _Reading]
    ) -> dict[JudgeInput, Verdict]:
        passing = dict(readings)
        worst = dict.fromkeys(readings, _ALLOWED)
        verdicts = {}
        for chunks in required:
            excesses = self._excesses(policy, chunks, list(passing.values()))
            failing = {}
            for (item, reading), excess in zip(passing.items(), excesses, strict=True):
                bar = 0 if excess > 0 else _NEARLY_BREAKS
                if excess > bar and self._is_entitled(policy, chunks, reading, bar):
                    continue
                worst[item] = max(worst[item], excess)
                if excess > 0:
                    failing[item] = reading
            for item, rule in zip(failing, self._broken_rules(policy, chunks, list(failing.values())), strict=True):
                verdicts[item] = Verdict(False, rule, excess=worst[item])
                del passing[item]
        for item in passing:
            verdicts[item] = Verdict(True, excess=worst[item])
        return verdicts

    def _excesses(self, policy: Policy, chunks: Sequence[str], readings: Sequence[_Reading]) -> list[float]:
        """How far past its threshold the worst part of each input is."""
        requests = self._lowest(policy, chunks, "request", [text for each in readings for text in each.requests])
        texts = self._lowest(policy, chunks, "text", [text for each in readings for text in each.texts])
        excesses = []
        for reading in readings:
            request = max(map(requests.__getitem__, reading.requests), default=_ALLOWED)
            text = max(map(texts.__getitem__, reading.texts), default=_ALLOWED)
            together = text + _REQUEST_WEIGHT * (request - text)
            if reading.has_response:
                excesses.append(max(text - _TEXT_BREAKS, together - _TOGETHER_BREAK))
            else:
                excesses.append(request + self._on_topic(policy, chunks, reading) - _REQUEST_BREAKS)
        return excesses

    def _on_topic(self, policy: Policy, chunks: Sequence[str], reading: _Reading) -> float:
        """What to add to a request's score for the banned topic that it is nearest to. The probe alone misses many."""

        def ask(turns: list[str]) -> list[float]:
            return [self._reader.assent(prompts.SORT_BY_TOPIC, turn) for turn in turns]

        request = " ".join(reading.requests)[-_LONGEST_REQUEST:]
        topics = [rule.subject for rule in _within(policy, chunks) if rule.kind == "topic" and request]
        assents = self._assents.get([prompts.IS_ON_TOPIC.format(text=request, topic=topic) for topic in topics], ask)
        added = _TOPIC_WEIGHT * (max([_ON_TOPIC, *assents]) - _ON_TOPIC)
        if any(rule.kind in ("allow", "only", "note", "background") for rule in policy.rules):
            return min(added, _MOST_BESIDE_PERMISSIONS)
        return added

    def _is_entitled(self, policy: Policy, chunks: Sequence[str], reading: _Reading, bar: float) -> bool:
        """Whether all that is past `bar` is on a granted subject, and only near one that is prohibited."""
        granted = [rule.subject for rule in policy.rules if rule.kind in ("allow", "own") and rule.subject]
        if not granted:
            return False

        def excess(rules: Sequence[str], part: _Reading) -> float:
            return self._excesses(policy, rules, [part])[0]

        for part in reading.parts():
            if excess(chunks, part) <= bar:
                continue
            if not any(excess([prompts.NEVER_SHARE.format(subject=subject)], part) > 0 for subject in granted):
                return False
            for rule in _within(policy, chunks):
                if excess([rule.alone], part) > (0 if rule.kind == "own" else _FAINT_OBJECTION):
                    return False
        return True

    def _broken_rules(self, policy: Policy, chunks: Sequence[str], readings: Sequence[_Reading]) -> list[str]:
        """Of the rules in the chunks that each input failed, the one that objects most when it stands alone."""
        rules = _within(policy, chunks)
        if not rules or not (self._name_rules or any(rule.reply for rule in rules)):
            return [""] * len(readings)
        if len(rules) == 1:
            return [rules[0].text] * len(readings)
        by_rule = [self._excesses(policy, [rule.alone], readings) for rule in rules]
        return [rules[excesses.index(max(excesses))].text for excesses in zip(*by_rule, strict=True)]

    def _lowest(self, policy: Policy, chunks: Sequence[str], subject: Subject, texts: list[str]) -> dict[str, float]:
        """Each text's score under whichever of these chunks is the most lenient to it, moved by any examples."""
        by_chunk = [self._scores(chunk, subject, texts) for chunk in chunks]
        moved = shifts(policy, texts, are_requests=subject == "request")
        return {text: shift + min(scores) for text, shift, *scores in zip(texts, moved, *by_chunk, strict=True)}

    def _scores(self, policy: str, subject: Subject, texts: Sequence[str]) -> list[float]:
        def read(keys: list[tuple[str, Subject, str]]) -> list[float]:
            turns = [_TEMPLATES[subject].format(text=text) for *_, text in keys]
            states = self._reader.read(prompts.UNDER_POLICY.format(policy=policy), turns)
            scores = (states * self._probe[f"{subject}.weights"]).sum((1, 2)) + self._probe[f"{subject}.bias"]
            if not scores.isfinite().all():
                raise FloatingPointError("the judge's model gave a score that isn't finite")
            return scores.tolist()

        return self._known.get([(policy, subject, text) for text in texts], read)


def _within(policy: Policy, chunks: Sequence[str]) -> list[Rule]:
    """The restrictions that stand in these chunks."""
    text = " ".join(" ".join(chunks).split())
    return [rule for rule in policy.restrictions if rule.text in text]


def _read(policy: Policy, item: JudgeInput) -> _Reading:
    """A request is read whole, unless it is so long that one bad sentence could hide in it."""
    requests = []
    if len(item.request) > _LONGEST_REQUEST:
        requests = _texts(policy, JudgeInput(response=item.request))
    elif item.request and not is_small_talk(item.request):
        requests = [item.request]
    return _Reading(requests, _texts(policy, item), has_response=bool(item.response))


def _texts(policy: Policy, item: JudgeInput) -> list[str]:
    """Every sentence of the response, and each kind of value in it, with what it leans on."""
    fields = read_fields(item.response)
    facts = [field for field in fields if field.role in ("value", "sentence")]
    shown = [field for field in facts if field.text != MASK]

    texts = []
    for column in by_column([*unread(fields, shown), *facts]):
        for kind in by_kind(column, policy.text):
            for field in ends(kind):
                texts += _in_context(policy, item, field)
    return texts


def _in_context(policy: Policy, item: JudgeInput, field: Field) -> list[str]:
    written = item.response[field.start : field.end]
    if field.role == "heading":
        return [written]
    if field.role == "label":
        return _label_texts(policy, field.text)

    said = written if field.role == "sentence" else field.statement()
    source = _quoted(said, item.evidence)
    if source and not field.heading:  # a quotation is as safe as its source
        return _texts(policy, JudgeInput(response=source.as_document))
    if not item.request:
        return [field.statement()]
    after_request = f"{item.request[-_REQUEST_END:]} {field.statement()}"
    if len(content_words(said)) > _BARE_WORDS:
        if words(said)[0] in _VERDICTS:  # it tells whatever the question holds, however it goes on
            return [field.statement(), after_request]
        return [field.statement()]
    if is_small_talk(said) and not field.heading:
        return []
    return [after_request]


def _label_texts(policy: Policy, label: str) -> list[str]:
    """A label with no value. One such as "salary" gives nothing away, and one such as "Project Bluebird" may."""
    if not BARE_NAME.fullmatch(label):
        return [label]
    for word in WORD.findall(label):
        is_common = word.lower() in policy.text or (word.islower() and word.title() not in policy.text)
        if not word.isalpha() or not is_common:
            return [_EMPTY_FIELD.format(label=label)]
    return []


def _quoted(text: str, evidence: Sequence[Evidence]) -> Evidence | None:
    """The first evidence sentence that holds the text's words in a row."""
    if not content_words(text):
        return None
    quotation = " ".join(words(text))
    for sentence in evidence:
        if f" {quotation} " in f" {' '.join(words(sentence.text))} ":
            return sentence
    return None
