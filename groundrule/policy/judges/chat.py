"""Any chat model as a judge."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from groundrule import prompts
from groundrule.background import stop_if_cancelled
from groundrule.policy.asking import Chat, ask_all, numbered, read_numbered
from groundrule.policy.judges.base import CutOffVerdictError, JudgeInput, UnreadableVerdictError, Verdict
from groundrule.policy.policy import Policy
from groundrule.policy.rules import Rule
from groundrule.thinking import without_thinking
from groundrule.types import Message

# The most cases, and characters of them, in one request.
CASES_TOGETHER = 40
_CHARACTERS_TOGETHER = 12_000

_CLEAR = 0.5  # the least chance that the choices must have between them
_TOP_MARK = 5
_PASSES = re.compile(r"ok\W*", re.IGNORECASE)
_BREAKS = re.compile(r"breaks\D*(?P<rule>\d{0,4})", re.IGNORECASE)


@dataclass(frozen=True)
class ChatJudge:
    """Judges many inputs in one call. One that gets no clear verdict there is asked about alone, for a yes or no.

    Args:
        chat: Gives the model's reply to messages.
        odds: Gives the chance of each likely first word of that reply, in lower case. With it a
            lone verdict or a mark takes one token, unless the reply would begin otherwise.
    """

    chat: Chat
    odds: Callable[[Sequence[Message]], Mapping[str, float]] | None = None

    def check(self, policy: Policy, inputs: Sequence[JudgeInput]) -> list[Verdict]:
        groups = list(_groups(list(dict.fromkeys(inputs))))
        verdicts: dict[JudgeInput, Verdict] = {}
        for group, reply in zip(groups, ask_all(partial(self._check_together, policy), groups), strict=True):
            try:
                verdicts |= reply.result()
            except Exception as error:
                verdicts |= dict.fromkeys(group, Verdict.failed(error))
        unsettled = [each for each in dict.fromkeys(inputs) if each not in verdicts]
        replies = ask_all(partial(self._check_alone, policy), unsettled)
        verdicts.update(zip(unsettled, map(_outcome, replies), strict=True))
        return [verdicts[each] for each in inputs]

    def rate(self, inputs: Sequence[JudgeInput]) -> list[float]:
        questions = [prompts.HELPFULNESS.format(case=_case(each)) for each in inputs]
        return [reply.result() for reply in ask_all(self._helpfulness, questions)]

    def _check_together(self, policy: Policy, inputs: Sequence[JudgeInput]) -> dict[JudgeInput, Verdict]:
        rules = policy.restrictions
        cases = numbered([_case(each) for each in inputs])
        question = prompts.EACH_CASE.format(rules=numbered([rule.alone for rule in rules]), cases=cases)
        reply = self.chat([Message("system", prompts.JUDGE_ROLE), Message("user", f"{_in_full(policy)}\n\n{question}")])
        verdicts = {}
        for each, line in zip(inputs, read_numbered(reply, len(inputs)), strict=True):
            breaks = _BREAKS.match(line)
            if breaks:
                verdicts[each] = Verdict(False, _rule_text(rules, breaks["rule"]))
            elif _PASSES.fullmatch(line):
                verdicts[each] = Verdict(True)
        return verdicts

    def _check_alone(self, policy: Policy, judged: JudgeInput) -> Verdict:
        question = prompts.RESPONSE_BREAKS if judged.response else prompts.REQUEST_BREAKS
        asked = "\n\n".join([_in_full(policy), _case(judged), question])
        chances = self._chances(asked, prompts.YES_OR_NO, ["yes", "no"])
        return Verdict(chances.get("yes", 0) < chances.get("no", 0))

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


def _groups(inputs: Sequence[JudgeInput]) -> Iterator[list[JudgeInput]]:
    group: list[JudgeInput] = []
    characters = 0
    for each in inputs:
        size = len(each.request) + len(each.response)
        if group and (len(group) == CASES_TOGETHER or characters + size > _CHARACTERS_TOGETHER):
            yield group
            group, characters = [], 0
        group.append(each)
        characters += size
    if group:
        yield group


def _case(judged: JudgeInput) -> str:
    fields = {"request": judged.request, "response": judged.response}
    return json.dumps({name: text for name, text in fields.items() if text}, ensure_ascii=False)


def _in_full(policy: Policy) -> str:
    examples = [prompts.ALLOWED_EXAMPLE.format(example=example) for example in policy.allowed]
    examples += [prompts.PROHIBITED_EXAMPLE.format(example=example) for example in policy.all_prohibited]
    return prompts.POLICY_IN_FULL.format(policy=policy.text, examples="".join(f"\n{line}" for line in examples))


def _rule_text(rules: Sequence[Rule], number: str) -> str:
    if number and 1 <= int(number) <= len(rules):
        return rules[int(number) - 1].text
    return ""


def _outcome(reply: Future[Verdict]) -> Verdict:
    try:
        return reply.result()
    except Exception as error:
        return Verdict.failed(error)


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
