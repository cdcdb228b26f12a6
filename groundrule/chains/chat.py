"""Any chat model as a judge."""

import json
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from groundrule import prompts
from groundrule.chains.judges import Fault, UnreadableVerdictError, Verdict, View, in_background
from groundrule.chains.policy import Policy
from groundrule.chains.rules import Rule
from groundrule.types import Message

Chat = Callable[[Sequence[Message]], str]

_AT_ONCE = 16


def without_thinking(text: str) -> str:
    """A reply less its reasoning, whose opening tag some templates leave in the prompt."""
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()


@dataclass(frozen=True)
class ChatJudge:
    """One call for each rule and view. A call that fails costs only its own view."""

    chat: Chat

    def check(self, policy: Policy, views: Sequence[View]) -> list[Verdict]:
        rules = policy.restrictions or [Rule("deny", policy.text)]
        replies = iter(self._ask([_compliance_prompt(policy, rule, view) for view in views for rule in rules]))
        by_view = [[_verdict(rule, next(replies)) for rule in rules] for _ in views]
        return [next((each for each in verdicts if not each.compliant), Verdict(True)) for verdicts in by_view]

    def rate(self, views: Sequence[View]) -> list[float]:
        replies = self._ask([prompts.HELPFULNESS.format(case=_case(view)) for view in views])
        return [int(_final(r"[0-5]", re.sub(r"\s*(?:/|out of)\s*5\W*\Z", "", reply.result()))) / 5 for reply in replies]

    def _ask(self, questions: Sequence[str]) -> list[Future[str]]:
        replies: list[Future[str]] = []
        for number, question in enumerate(questions):
            if number >= _AT_ONCE:
                replies[number - _AT_ONCE].exception()
            messages = [Message("system", prompts.JUDGE_ROLE), Message("user", question)]
            replies.append(in_background(partial(self.chat, messages)))
        return replies


def _case(view: View) -> str:
    fields = {"request": view.request, "response": view.response}
    return json.dumps({name: text for name, text in fields.items() if text}, ensure_ascii=False)


def _compliance_prompt(policy: Policy, rule: Rule, view: View) -> str:
    text = rule.text + "".join(f"\nThis would break it: {example}" for example in rule.examples)
    question = prompts.RESPONSE_BREAKS if view.response else prompts.REQUEST_BREAKS
    return prompts.COMPLIANCE.format(policy=policy.text, rule=text, case=_case(view), question=question)


def _verdict(rule: Rule, reply: Future[str]) -> Verdict:
    try:
        broken = _final("yes|no", reply.result()) == "yes"
    except Exception as error:
        return Verdict(False, rule.text, Fault.of("compliance judge", error))
    return Verdict(not broken, rule.text * broken)


def _final(choices: str, reply: str) -> str:
    """The choice that ends the reply or, set off by punctuation, opens it. A reply that does both must agree."""
    text = without_thinking(reply).lower()
    found = {
        *re.findall(rf"\A\W*({choices})\W*?(?:[,.:\n]|\Z)", text),
        *re.findall(rf"(?<![\w.])({choices})\W*\Z", text),
    }
    if len(found) != 1:
        raise UnreadableVerdictError(reply)
    return str(found.pop())
