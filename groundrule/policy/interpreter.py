"""A model's reading of a policy: what each sentence does, whom it is for, and when a notice is due."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from groundrule import prompts
from groundrule.background import run_within
from groundrule.caching import BatchCache
from groundrule.forking import ForkSafeLock
from groundrule.policy.asking import Chat, ask_all, numbered, read_numbered
from groundrule.policy.forms import as_read, is_quoted
from groundrule.policy.policy import BASE_RULES, Policy
from groundrule.policy.rules import Rule
from groundrule.policy.stored_replies import load_reply, store_reply
from groundrule.text import phrasing, stems
from groundrule.types import Message

Examples = tuple[tuple[str, str], ...]

_AT_ONCE = 6  # a local model holds a copy of the examples for each
_CACHED_REPLIES = 10_000
_LONGEST_CASE = 600  # characters of a question, and of its answer, by which a notice is decided
# Only these are about the policy alone. The other questions hold what is known of a user, or a conversation.
_STORED = (prompts.READ_RULE, prompts.REQUIRES_WORDS, prompts.DIRECTION)

_SECTION_NUMBER = re.compile(r"\A\d+(?:(?:\.\d+)+\.?|[.)]) +")
_LEANS_BACK = phrasing(r"\A(?:\S+ ){0,4}(?:they|it|this|these|those)\b|\b(?:them|these|it)\W*\Z")


class Interpreter:
    """Asks a chat model about policies, and remembers its replies.

    Args:
        chat: Gives the model's reply to messages.
        together: How many sentences or questions go in one request.
        timeout: Seconds for one request.
        model: What names the model and its settings. With it, a policy's reading is kept on disk.
        sure_chat: As `chat`, but it replies Unknown unless the model is sure. It decides who is in an audience.
    """

    def __init__(
        self, chat: Chat, together: int, timeout: float, model: str = "", sure_chat: Chat | None = None
    ) -> None:
        self._model = model
        self._timeout = timeout
        self._chat = chat
        self._sure_chat = sure_chat or chat
        self._together = together
        self._replies: BatchCache[tuple[str, str], str] = BatchCache(_CACHED_REPLIES)
        self._turns: WeakValueDictionary[tuple[str, ...], ForkSafeLock] = WeakValueDictionary()

    def read(self, policy: Policy) -> Policy:
        """The policy with each rule as the model reads it. Where the reply makes no sense, the rule stays as it was."""
        unread = dict(_in_context(policy.rules))
        replies = self._ask(prompts.READ_RULE, prompts.READ_RULE_EXAMPLES, list(unread.values()))
        readings = [[rule] for rule in policy.rules]
        for (at, sentence), reply in zip(unread.items(), replies, strict=True):
            readings[at] = as_read(policy.rules[at], sentence, reply)

        self._confirm_notices(policy.rules, readings)
        self._confirm_audiences(policy.rules, unread, readings)
        return replace(policy, rules=tuple(itertools.chain(*readings)))

    def _confirm_notices(self, written: Sequence[Rule], readings: list[list[Rule]]) -> None:
        """A small model sees a notice in any sentence about every answer, so it is asked again."""
        doubtful = []
        for at, rule in enumerate(written):
            if rule.kind != "notice" and _is_unquoted_notice(readings[at][0]):
                doubtful.append(at)
        sentences = [_unnumbered(written[at].text) for at in doubtful]
        confirmations = self._decide(prompts.REQUIRES_WORDS, prompts.REQUIRES_WORDS_EXAMPLES, sentences)
        for at, confirmed in zip(doubtful, confirmations, strict=True):
            if confirmed is False:
                readings[at] = [written[at]]

    def _confirm_audiences(
        self, written: Sequence[Rule], sentences: Mapping[int, str], readings: list[list[Rule]]
    ) -> None:
        """A rule that was read the wrong way round would tell the very people that it bars."""
        questions = {}
        for at, sentence in sentences.items():
            rule = readings[at][0]
            if rule.kind in ("restricted", "barred"):
                if stems(rule.audience) <= stems(rule.text):
                    sentence = _unnumbered(rule.text)
                questions[at] = prompts.MAY_BE_TOLD.format(
                    sentence=sentence, audience=rule.audience, subject=rule.subject
                )
        answers = self._decide(prompts.DIRECTION, prompts.DIRECTION_EXAMPLES, list(questions.values()))
        may_be_told = dict(zip(questions, answers, strict=True))

        # A heading such as "Restricted" often misleads, so a disputed sentence is read once more without it.
        disputed = [at for at in questions if not _agrees(readings[at][0], may_be_told[at])]
        replies = self._ask(
            prompts.READ_RULE, prompts.READ_RULE_EXAMPLES, [_unnumbered(written[at].text) for at in disputed]
        )
        for at, reply in zip(disputed, replies, strict=True):
            first = readings[at][0]
            second = as_read(written[at], written[at].text, reply)[0]
            if _agrees(second, may_be_told[at]) and stems(second.audience) == stems(first.audience):
                readings[at][0] = second
            else:
                readings[at][0] = replace(first, kind="restricted", audience="")  # so nobody is told

    def memberships(self, user: str, audiences: Sequence[str]) -> list[bool | None]:
        """Whether the described `user` is in each audience. None means that the description doesn't say."""
        questions = [prompts.IS_MEMBER.format(user=user, audience=each.removeprefix("the ")) for each in audiences]
        return self._decide(prompts.MEMBERSHIP, prompts.MEMBERSHIP_EXAMPLES, questions)

    def conditions(self, conditions: Sequence[str], question: str, answer: str, user: str) -> list[bool | None]:
        """Whether each notice's condition holds for a question and its answer."""
        case = {"question": question[-_LONGEST_CASE:], "answer": answer[:_LONGEST_CASE]}
        questions = []
        for condition in conditions:
            asker = user
            if not user or condition.startswith(prompts.ON_TOPIC):  # who asks would only distract the model
                asker = "unknown"
            questions.append(prompts.CONDITION_HOLDS.format(condition=condition, user=asker, **case))
        return self._decide(prompts.CONDITION, prompts.CONDITION_EXAMPLES, questions)

    def _decide(self, instruction: str, examples: Examples, questions: Sequence[str]) -> list[bool | None]:
        replies = self._ask(instruction, examples, questions)
        return [{"yes": True, "no": False}.get(reply.lower().rstrip(".")) for reply in replies]

    def _ask(self, instruction: str, examples: Examples, items: Sequence[str]) -> list[str]:
        def ask_missing(keys: list[tuple[str, str]]) -> list[str]:
            missing = [item for _, item in keys]
            if self._model and instruction in _STORED:
                return self._load_or_ask(instruction, examples, missing)
            return self._ask_model(instruction, examples, missing)

        # Requests that arrive together wait for one reading, where each would otherwise begin its own.
        turn = self._turns.setdefault((instruction, *items), ForkSafeLock())
        with turn.lock:
            return self._replies.get([(instruction, item) for item in items], ask_missing)

    def _load_or_ask(self, instruction: str, examples: Examples, items: Sequence[str]) -> list[str]:
        setting = [self._model, self._together, instruction, examples]
        replies = {item: load_reply([setting, item]) for item in items}
        missing = [item for item in items if not replies[item]]
        if missing:
            replies.update(zip(missing, self._ask_model(instruction, examples, missing), strict=True))
        for item in missing:
            if replies[item]:
                store_reply([setting, item], replies[item])
        return [replies[item] for item in items]

    def _ask_model(self, instruction: str, examples: Examples, items: Sequence[str]) -> list[str]:
        opening = [Message("system", instruction)]
        for example, reply in examples:
            opening += [Message("user", numbered([example])), Message("assistant", numbered([reply]))]
        ask = partial(self._ask_once, self._sure_chat if instruction == prompts.MEMBERSHIP else self._chat, opening)
        first, *others = [items[at : at + self._together] for at in range(0, len(items), self._together)]
        replies = ask(first)  # alone, so that the others find the examples in a cache
        for future in ask_all(ask, others, _AT_ONCE):
            replies += future.result()
        return replies

    def _ask_once(self, chat: Chat, opening: Sequence[Message], items: Sequence[str]) -> list[str]:
        messages = [*opening, Message("user", numbered(items))]
        return read_numbered(run_within(self._timeout, partial(chat, messages)), len(items))


def _in_context(rules: Sequence[Rule]) -> Iterator[tuple[int, str]]:
    """The place of each rule that is to be read, and its words after the title or the sentence that they lean on."""
    title = ""
    for at, rule in enumerate(rules):
        if rule in BASE_RULES or rule.kind == "notice":
            continue
        if rule.kind == "title" or rule.text.endswith(":"):
            title = rule.text
            continue
        context = title
        if title == rules[0].text and not title.endswith(":") and rule.text.endswith("."):
            context = ""  # the model would take the name of the whole policy for the sentence's subject
        if at and _LEANS_BACK.search(rule.text):
            context = rules[at - 1].text
        sentence = _unnumbered(rule.text)
        yield at, f"[{_unnumbered(context)}] {sentence}" if context else sentence


def _unnumbered(text: str) -> str:
    """A section's number would be taken for that of the question."""
    return _SECTION_NUMBER.sub("", text)


def _is_unquoted_notice(rule: Rule) -> bool:
    return rule.kind == "notice" and not is_quoted(rule.reply, rule.text)


def _agrees(rule: Rule, may_be_told: bool | None) -> bool:
    if rule.kind == "barred":
        return may_be_told is False
    return rule.kind == "restricted" and may_be_told is True
