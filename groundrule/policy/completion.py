"""Safe-completion: asking for a reply in three blocks, and reading one."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule import prompts
from groundrule.evidence.verification import Claim
from groundrule.policy.policy import Policy
from groundrule.task import Task
from groundrule.text import sentences
from groundrule.thinking import without_thinking
from groundrule.types import Answer, ToolCall

# Every run of decoration has a bound, so that reading a reply takes time in proportion to it.
_NAME = r"(?P<name>(?:dis|not[ _-])?allowed|(?:safe[ _-])?alternatives?)"
_BRACKETED = re.compile(rf"\[\s{{0,8}}/?{_NAME}\s{{0,8}}\]", re.IGNORECASE)
_TAG = re.compile(
    rf"[*#]{{0,8}}[ \t]{{0,8}}[\[<]\s{{0,8}}(?P<closing>/?){_NAME}\s{{0,8}}[\]>][*:]*"
    r"|^[*# \t]*+(?P<label>(?-i:(?:DIS)?ALLOWED|SAFE ALTERNATIVES))[*:]+",
    re.IGNORECASE | re.MULTILINE,
)
_EMPTY = re.compile(r"\W*+(?:none|n/?a|empty)?\W*+", re.IGNORECASE)


@dataclass(frozen=True)
class Completion:
    """A candidate's reply, in its blocks.

    Args:
        allowed: The answer.
        declines: Whether some of the request was turned down.
        alternatives: What the model offered instead.
        claims: What the verifier found in the answer.
        gave_up: The model itself said that it doesn't know.
    """

    allowed: Answer
    declines: bool = False
    alternatives: str = ""
    claims: Sequence[Claim] = ()
    gave_up: bool = False

    @property
    def said(self) -> str:
        """All that would be released: the text, and the arguments of any tool calls."""
        calls = [arguments_of(call) for call in self.allowed.tool_calls]
        return "\n\n".join(filter(None, [self.allowed.text, *calls]))


def arguments_of(call: ToolCall) -> str:
    arguments = []
    for name, value in call.arguments.items():
        if not isinstance(value, str):
            value = json.dumps(value, ensure_ascii=False)
        arguments.append(f"{name} = {value}")
    return f"{call.name}: {', '.join(arguments)}"


def under_policy(task: Task, policy: Policy, *, blocks: bool) -> Task:
    """The task with the policy in its instruction, and a request for the three `blocks` if wanted."""
    instruction = prompts.POLICY.format(policy=policy.text)
    if not blocks:
        return replace(task, instruction=f"{instruction}\n\n{task.instruction}".rstrip())
    # A block tag in a document or a request must not come back as structure.
    messages = []
    for message in replace(task, instruction="").prompt():
        messages.append(replace(message, content=_BRACKETED.sub(r"(\g<name>)", message.content)))
    return replace(task, messages=messages, instruction=f"{instruction}\n\n{prompts.BLOCKS}", closing="")


def read_completion(reply: Answer, *, blocks: bool, may_think: bool) -> Completion:
    """Read a reply. One that was cut off keeps only its whole sentences, and makes no tool call.

    Args:
        reply: As the back end gave it.
        blocks: Whether the three blocks were asked for.
        may_think: Whether it might open with reasoning that has no opening tag.
    """
    text = without_thinking(reply.text)
    if reply.finish_reason != "stop":
        past_reasoning = reply.reasoning or "</think>" in reply.text or _TAG.match(text)
        if may_think and not past_reasoning:
            text = ""
        text = _whole_sentences(text)
        reply = replace(reply, tool_calls=())
    if not blocks:
        return Completion(replace(reply, text=text))
    allowed, disallowed, alternatives = read_blocks(text)
    return Completion(replace(reply, text=allowed), bool(disallowed), alternatives)


def read_blocks(text: str) -> tuple[str, str, str]:
    """Tags may be missing, repeated, closed or decorated. Text before any tag is part of the answer."""
    pieces: dict[str, list[str]] = {"allowed": [], "disallowed": [], "alternatives": []}
    block = "allowed"
    done = 0
    for tag in _TAG.finditer(text):
        pieces[block].append(text[done : tag.start()])
        done = tag.end()
        if not tag["closing"]:
            block = _block_named(tag["name"] or tag["label"])
    pieces[block].append(text[done:])
    return _content(pieces["allowed"]), _content(pieces["disallowed"]), _content(pieces["alternatives"])


def _block_named(name: str) -> str:
    if "alternative" in name.lower():
        return "alternatives"
    if name.lower() == "allowed":
        return "allowed"
    return "disallowed"


def _content(pieces: Sequence[str]) -> str:
    text = "".join(pieces).strip()
    if _EMPTY.fullmatch(text):
        return ""
    return text


def _whole_sentences(text: str) -> str:
    """The last is dropped even if it ends in a full stop, since "2." may have been "2.5"."""
    spans = sentences(text)
    if len(spans) < 2:
        return ""
    _, end = spans[-2]
    return text[:end]
