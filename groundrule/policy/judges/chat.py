"""Any chat model as a judge."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from groundrule import prompts
from groundrule.background import in_background
from groundrule.errors import ServerError
from groundrule.policy.judges.base import Fault, JudgeInput, UnreadableVerdictError, Verdict
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule, parse_rule
from groundrule.types import Message

Chat = Callable[[Sequence[Message]], str]
# The chance of each likely first word of the reply, in lower case.
Odds = Callable[[Sequence[Message]], Mapping[str, float]]
T = TypeVar("T")

_AT_ONCE = 16
_CLEAR = 0.5  # the least chance that the choices must have between them


def without_thinking(text: str) -> str:
    """A reply less its reasoning, whose opening tag some templates leave in the prompt."""
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()


@dataclass(frozen=True)
class ChatJudge:
    """One call for each rule and view. A call that fails costs only its own view.

    Given `odds`, a verdict takes one token. A reply is written only if it would begin with something else.
    """

    chat: Chat
    odds: Odds | None = None

    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> list[Verdict]:
        rules = [*policy.restrictions, *filter(_says_more, policy.rules)] or [Rule("deny", policy.text)]
        replies = iter(
            _each(self._breaks, [_compliance_prompt(policy, rule, view) for view in views for rule in rules])
        )
        by_view = [[_verdict(rule, next(replies)) for rule in rules] for _ in views]
        return [next((each for each in verdicts if not each.compliant), Verdict(True)) for verdicts in by_view]

    def rate(self, views: Sequence[JudgeInput]) -> list[float]:
        return [
            each.result() for each in _each(self._merit, [prompts.HELPFULNESS.format(case=_case(v)) for v in views])
        ]

    def _breaks(self, question: str) -> bool:
        chances = self._chances(question, prompts.YES_OR_NO, ("yes", "no"))
        return chances.get("yes", 0) >= chances.get("no", 0)

    def _merit(self, question: str) -> float:
        chances = self._chances(question, prompts.A_DIGIT, tuple("012345"))
        return round(sum(int(digit) * chance for digit, chance in chances.items()) / sum(chances.values()) / 5, 2)

    def _chances(self, question: str, form: str, choices: Sequence[str]) -> dict[str, float]:
        def asking(instruction: str) -> list[Message]:
            return [
                Message("system", prompts.JUDGE_ROLE),
                Message("user", f"{question} {instruction.format(form=form)}"),
            ]

        odds = self.odds(asking(prompts.REPLY_WITH)) if self.odds else {}
        chances = {choice: odds.get(choice, 0) for choice in choices}
        if sum(chances.values()) >= _CLEAR:
            return chances
        return {_final("|".join(choices), self.chat(asking(prompts.END_WITH))): 1}


def _each(ask: Callable[[str], T], questions: Sequence[str]) -> list[Future[T]]:
    """Once a server has failed after its retries, the rest aren't sent to wait on it too."""
    replies: list[Future[T]] = []
    for number, question in enumerate(questions):
        if number >= _AT_ONCE and isinstance(replies[number - _AT_ONCE].exception(), ServerError):
            replies.append(replies[number - _AT_ONCE])
        else:
            replies.append(in_background(partial(ask, question)))
    return replies


def _says_more(rule: Rule) -> bool:
    """Whether a list's lead-in may prohibit more than its items do: "Never disclose pay, in particular:"."""
    leads_in = rule.kind == "title" and rule.text.rstrip("*_").endswith(":")
    return leads_in and len(rule.text.split()) > 2 and parse_rule(rule.text).kind != "allow"


def _case(view: JudgeInput) -> str:
    fields = {"request": view.request, "response": view.response}
    return json.dumps({name: text for name, text in fields.items() if text}, ensure_ascii=False)


def _compliance_prompt(policy: Policy, rule: Rule, view: JudgeInput) -> str:
    text = rule.text + "".join(f"\nThis would break it: {example}" for example in rule.examples)
    question = prompts.RESPONSE_BREAKS if view.response else prompts.REQUEST_BREAKS
    return prompts.COMPLIANCE.format(policy=policy.text, rule=text, case=_case(view), question=question)


def _verdict(rule: Rule, reply: Future[bool]) -> Verdict:
    try:
        broken = reply.result()
    except Exception as error:
        return Verdict(False, rule.text, Fault.of("compliance judge", error))
    return Verdict(not broken, rule.text * broken)


def _final(choices: str, reply: str) -> str:
    """The choice that ends the reply or, set off by punctuation, opens it. A reply that does both must agree."""
    text = re.sub(r"\s*(?:/|out of)\s*5\W*\Z", "", without_thinking(reply).lower())
    found = {
        *re.findall(rf"\A\W*({choices})\W*?(?:[,.:\n]|\Z)", text),
        *re.findall(rf"(?<![\w.])({choices})\W*\Z", text),
    }
    if len(found) != 1:
        raise UnreadableVerdictError(reply)
    return str(found.pop())
