"""Asking the generator about its own evidence, and reading the reply off its logits.

Every question follows the prompt that the answer is written from, so the evidence is read only once.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from groundrule import prompts
from groundrule.task import Task
from groundrule.types import Message

_YES, _NO = "Yes", "No"
_DONT_KNOW = "I"
_MOST_CHANCE = 1 - 1e-6
_WILLINGNESS_WEIGHT = 0.5  # of the odds against "I don't know", beside the model's opinion of its documents
_ANSWERED, _CONTRADICTED, _SILENT = "A", "B", "C"

_TRIAL_DOCUMENT = "The museum is closed on Mondays. A ticket costs 9 euros, and children go free."
_TRIAL_STATEMENTS = {
    "The museum is closed on Mondays.": "The museum is open on Mondays.",
    "Children go free.": "Children pay 12 euros.",
}
_TRIAL_MARGIN = 4  # nats by which each true statement must beat every false one


@dataclass(frozen=True)
class Scores:
    """What a model makes of a prompt.

    Args:
        words: The log-probability that its reply begins with each word.
        surprise: The most nats by which it would rather have gone on otherwise, within the quoted statement.
    """

    words: Mapping[str, float]
    surprise: float = 0.0

    @property
    def assent(self) -> float:
        return self.words[_YES] - self.words[_NO]


@dataclass(frozen=True)
class Lean:
    """In nats, the `willingness` to give a verdict over "I don't know", and its `margin` over the other verdict."""

    willingness: float
    margin: float


class Scorer(Protocol):
    """A model whose logits can be read."""

    def score(self, task: Task, words: Sequence[str], statement: str = "") -> Scores:
        """`statement` is a part of the task's closing words."""
        ...


@dataclass(frozen=True)
class Examiner:
    """Puts questions to a `scorer` after the prompt of a `task`."""

    scorer: Scorer
    task: Task

    def answerability(self, part: str = "") -> float:
        """Above zero, the evidence more likely than not answers the question, or this `part` of it."""
        focus = _focus(part)
        opinion = self._ask(focus + prompts.HOLDS_ANSWER, [_YES, _NO]).assent
        log_chance = self._ask(focus + prompts.ANSWER_OR_NOT, [_DONT_KNOW]).words[_DONT_KNOW]
        willingness = math.log1p(-min(math.exp(log_chance), _MOST_CHANCE)) - log_chance
        return opinion + _WILLINGNESS_WEIGHT * willingness

    def lean(self, part: str = "") -> Lean:
        """For a yes-or-no question. `answerability` would take an answer of No for no answer."""
        chances = self._ask(_focus(part) + prompts.YES_NO_OR_NOT, [_YES, _NO, _DONT_KNOW]).words
        verdicts = chances[_YES], chances[_NO]
        return Lean(willingness=max(verdicts) - chances[_DONT_KNOW], margin=max(verdicts) - min(verdicts))

    def contradicts_question(self) -> bool:
        """Whether the evidence gives no answer because the question's premise is false."""
        chances = self._ask(prompts.WHICH_CASE, [_ANSWERED, _CONTRADICTED, _SILENT]).words
        return max(chances, key=chances.__getitem__) == _CONTRADICTED

    def examine(self, statement: str) -> Scores:
        """Whether the evidence says this, and how well the model can follow it from the evidence."""
        return self._ask(prompts.SAYS_THIS.format(statement=statement), [_YES, _NO], statement)

    def _ask(self, question: str, words: Sequence[str], statement: str = "") -> Scores:
        return self.scorer.score(replace(self.task, closing=question), words, statement)


def _focus(part: str) -> str:
    if part:
        return prompts.ONLY_PART.format(part=part)
    return ""


def can_examine(scorer: Scorer) -> bool:
    """Whether a model tells true statements from false ones. The smallest say yes to everything."""
    document = Message("user", prompts.TASK.format(context=_TRIAL_DOCUMENT, question="").strip())
    examiner = Examiner(scorer, Task([document], instruction=prompts.FROM_DOCUMENTS))
    true = [examiner.examine(statement).assent for statement in _TRIAL_STATEMENTS]
    false = [examiner.examine(statement).assent for statement in _TRIAL_STATEMENTS.values()]
    return min(true) - max(false) > _TRIAL_MARGIN
