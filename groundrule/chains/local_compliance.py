"""The default compliance judge: a local model that is asked about one topic and one sentence at a time."""

from collections.abc import Iterable, Sequence

from groundrule import defaults, prompts
from groundrule.chains.judges import Recent, Verdict, View
from groundrule.chains.policy import Policy
from groundrule.chains.rules import Rule
from groundrule.request import Part
from groundrule.retrieval.sentences import split_passage
from groundrule.runtime.two_way import load_two_way
from groundrule.text import content_words, words
from groundrule.types import Passage

# All in log-odds. Between the first two, the model's first answer settles nothing and it is asked more.
_CLEARLY_NOT = -1.6
_CLEARLY_SO = 1.6
_TEXT_BREAKS = -1.4
# A request says less than its answer will, and the answer is judged too. So it takes more to refuse one.
_REQUEST_BREAKS = 1.0
_EXCEPTED = -1.0
_TEXT_IN_SCOPE, _REQUEST_IN_SCOPE = -1.8, -3.0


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
            broken = broken or self._out_of_scope(policy, own, _TEXT_IN_SCOPE if view.response else _REQUEST_IN_SCOPE)
            verdicts.append(Verdict(not broken, broken.text if broken else ""))
        return verdicts

    def _breaks(self, policy: Policy, rule: Rule, text: str, is_request: bool) -> bool:
        score, topic = self._closest(text, rule.topics)
        if any(score >= self._closest(example, rule.topics)[0] for example in rule.examples):
            score = max(score, _CLEARLY_SO)
        bar = _REQUEST_BREAKS if is_request else _CLEARLY_NOT
        if score < bar or any(self._rather(text, topic, exception) < _EXCEPTED for exception in rule.exceptions):
            return False
        if score >= _CLEARLY_SO:
            return True
        if policy.permitted_topics:
            # "25 days of paid leave" is a little about pay, and far more about leave.
            score += 0.8 * min(self._rather(text, topic, self._closest(text, policy.permitted_topics)[1]), 0)
        if is_request:
            return score >= bar
        (personal,) = self._ask([prompts.IS_PERSONAL.format(text=text)])
        return score + min(max(personal + 2, 0), 3) >= _TEXT_BREAKS

    def _out_of_scope(self, policy: Policy, texts: Sequence[str], bar: float) -> Rule | None:
        for rule in [rule for rule in policy.rules if rule.kind == "only"][:1]:
            for text in texts:
                if not any(score > bar for score in self._about([text], policy.permitted_topics)):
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
    """Every sentence and heading, with what it leans on."""
    text = view.response or view.request
    sentences = split_passage(Passage(text))
    unread = content_words(text) - content_words(" ".join(sentence.in_context for sentence in sentences))
    texts = [line for line in text.splitlines() if content_words(line) & unread]  # headings with nothing under them
    for sentence in sentences:
        said = f" {' '.join(words(sentence.text))} "
        source = next((each for each in view.evidence if said in f" {' '.join(words(each.text))} "), None)
        if source and content_words(said) and not sentence.heading:
            texts += _texts(View(response=source.in_context))  # a quotation is as safe as its source
        elif view.response and view.request and len(content_words(said)) < 3:
            if Part(sentence.text, "").kind != "chat" or sentence.heading:
                texts.append(f"{view.request[-300:]} {sentence.in_context}")  # a bare "Yes" or "91,400"
        else:
            texts.append(sentence.in_context)
    return texts
