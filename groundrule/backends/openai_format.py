"""Tasks and answers in the form of OpenAI's chat completions."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from groundrule.backends.chat_model import finish_reason
from groundrule.backends.tools import closed
from groundrule.task import Task
from groundrule.types import Answer, Message, ToolCall

_REASONING_KEYS = ("reasoning_content", "reasoning")


def as_turns(messages: Sequence[Message], *, with_tools: bool) -> list[Any]:
    """A server that is given no tools gets a past result as plain text."""
    turns = []
    for message in messages:
        turn: dict[str, Any] = {"role": message.role, "content": message.content}
        if message.role == "tool" and with_tools:
            turn["tool_call_id"] = message.call_id
        elif message.role == "tool":
            turn["role"] = "user"
        if message.calls and with_tools:
            turn["tool_calls"] = list(map(_written_call, message.calls))
        turns.append(turn)
    return turns


def request_fields(task: Task) -> dict[str, Any]:
    fields = task.options.sampling()
    if task.schema is not None:
        named = {"name": "answer", "schema": closed(task.schema)}
        fields["response_format"] = {"type": "json_schema", "json_schema": named}
    if task.tools:
        fields["tools"] = list(task.tools)
        if task.tool_choice == "any":
            fields["tool_choice"] = "required"
        elif task.tool_choice != "auto":
            fields["tool_choice"] = {"type": "function", "function": {"name": task.tool_choice}}
    return fields


def read_completion(completion: Any) -> Answer:
    choice = completion.choices[0]
    reply = _Reply()
    reply.add(choice.message)
    return reply.answer(choice.finish_reason, completion.usage)


def read_chunks(chunks: Iterable[Any]) -> Iterator[str | Answer]:
    """Yield the text in pieces, and last the answer, unless the stream broke off."""
    reply = _Reply()
    reason = None
    usage = None
    for chunk in chunks:
        usage = chunk.usage or usage
        for choice in chunk.choices or ():
            reason = choice.finish_reason or reason
            if choice.delta:
                yield reply.add(choice.delta)
    if reason:
        yield reply.answer(reason, usage)


class _Reply:
    """A message, put together from its parts."""

    def __init__(self) -> None:
        self._text = ""
        self._reasoning = ""
        self._calls: dict[int, dict[str, str]] = {}

    def add(self, part: Any) -> str:
        """Take a whole message or a chunk of one, and return its text."""
        thoughts = [getattr(part, key, None) for key in _REASONING_KEYS]
        self._reasoning += next((thought for thought in thoughts if isinstance(thought, str)), "")
        for at, call in enumerate(part.tool_calls or ()):
            own = self._calls.setdefault(getattr(call, "index", None) or at, {"id": "", "name": "", "arguments": ""})
            own["id"] = call.id or own["id"]
            if call.function:
                own["name"] += call.function.name or ""
                own["arguments"] += call.function.arguments or ""
        text = _text(part.content)
        self._text += text
        return text

    def answer(self, reason: object, usage: Any) -> Answer:
        calls = []
        for call in self._calls.values():
            calls.append(ToolCall(call["name"], json.loads(call["arguments"] or "{}"), call["id"] or uuid.uuid4().hex))
        return Answer(
            self._text,
            finish_reason=finish_reason(reason),
            input_tokens=getattr(usage, "prompt_tokens", None) or 0,
            output_tokens=getattr(usage, "completion_tokens", None) or 0,
            tool_calls=tuple(calls),
            reasoning=self._reasoning,
        )


def _written_call(call: ToolCall) -> dict[str, Any]:
    function = {"name": call.name, "arguments": json.dumps(call.arguments)}
    return {"id": call.id, "type": "function", "function": function}


def _text(content: Any) -> str:
    """Some servers give a list of parts, with the reasoning among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return str(content or "")
