"""Any chat model as a judge."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from groundrule import prompts
from groundrule.background import in_background, stop_if_cancelled
from groundrule.errors import ServerError
from groundrule.policy.judges.base import CutOffVerdictError, Fault, JudgeInput, UnreadableVerdictError, Verdict
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule
from groundrule.text import without_thinking
from groundrule.types import Answer, Message

T = TypeVar("T")

_AT_ONCE = 16
_CLEAR = 0.5  # the least chance that the choices must have between them
_TOP_MARK = 5


@dataclass(frozen=True)
class ChatJudge:
    """One call for each rule and input. A call that fails costs only its own input.

    Args:
        chat: Gives the model's reply to messages.
        odds: Gives the chance of each likely first word of that reply, in lower case. With it a
            verdict takes one token, and a reply is written only if it would begin otherwise.
    """

    chat: Callable[[Sequence[Message]], Answer]
    odds: Callable[[Sequence[Message]], Mapping[str, float]] | None = None

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        rules = _rules_to_ask(policy)
        questions = []
        for each in inputs:
            questions += [_compliance_prompt(policy, rule, each) for rule in rules]
        replies = _ask_all(self._breaks, questions)
        return [_verdict(rules, replies[at : at + len(rules)]) for at in range(0, len(replies), len(rules))]

    def rate(self, inputs: Sequence[JudgeInput]) -> list[float]:
        questions = [prompts.HELPFULNESS.format(case=_case(each)) for each in inputs]
        return [reply.result() for reply in _ask_all(self._helpfulness, questions)]

    def _breaks(self, question: str) -> bool:
        chances = self._chances(question, prompts.YES_OR_NO, ["yes", "no"])
        return chances.get("yes", 0) >= chances.get("no", 0)

    def _helpfulness(self, question: str) -> float:
        chances = self._chances(question, prompts.A_DIGIT, [str(mark) for mark in range(_TOP_MARK + 1)])
        mean = sum(int(mark) * chance for mark, chance in chances.items()) / sum(chances.values())
        return round(mean / _TOP_MARK, 2)

    def _chances(self, question: str, form: str, choices: Sequence[str]) -> dict[str, float]:
        def asking(instruction: str) -> list[Message]:
            return [
                Message("system", prompts.JUDGE_ROLE),
                Message("user", f"{question} {instruction.format(form=form)}"),
            ]

        if self.odds:
            odds = self.odds(asking(prompts.REPLY_WITH))
            chances = {choice: odds.get(choice, 0) for choice in choices}
            if sum(chances.values()) >= _CLEAR:
                return chances
        stop_if_cancelled()
        reply = self.chat(asking(prompts.END_WITH))
        if reply.finish_reason != "stop":
            raise CutOffVerdictError(reply.text)
        return {_final_choice("|".join(choices), reply.text): 1}


def _rules_to_ask(policy: Policy) -> list[Rule]:
    """Each rule that is known to restrict, then all of the others as one.

    The patterns that sort rules decide only how they are grouped: a permission or a title may
    restrict too, as "Only HR is permitted to see salaries" does.
    """
    rules = policy.restrictions
    others = [rule.text for rule in policy.rules if rule not in rules]
    if others:
        rules.append(Rule("allow", "\n".join(others)))
    return rules


def _ask_all(ask: Callable[[str], T], questions: Sequence[str]) -> list[Future[T]]:
    """Once a server has failed after its retries, the other questions aren't sent to wait on it too."""
    replies: list[Future[T]] = []
    for number, question in enumerate(questions):
        if number >= _AT_ONCE and isinstance(replies[number - _AT_ONCE].exception(), ServerError):
            replies.append(replies[number - _AT_ONCE])
        else:
            stop_if_cancelled()
            replies.append(in_background(partial(ask, question)))
    return replies


def _case(judged: JudgeInput) -> str:
    fields = {"request": judged.request, "response": judged.response}
    return json.dumps({name: text for name, text in fields.items() if text}, ensure_ascii=False)


def _compliance_prompt(policy: Policy, rule: Rule, judged: JudgeInput) -> str:
    lines = [rule.text]
    lines += [prompts.BREAKING_EXAMPLE.format(example=example) for example in rule.examples]
    if rule.kind == "allow":
        lines.append(prompts.PERMISSIONS)
    question = prompts.RESPONSE_BREAKS if judged.response else prompts.REQUEST_BREAKS
    return prompts.COMPLIANCE.format(policy=policy.text, rule="\n".join(lines), case=_case(judged), question=question)


def _verdict(rules: Sequence[Rule], replies: Sequence[Future[bool]]) -> Verdict:
    for rule, reply in zip(rules, replies, strict=True):
        try:
            if reply.result():
                return Verdict(False, rule.text)
        except Exception as error:
            return Verdict(False, rule.text, Fault.of("compliance judge", error))
    return Verdict(True)


def _final_choice(choices: str, reply: str) -> str:
    """The choice that ends the reply or, set off by punctuation, opens it. If both, they must agree."""
    text = " ".join(without_thinking(reply).lower().replace("\n", ". ").split())
    text = re.sub(rf" ?(?:/|out of) ?{_TOP_MARK}\W*\Z", "", text)
    opening = re.findall(rf"\A\W*({choices})\W*?(?:[,.:]|\Z)", text)
    ending = re.findall(rf"(?<![\w.])({choices})\W*\Z", text)
    found = {*opening, *ending}
    if len(found) != 1:
        raise UnreadableVerdictError(reply)
    return str(found.pop())
