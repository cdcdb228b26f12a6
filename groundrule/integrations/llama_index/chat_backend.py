"""A LlamaIndex model as the generator."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from llama_index.core.llms import LLM
from llama_index.core.llms.function_calling import FunctionCallingLLM
from llama_index.core.output_parsers.utils import extract_json_str
from llama_index.core.tools import FunctionTool, ToolMetadata

from groundrule.backends.chat_model import ChatBackend
from groundrule.errors import GroundruleError
from groundrule.integrations.llama_index.convert import from_message, to_answer
from groundrule.task import Task
from groundrule.thinking import without_thinking
from groundrule.types import Answer, Message, Tool, ToolCall


def chat_backend(llm: LLM) -> ChatBackend:
    return ChatBackend(partial(_write, llm))


def reply(llm: LLM, messages: Sequence[Message], **options: Any) -> Answer:
    return to_answer(llm.chat(list(map(from_message, messages)), **options))


def _write(llm: LLM, task: Task) -> Iterator[str | Answer]:
    options = task.options.sampling()
    if task.tools:
        yield _reply_with_tools(llm, task)
    elif task.schema is not None:  # the prompt holds it, since LlamaIndex's models take only a class
        answer = reply(llm, task.prompt(), **options)
        yield replace(answer, text=extract_json_str(without_thinking(answer.text)))
    elif task.streaming:
        answer = Answer("")
        text = ""
        for response in llm.stream_chat(list(map(from_message, task.prompt())), **options):
            answer = to_answer(response)
            text += response.delta or ""
            yield response.delta or ""
        yield replace(answer, text=text)
    else:
        yield reply(llm, task.prompt(), **options)


def _reply_with_tools(llm: LLM, task: Task) -> Answer:
    if not isinstance(llm, FunctionCallingLLM):
        raise GroundruleError(f"{type(llm).__name__} can't call tools")
    tools = [tool for tool in task.tools if task.tool_choice in ("auto", "any", tool["function"]["name"])]
    response = llm.chat_with_tools(
        list(map(_described, tools)),
        chat_history=list(map(from_message, task.prompt())),
        allow_parallel_tool_calls=True,
        tool_required=task.tool_choice != "auto",
        **task.options.sampling(),
    )
    calls = []
    for call in llm.get_tool_calls_from_response(response, error_on_no_tool_call=False):
        calls.append(ToolCall(call.tool_name, call.tool_kwargs, call.tool_id))
    return replace(to_answer(response), tool_calls=tuple(calls))


@dataclass
class _Description(ToolMetadata):
    """A tool whose parameters are a JSON schema, and no class."""

    parameters: Mapping[str, Any] = field(default_factory=dict)

    def get_parameters_dict(self) -> dict[str, Any]:
        return dict(self.parameters)


def _described(tool: Tool) -> FunctionTool:
    """It is only shown to the model. The agent runs the real one."""
    function = tool["function"]
    description = _Description(function.get("description", ""), function["name"], parameters=function["parameters"])
    return FunctionTool(fn=lambda: None, metadata=description)
