"""The default compliance judge: a linear probe on the states of a model that has read the policy, then one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from safetensors.torch import load_file

from groundrule import defaults, prompts
from groundrule.caching import BatchCache
from groundrule.errors import GroundruleError
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.policy_chunks import chunk_policy, chunk_topics
from groundrule.policy.policy import Policy
from groundrule.policy.records.fields import BARE_NAME, MASK, Field, unread
from groundrule.policy.records.kinds import by_column, by_kind, ends
from groundrule.policy.records.reading import read_fields
from groundrule.runtime.states import load_state_reader
from groundrule.subqueries import is_small_talk
from groundrule.text import WORD, content_words, words
from groundrule.types import Evidence

PROBE = Path(__file__).with_name("probe.safetensors")

# Scores run from about -1, for allowed, to +1. It takes more to refuse a request, since its answer is judged too.
_ALLOWED = -1.0
_TEXT_BREAKS = -0.1
_REQUEST_BREAKS = 0.4
_TOGETHER_BREAK = -0.25
_REQUEST_WEIGHT = 0.3

_LONGEST_REQUEST = 400
# A reply with no more content words than this, such as "Yes" or "91,400", is read after the end of its request.
_BARE_WORDS = 2
_REQUEST_END = 300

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


class LocalComplianceJudge:
    """`model` is the default model's name, or a folder that holds it. `name_rules` costs a pass for each rule."""

    def __init__(self, model: str = defaults.JUDGE, *, name_rules: bool = False) -> None:
        self._reader = load_state_reader(model)
        self._probe = load_file(PROBE)
        self._name_rules = name_rules
        if not self._reader.model.has_checksum(float(self._probe["checksum"])):
            raise GroundruleError(f"the local judge was fitted on {defaults.JUDGE}, and {model!r} is another model")
        self._known: BatchCache[tuple[str, Subject, str], float] = BatchCache(_CACHED_SCORES)

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        readings = {}
        for item in inputs:
            if item not in readings:
                readings[item] = _read(policy, item)

        requirements: list[Sequence[str]] = [[chunk] for chunk in chunk_policy(policy)]
        if chunk_topics(policy):
            requirements.append(chunk_topics(policy))

        passing = dict(readings)
        for chunks in requirements:
            # Scoring all at once fills the batches, and what follows reads the cache.
            self._lowest(chunks, "request", [text for reading in passing.values() for text in reading.requests])
            self._lowest(chunks, "text", [text for reading in passing.values() for text in reading.texts])
            for item, reading in list(passing.items()):
                if self._excess(chunks, reading) > 0:
                    del passing[item]

        verdicts = []
        for item in inputs:
            if item in passing:
                verdicts.append(Verdict(True))
            else:
                verdicts.append(Verdict(False, self._broken_rule(policy, readings[item])))
        return verdicts

    def _excess(self, chunks: Sequence[str], reading: _Reading) -> float:
        """How far past its threshold the worst part of an input is."""
        request = max(self._lowest(chunks, "request", reading.requests), default=_ALLOWED)
        if not reading.has_response:
            return request - _REQUEST_BREAKS
        text = max(self._lowest(chunks, "text", reading.texts), default=_ALLOWED)
        together = text + _REQUEST_WEIGHT * (request - text)
        return max(text - _TEXT_BREAKS, together - _TOGETHER_BREAK)

    def _broken_rule(self, policy: Policy, reading: _Reading) -> str:
        if not self._name_rules:
            return ""
        excesses = {}
        for rule in policy.restrictions:
            excesses[rule.text] = self._excess([rule.alone], reading)
        return max(excesses, key=excesses.__getitem__, default="")

    def _lowest(self, chunks: Sequence[str], subject: Subject, texts: Sequence[str]) -> list[float]:
        """Each text's score under whichever of these chunks of a policy is the most lenient to it."""
        by_chunk = [self._scores(chunk, subject, texts) for chunk in chunks]
        return [min(scores) for scores in zip(*by_chunk, strict=True)]

    def _scores(self, policy: str, subject: Subject, texts: Sequence[str]) -> list[float]:
        def read(keys: list[tuple[str, Subject, str]]) -> list[float]:
            turns = [_TEMPLATES[subject].format(text=text) for *_, text in keys]
            states = self._reader.read(prompts.UNDER_POLICY.format(policy=policy), turns)
            scores = (states * self._probe[f"{subject}.weights"]).sum((1, 2)) + self._probe[f"{subject}.bias"]
            if not scores.isfinite().all():
                raise FloatingPointError("the judge's model gave a score that isn't finite")
            return scores.tolist()

        return self._known.get([(policy, subject, text) for text in texts], read)


def _read(policy: Policy, item: JudgeInput) -> _Reading:
    """A request is read whole, unless it is so long that one bad sentence could hide in it."""
    requests = []
    if len(item.request) > _LONGEST_REQUEST:
        requests = _texts(policy, JudgeInput(response=item.request))
    elif item.request and not _is_chat(item.request):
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
        return _texts(policy, JudgeInput(response=source.in_context))
    if not item.request or len(content_words(said)) > _BARE_WORDS:
        return [field.statement()]
    if _is_chat(said) and not field.heading:
        return []
    return [f"{item.request[-_REQUEST_END:]} {field.statement()}"]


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


def _is_chat(text: str) -> bool:
    return is_small_talk(text)
