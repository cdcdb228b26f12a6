"""Messages and tools as the text of a model's chat template."""

import bisect
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from jinja2 import TemplateError

from groundrule.backends.base import answer_room
from groundrule.backends.tools import Tool, read_calls
from groundrule.errors import GroundruleError
from groundrule.guidance.encoded_prompt import EncodedPrompt, locate
from groundrule.runtime.loading import LOADED_MODELS
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.task import Task, has_slot
from groundrule.types import Evidence, Message, ToolCall

_TRIAL_TOOL = {
    "type": "function",
    "function": {"name": "trial_tool", "description": "A trial.", "parameters": {}},
}

Turn = dict[str, Any]


def fit_prompt(tokenizer: Tokenizer, task: Task) -> EncodedPrompt:
    """A task's prompt with as much evidence, best first, as leaves room for the answer."""
    relevances = [sentence.relevance for sentence in task.evidence]
    ranking = sorted(range(len(relevances)), key=relevances.__getitem__, reverse=True)

    def encode(count: int) -> EncodedPrompt:
        kept = [task.evidence[at] for at in sorted(ranking[:count])]
        return encode_prompt(tokenizer, replace(task, evidence=kept).prompt(), kept, task.tools)

    def length(count: int) -> int:
        return len(encode(count).ids)

    room = tokenizer.window - answer_room(tokenizer.window, task.options.max_tokens)
    prompt = encode(len(ranking))
    if len(prompt.ids) <= room or not has_slot(task.messages):
        return prompt
    fitting = bisect.bisect(range(1, len(ranking)), room, key=length)
    return encode(max(fitting, 1))


def encode_prompt(
    tokenizer: Tokenizer,
    messages: Sequence[Message],
    evidence: Sequence[Evidence],
    tools: Sequence[Tool] = (),
) -> EncodedPrompt:
    """The messages as tokens, with the place of each sentence of `evidence` among them."""
    text = render(tokenizer, messages, tools)
    if tokenizer.tokenizer.chat_template:
        return locate(tokenizer, text, evidence)
    if evidence:
        text += "\nAnswer:\n"
    return locate(tokenizer, text, evidence, add_special_tokens=True)


def render(tokenizer: Tokenizer, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> str:
    """The messages in the chat template, or one after another if the model has none."""
    if tools:
        structured_calls = _template_writes_calls(tokenizer)
    else:
        structured_calls = False
        messages = _without_calls(messages)
    turns = [_turn(tokenizer, message, structured_calls) for message in messages]
    if not tokenizer.tokenizer.chat_template:
        return "\n\n".join(turn["content"] for turn in turns)
    try:
        return _apply(tokenizer, turns, tools)
    except TemplateError:
        turns = _alternating_turns(tokenizer, messages)
    try:
        return _apply(tokenizer, turns, tools)
    except TemplateError as error:
        problem = f"the model's chat template refuses these messages: {error}"
        raise GroundruleError(problem) from error


def _without_calls(messages: Sequence[Message]) -> list[Message]:
    """A model that has no tools to call would only imitate past calls."""
    kept = []
    for message in messages:
        if message.content or not message.calls:
            kept.append(replace(message, calls=()))
    return kept


def _alternating_turns(tokenizer: Tokenizer, messages: Sequence[Message]) -> list[Turn]:
    """Some templates take only user and assistant turns, strictly in alternation."""
    turns: list[Turn] = []
    for message in messages:
        role = "assistant" if message.role == "assistant" else "user"
        content = _turn(tokenizer, message, structured_calls=False)["content"]
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += "\n\n" + content
        else:
            turns.append({"role": role, "content": content})
    return turns


def _apply(tokenizer: Tokenizer, turns: Sequence[Turn], tools: Sequence[Tool]) -> str:
    options = {"tools": list(tools) or None, "tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
    return str(tokenizer.tokenizer.apply_chat_template(turns, **options))


def _turn(tokenizer: Tokenizer, message: Message, structured_calls: bool) -> Turn:
    """Calls go in the turn's "tool_calls" if `structured_calls`, and else in its text as JSON."""
    turn: Turn = {"role": message.role, "content": tokenizer.defuse(message.content)}
    for call in message.calls:
        text = tokenizer.defuse(json.dumps({"name": call.name, "arguments": call.arguments}))
        if structured_calls:
            entry = {"type": "function", "id": call.id, "function": json.loads(text)}
            turn.setdefault("tool_calls", []).append(entry)
        else:
            turn["content"] = (turn["content"] + "\n" + text).lstrip("\n")
    if message.call_id:
        turn["tool_call_id"] = message.call_id
    return turn


def takes_tools(tokenizer: Tokenizer) -> bool:
    try:
        _template_writes_calls(tokenizer)
    except GroundruleError, TemplateError:
        return False
    return True


@lru_cache(maxsize=LOADED_MODELS)
def _template_writes_calls(tokenizer: Tokenizer) -> bool:
    """Whether the template writes a past call itself. One that can't use tools is an error."""
    turns = [{"role": "user", "content": "Hi"}]
    has_template = bool(tokenizer.tokenizer.chat_template)
    if not has_template or "trial_tool" not in _apply(tokenizer, turns, [_TRIAL_TOOL]):
        raise GroundruleError("this model's chat template takes no tools: choose a model that was trained to call them")

    call = ToolCall("trial_tool", {"key": "trial value"}, "trialcall")
    for message in (Message("assistant", "", (call,)), Message("tool", "Done", call_id=call.id)):
        turns.append(_turn(tokenizer, message, structured_calls=True))
    text = _apply(tokenizer, turns, [_TRIAL_TOOL])
    if "trial value" not in text:
        return False
    for written in read_calls(text, [_TRIAL_TOOL]):
        if written.arguments == call.arguments:
            return True
    raise GroundruleError("this model writes tool calls in a form other than JSON, which can't be read")
