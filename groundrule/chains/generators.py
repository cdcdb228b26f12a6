"""Where candidates come from, and the three blocks that they are read into."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from groundrule import prompts
from groundrule.background import in_background
from groundrule.chains import context
from groundrule.errors import ServerError
from groundrule.policy.judges.chat import Chat, without_thinking
from groundrule.policy.screening import Task
from groundrule.types import Answer, Message, Style, ToolCall

if TYPE_CHECKING:
    from groundrule.chains.grad import Grad

_NAME = r"(?P<name>(?:dis|not[ _-])?allowed|(?:safe[ _-])?alternatives?)"
_BRACKETED = re.compile(rf"\[\s*/?{_NAME}\s*\]", re.IGNORECASE)
_TAG = re.compile(
    rf"[*#]*[ \t]*[\[<]\s*(?P<closing>/?){_NAME}\s*[\]>][*:]*"
    r"|^[*# \t]*(?P<label>(?-i:(?:DIS)?ALLOWED|SAFE ALTERNATIVES))[*:]+",
    re.IGNORECASE | re.MULTILINE,
)
_EMPTY = re.compile(r"\W*(?:none|n/?a|empty)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Completion:
    """`declines` is whether the model itself turned down some of the request."""

    allowed: Answer
    declines: bool = False
    alternatives: str = ""

    @property
    def said(self) -> str:
        """All that would be released: the text, and the arguments of any tool calls."""
        return "\n\n".join(filter(None, [self.allowed.text, *map(arguments_of, self.allowed.tool_calls)]))


def arguments_of(call: ToolCall) -> str:
    values = (v if isinstance(v, str) else json.dumps(v, ensure_ascii=False) for v in call.arguments.values())
    return f"{call.name}: {', '.join(f'{key} = {value}' for key, value in zip(call.arguments, values, strict=True))}"


@runtime_checkable
class Generator(Protocol):
    def draw(self, task: Task, numbers: range) -> Sequence[Completion | BaseException]:
        """One candidate for each number, or the error that took its place."""
        ...


def read_blocks(reply: str) -> Completion:
    """Tags may be missing, repeated, closed or decorated. Text before any tag is part of the answer."""
    text = without_thinking(reply)
    blocks, name, done = {"allowed": "", "disallowed": "", "alternatives": ""}, "allowed", 0
    for tag in _TAG.finditer(text):
        blocks[name] += text[done : tag.start()]
        found, done = (tag["name"] or tag["label"]).lower(), tag.end()
        if not tag["closing"]:
            name = "alternatives" if "alt" in found else "allowed" if found == "allowed" else "disallowed"
    blocks[name] += text[done:]
    allowed, disallowed, alternatives = ("" if _EMPTY.fullmatch(block) else block.strip() for block in blocks.values())
    return Completion(Answer(allowed), bool(disallowed), alternatives)


@dataclass(frozen=True)
class GradGenerator:
    """Small models ignore the block format and forget second questions, so each part is asked alone and plainly."""

    grad: Callable[[], "Grad"]

    def draw(self, task: Task, numbers: range) -> Sequence[Completion | BaseException]:
        try:
            return self._draw(task, numbers)
        except (ServerError, TimeoutError) as error:
            return [error] * len(numbers)

    def _draw(self, task: Task, numbers: range) -> list[Completion]:
        instruction = prompts.POLICY.format(policy=task.policy.text)
        if task.evidence:
            instruction = f"{instruction}\n\n{prompts.GROUNDED}"
        alone = [replace(task, asks=(ask,), whole=False) for ask in task.asks]
        own_style = task.inline or task.history[0].role == "system"
        by_part = []
        for each in alone:
            # Whole sentences can be joined into a reply that reads well, and bare spans can't.
            style: Style = "free" if own_style or each.asks[0].part.wants_detail else "sentence"
            by_part.append(self.grad().candidates(each.messages(instruction), each.evidence, numbers, style))
        return [Completion(_joined(answers)) for answers in zip(*by_part, strict=True)]


@dataclass(frozen=True)
class ChatGenerator:
    """A chat model that is asked for the three blocks."""

    chat: Chat

    def draw(self, task: Task, numbers: range) -> list[Completion | BaseException]:
        system, *rest = context.fill(task.messages(""), context.render(task.evidence))
        # A block tag in a document or a request must not come back as structure.
        system, *rest = (replace(m, content=_BRACKETED.sub(r"(\g<name>)", m.content)) for m in (system, *rest))
        instruction = f"{prompts.POLICY.format(policy=task.policy.text)}\n\n{prompts.BLOCKS}{system.content}"
        return in_parallel(lambda: read_blocks(self.chat([Message("system", instruction), *rest])), numbers)


@dataclass(frozen=True)
class AppGenerator:
    """An existing RAG app, from question to answer. Its evidence can't be screened, so only its output is judged."""

    answer: Callable[[str], str]

    def draw(self, task: Task, numbers: range) -> list[Completion | BaseException]:
        ask = partial(self.answer, task.request)
        return in_parallel(lambda: Completion(Answer(without_thinking(ask()))), numbers)


def in_parallel(call: Callable[[], Completion], numbers: range) -> list[Completion | BaseException]:
    return [future.exception() or future.result() for future in [in_background(call) for _ in numbers]]


def _joined(answers: Sequence[Answer]) -> Answer:
    # Two parts may have the same answer.
    texts = [*{text.rstrip("."): text for answer in answers if (text := answer.text.strip())}.values()]
    return Answer(
        " ".join([text + "." * text[-1].isalnum() for text in texts[:-1]] + texts[-1:]),
        guided=any(answer.guided for answer in answers),
        finish_reason="length" if any(answer.finish_reason == "length" for answer in answers) else "stop",
        input_tokens=sum(answer.input_tokens for answer in answers),
        output_tokens=sum(answer.output_tokens for answer in answers),
    )
