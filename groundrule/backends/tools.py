"""Tool calls, for chat templates that take tools and write a call as JSON."""

import json
import re
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from groundrule.errors import GroundruleError
from groundrule.thinking import CLOSING
from groundrule.types import ToolCall

# A function as OpenAI's API describes one, under the keys "type" and "function".
Tool = Mapping[str, Any]

_OPENER = re.compile(r"[<\[{`]")
_OBJECT_START = re.compile(r'\{\s*"')
_CALL_ID_LENGTH = 9  # as in Mistral's ids


def before_calls(text: str) -> str:
    """The start of a reply that can't belong to a call, or to the tags around one."""
    return _OPENER.split(text, maxsplit=1)[0]


def read_calls(text: str, tools: Sequence[Tool]) -> tuple[ToolCall, ...]:
    """Every JSON object in a reply that names one of the tools, whatever tags are around it."""
    names = [tool["function"]["name"] for tool in tools]
    decoder = json.JSONDecoder()
    calls = []
    read_up_to = text.rfind(CLOSING) + 1
    for match in _OBJECT_START.finditer(text):
        if match.start() < read_up_to:
            continue
        try:
            found, end = decoder.raw_decode(text, match.start())
            arguments = found.get("arguments", found.get("parameters", {}))
            if isinstance(arguments, str):
                arguments = json.loads(arguments)
        except ValueError:
            continue
        if found.get("name") in names and isinstance(arguments, dict):
            call_id = uuid.uuid4().hex[:_CALL_ID_LENGTH]
            calls.append(ToolCall(found["name"], arguments, call_id))
            read_up_to = end
    return tuple(calls)


def call_schema(tools: Sequence[Tool], choice: str) -> dict[str, Any]:
    """The schema of a call to the tool that `choice` names, or to any of them if it is "any"."""
    schemas = []
    for tool in tools:
        function = tool["function"]
        if choice not in ("any", function["name"]):
            continue
        parameters = function.get("parameters") or {"properties": {}}
        fields = {
            "name": {"const": function["name"]},
            "arguments": {"type": "object", **parameters},
        }
        schemas.append({"type": "object", "properties": fields, "required": list(fields)})
    if not schemas:
        raise GroundruleError(f"tool_choice is {choice!r}, and no such tool is bound")
    return {"anyOf": schemas}


def closed(schema: Any) -> Any:
    """Left to JSON Schema's default, a model could add keys of its own to any object."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, Mapping):
        return schema
    result = {}
    if schema.get("type") == "object" and "properties" in schema:
        result["additionalProperties"] = False
    for key, value in schema.items():
        result[key] = closed(value)
    return result
