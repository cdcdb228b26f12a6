"""Tool calls, for chat templates that take tools and write a call as JSON."""

import json
import re
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.types import ToolCall

# A function as OpenAI's API describes one, under the keys "type" and "function".
Tool = Mapping[str, Any]

_OPENER = re.compile(r"[<\[{`]")


def before_calls(text: str) -> str:
    """The start of a reply that can't belong to a call, or to the tags around one."""
    return _OPENER.split(text, maxsplit=1)[0]


def read_calls(text: str, tools: Sequence[Tool]) -> tuple[ToolCall, ...]:
    """Every JSON object in a reply that names one of the tools, whatever tags are around it."""
    names, decoder = [tool["function"]["name"] for tool in tools], json.JSONDecoder()
    calls, done = [], text.rfind("</think>") + 1
    for start in re.finditer(r'\{\s*"', text):
        with suppress(ValueError):
            found, end = decoder.raw_decode(text, start.start())
            arguments = found.get("arguments", found.get("parameters", {}))
            arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
            if start.start() >= done and found.get("name") in names and isinstance(arguments, dict):
                calls.append(ToolCall(found["name"], arguments, uuid.uuid4().hex[:9]))  # Mistral's ids have nine
                done = end
    return tuple(calls)


def call_schema(tools: Sequence[Tool], choice: str) -> dict[str, Any]:
    """The schema of a call to the tool that `choice` names, or to any of them if it is "any"."""
    functions = [tool["function"] for tool in tools if choice in ("any", tool["function"]["name"])]
    if not functions:
        raise GroundruleError(f"tool_choice is {choice!r}, and no such tool is bound")

    def call(function: Mapping[str, Any]) -> dict[str, Any]:
        arguments = {"type": "object", **(function.get("parameters") or {"properties": {}})}
        fields = {"name": {"const": function["name"]}, "arguments": arguments}
        return {"type": "object", "properties": fields, "required": list(fields)}

    return {"anyOf": [call(function) for function in functions]}


def closed(schema: Any) -> Any:
    """Left to JSON Schema's default, a model could add keys of its own to any object."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, Mapping):
        return schema
    closes = schema.get("type") == "object" and "properties" in schema
    return ({"additionalProperties": False} if closes else {}) | {key: closed(value) for key, value in schema.items()}
