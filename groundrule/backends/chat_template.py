"""Messages and tools as the text of a model's chat template."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from jinja2 import TemplateError

from groundrule.backends.tools import Tool, read_calls
from groundrule.errors import GroundruleError
from groundrule.guidance.encoded_prompt import EncodedPrompt, locate
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Evidence, Message, ToolCall

_TRIAL_TOOL = {"type": "function", "function": {"name": "trial_tool", "description": "A trial.", "parameters": {}}}


def encode_prompt(
    model: Tokenizer, messages: Sequence[Message], evidence: Sequence[Evidence], tools: Sequence[Tool] = ()
) -> EncodedPrompt:
    text, bare = render(model, messages, tools), not model.tokenizer.chat_template
    return locate(model, text + "\nAnswer:\n" * bool(bare and evidence), evidence, add_special_tokens=bare)


def render(model: Tokenizer, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> str:
    calls_apart = bool(tools) and _takes_calls(model)
    if not tools:  # a model that has none to call would only imitate the calls
        messages = [replace(message, calls=()) for message in messages if message.content or not message.calls]
    turns = [_turn(model, message, calls_apart) for message in messages]
    if not model.tokenizer.chat_template:
        return "\n\n".join(turn["content"] for turn in turns)
    try:
        return _apply(model, turns, tools)
    except TemplateError:
        pass
    # Some templates take only user and assistant turns, strictly in alternation.
    runs = groupby((_turn(model, message, False) for message in messages), lambda turn: turn["role"] == "assistant")
    turns = [
        {"role": "assistant" if own else "user", "content": "\n\n".join(turn["content"] for turn in run)}
        for own, run in runs
    ]
    try:
        return _apply(model, turns, tools)
    except TemplateError as error:
        raise GroundruleError(f"the model's chat template refuses these messages: {error}") from error


def _apply(model: Tokenizer, turns: Sequence[dict[str, Any]], tools: Sequence[Tool]) -> str:
    options = {"tools": list(tools) or None, "tokenize": False, "add_generation_prompt": True}
    return str(model.tokenizer.apply_chat_template(turns, **options))


def _turn(model: Tokenizer, message: Message, calls_apart: bool) -> dict[str, Any]:
    calls = [model.defuse(json.dumps({"name": call.name, "arguments": call.arguments})) for call in message.calls]
    turn: dict[str, Any] = {"role": message.role, "content": model.defuse(message.content)}
    if calls and calls_apart:
        pairs = zip(message.calls, calls, strict=True)
        turn["tool_calls"] = [{"type": "function", "id": call.id, "function": json.loads(text)} for call, text in pairs]
    elif calls:
        turn["content"] = "\n".join([turn["content"], *calls]).lstrip("\n")
    return turn | ({"tool_call_id": message.call_id} if message.call_id else {})


@lru_cache(maxsize=4)
def _takes_calls(model: Tokenizer) -> bool:
    """Whether the template writes a past call itself. One that can't be used with tools at all is an error."""
    asked = [{"role": "user", "content": "Hi"}]
    if not model.tokenizer.chat_template or "trial_tool" not in _apply(model, asked, [_TRIAL_TOOL]):
        raise GroundruleError("this model's chat template takes no tools: choose a model that was trained to call them")
    call = ToolCall("trial_tool", {"key": "trial value"}, "trialcall")
    later = [Message("assistant", "", (call,)), Message("tool", "Done", call_id=call.id)]
    text = _apply(model, asked + [_turn(model, message, True) for message in later], [_TRIAL_TOOL])
    if "trial value" in text and not any(each.arguments == call.arguments for each in read_calls(text, [_TRIAL_TOOL])):
        raise GroundruleError("this model writes tool calls in a form other than JSON, which can't be read")
    return "trial value" in text
