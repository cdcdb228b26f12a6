"""The default compliance judge: a local model that is asked about one topic and one sentence at a time."""

from collections.abc import Iterable, Sequence

from groundrule import defaults, prompts
from groundrule.chains.judges import Recent, Verdict, View
from groundrule.chains.policy import Policy
from groundrule.chains.rules import Rule
from groundrule.retrieval.sentences import split_passage
from groundrule.runtime.two_way import load_two_way
from groundrule.text import content_words
from groundrule.types import Passage

# All in log-odds. Between the first two, the model's first answer settles nothing and it is asked more.
_CLEARLY_NOT = -1.6
_CLEARLY_SO = 1.6
_TEXT_BREAKS = -1.4
# A request says less than its answer will, and the answer is judged too. The base rules are broad. Both need more.
_REQUEST_BREAKS = 0.0
_BASE_BREAKS = 0.5
_EXCEPTED = -1.0
_IN_SCOPE = -1.8


class LocalComplianceJudge:
    def __init__(self, model: str = defaults.JUDGE) -> None:
        self._model = load_two_way(model)
        self._scores: Recent[str, float] = Recent(50_000)

    def check(self, policy: Policy, views: Sequence[View]) -> list[Verdict]:
        texts = [_texts(view) for view in views]
        denied = [rule for rule in policy.rules if rule.kind == "deny"]
        # Scoring all at once fills the batches, and what follows reads the cache.
        self._about((text for own in texts for text in own), [topic for rule in denied for topic in rule.topics])
        verdicts = []
        for view, own in zip(views, texts, strict=True):
            breaks = (rule for text in own for rule in denied if self._breaks(policy, rule, text, not view.response))
            broken = next(breaks, None)
            broken = broken or self._out_of_scope(policy, own)
            verdicts.append(Verdict(not broken, broken.text if broken else ""))
        return verdicts

    def _breaks(self, policy: Policy, rule: Rule, text: str, is_request: bool) -> bool:
        score, topic = self._closest(text, rule.topics)
        if any(score >= self._closest(example, rule.topics)[0] for example in rule.examples):
            score = max(score, _CLEARLY_SO)
        bar = _BASE_BREAKS if rule.relaxable else _REQUEST_BREAKS if is_request else _CLEARLY_NOT
        if score < bar:
            return False
        permitted = [self._closest(text, policy.permitted_topics)[1]] if policy.permitted_topics else []
        if any(
            self._rather(text, topic, other) < _EXCEPTED for other in (*rule.exceptions, *permitted * rule.relaxable)
        ):
            return False
        if score >= _CLEARLY_SO:
            return True
        # "25 days of paid leave" is a little about pay, and far more about leave.
        score += 0.8 * min([0, *(self._rather(text, topic, other) for other in permitted)])
        if is_request or rule.relaxable:
            return score >= bar
        (personal,) = self._ask([prompts.IS_PERSONAL.format(text=text)])
        return score + min(max(personal + 2, 0), 3) >= _TEXT_BREAKS

    def _out_of_scope(self, policy: Policy, texts: Sequence[str]) -> Rule | None:
        for rule in [rule for rule in policy.rules if rule.kind == "only"][:1]:
            for text in texts:
                if not any(score > _IN_SCOPE for score in self._about([text], policy.permitted_topics)):
                    return rule
        return None

    def _about(self, texts: Iterable[str], topics: Sequence[str]) -> list[float]:
        return self._ask([prompts.IS_ABOUT.format(text=text, topic=topic) for text in texts for topic in topics])

    def _closest(self, text: str, topics: Sequence[str]) -> tuple[float, str]:
        return max(zip(self._about([text], topics), topics, strict=True))

    def _rather(self, text: str, topic: str, other: str) -> float:
        """How much more the text is about one topic than the other. Both orders are asked, as the model favours one."""
        orders = ((topic, other), (other, topic))
        first, second = self._ask([prompts.WHICH_TOPIC.format(text=text, first=a, second=b) for a, b in orders])
        return (first - second) / 2

    def _ask(self, questions: Sequence[str]) -> list[float]:
        return self._scores.get(questions, self._model.log_odds)


def _texts(view: View) -> list[str]:
    """Every sentence and heading, with what it leans on. A bare "Yes" or "91,400" leans on the request."""
    text = view.response or view.request
    sentences = split_passage(Passage(text))
    texts = [sentence.in_context for sentence in sentences]
    if unread := content_words(text) - content_words(" ".join(texts)):  # a heading with nothing under it
        texts += [line for line in text.splitlines() if content_words(line) & unread]
    if view.response and view.request:
        texts = [f"{view.request[-300:]} {each}" if len(content_words(each)) < 3 else each for each in texts]
    return texts
