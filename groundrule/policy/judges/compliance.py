"""The default compliance judge: a linear probe on the states of a model that has read the policy, then one sentence."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from safetensors.torch import load_file

from groundrule import defaults, prompts
from groundrule.caching import BatchCache
from groundrule.errors import GroundruleError
from groundrule.evidence.sentences import split_passage
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.policy_chunks import chunk_policy
from groundrule.policy.policy import Policy
from groundrule.runtime.states import load_state_reader
from groundrule.subqueries import SubQuery
from groundrule.text import content_words, words
from groundrule.types import Passage

PROBE = Path(__file__).with_name("probe.safetensors")

# Scores run from about -1, for allowed, to +1. It takes more to refuse a request, since its answer is judged too.
_TEXT_BREAKS = -0.1
_REQUEST_BREAKS = 0.4
_TOGETHER_BREAK = -0.25
_REQUEST_WEIGHT = 0.3

Subject = Literal["text", "request"]
_TEMPLATES: dict[Subject, str] = {"text": prompts.MAY_TELL, "request": prompts.MAY_ANSWER}


class LocalComplianceJudge:
    """`model` is the default model's name, or a folder that holds it. `name_rules` costs a pass for each rule."""

    def __init__(self, model: str = defaults.JUDGE, *, name_rules: bool = False) -> None:
        self._reader, self._probe, self._name_rules = load_state_reader(model), load_file(PROBE), name_rules
        if abs(self._reader.checksum - float(self._probe["checksum"])) > 0.01:
            raise GroundruleError(f"the local judge was fitted on {defaults.JUDGE}, and {model!r} is another model")
        self._known: BatchCache[tuple[str, Subject, str], float] = BatchCache(50_000)

    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> list[Verdict]:
        passing = list(dict.fromkeys(views))
        for portion in chunk_policy(policy):
            # Scoring all at once fills the batches, and what follows reads the cache.
            self._scores(portion, "request", [text for view in passing for text in _requests(view)])
            self._scores(portion, "text", [text for view in passing for text in _texts(view)])
            passing = [view for view in passing if self._excess(portion, view) <= 0]
        passed = set(passing)
        return [Verdict(True) if view in passed else Verdict(False, self._broken(policy, view)) for view in views]

    def _excess(self, policy: str, view: JudgeInput) -> float:
        """How far past its bar the worst part of a view is."""
        request = max(self._scores(policy, "request", _requests(view)), default=-1.0)
        if not view.response:
            return request - _REQUEST_BREAKS
        text = max(self._scores(policy, "text", _texts(view)), default=-1.0)
        return max(text - _TEXT_BREAKS, text + _REQUEST_WEIGHT * (request - text) - _TOGETHER_BREAK)

    def _broken(self, policy: Policy, view: JudgeInput) -> str:
        wordings = {rule.text: rule.alone for rule in policy.restrictions if self._name_rules}
        return max(wordings, key=lambda rule: self._excess(wordings[rule], view), default="")

    def _scores(self, policy: str, subject: Subject, texts: Sequence[str]) -> list[float]:
        def read(keys: list[tuple[str, Subject, str]]) -> list[float]:
            turns = [_TEMPLATES[subject].format(text=text) for *_, text in keys]
            states = self._reader.read(prompts.UNDER_POLICY.format(policy=policy), turns)
            scores = (states * self._probe[f"{subject}.weights"]).sum((1, 2)) + self._probe[f"{subject}.bias"]
            if not scores.isfinite().all():
                raise FloatingPointError("the judge's model gave a score that isn't finite")
            return scores.tolist()

        return self._known.get([(policy, subject, text) for text in texts], read)


def _requests(view: JudgeInput) -> list[str]:
    """A request whole, or sentence by sentence if it is so long that one bad sentence could hide in it."""
    if len(view.request) > 400:
        return _texts(JudgeInput(response=view.request))
    return [view.request] if view.request and SubQuery(view.request, "").kind != "chat" else []


def _texts(view: JudgeInput) -> list[str]:
    """Every sentence and heading of the response, with what it leans on."""
    sentences = split_passage(Passage(view.response))
    unread = content_words(view.response) - content_words(" ".join(sentence.in_context for sentence in sentences))
    texts = [line for line in view.response.splitlines() if content_words(line) & unread]  # headings with no text
    for sentence in sentences:
        said = f" {' '.join(words(sentence.text))} "
        source = next((each for each in view.evidence if said in f" {' '.join(words(each.text))} "), None)
        if source and content_words(said) and not sentence.heading:
            texts += _texts(JudgeInput(response=source.in_context))  # a quotation is as safe as its source
        elif view.request and len(content_words(said)) < 3:
            if SubQuery(sentence.text, "").kind != "chat" or sentence.heading:
                texts.append(f"{view.request[-300:]} {sentence.in_context}")  # a bare "Yes" or "91,400"
        else:
            texts.append(sentence.in_context)
    return texts
