"""A LangChain model as the generator."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig, ensure_config, patch_config

from groundrule.backends.chat_model import ChatBackend
from groundrule.background import each_within
from groundrule.integrations.langchain.convert import from_messages, to_answer
from groundrule.integrations.langchain.privacy import private_config, unobserved
from groundrule.task import Task
from groundrule.types import Answer

# In the config of a call whose prompt holds evidence that a policy has screened, so that no more is fetched.
SCREENED = "groundrule_screened"


def chat_backend(llm: Runnable[Any, Any]) -> ChatBackend:
    return ChatBackend(partial(_write, llm))


def quiet_chat_backend(llm: Runnable[Any, Any]) -> ChatBackend:
    """The caller's callbacks get neither the model's unverified text, nor its usage a second time."""

    def write(task: Task) -> Iterator[str | Answer]:
        config = private_config(ensure_config())
        config["callbacks"] = []
        return each_within(partial(unobserved, config), _write(llm, task))

    return ChatBackend(write)


def _write(llm: Any, task: Task) -> Iterator[str | Answer]:
    options = task.options.sampling()
    if task.tools and task.tool_choice == "auto":
        llm = llm.bind_tools(task.tools)
    elif task.tools:
        llm = llm.bind_tools(task.tools, tool_choice=task.tool_choice)
    elif task.schema is not None:
        yield _structured_reply(llm, task)
        return
    if not task.streaming:
        yield _as_answer(llm.invoke(from_messages(task.prompt()), screened_config(), **options))
        return

    whole: Any = None
    text = ""
    for chunk in llm.stream(from_messages(task.prompt()), screened_config(), **options):
        if isinstance(chunk, str):
            chunk = AIMessageChunk(content=chunk)
        whole = chunk if whole is None else whole + chunk
        text += chunk.text
        yield str(chunk.text)
    yield replace(_as_answer(whole or ""), text=text)


def _structured_reply(llm: Any, task: Task) -> Answer:
    """Each model has its own way to hold a reply to a schema, which may be a tool call."""
    structured = llm.with_structured_output({"title": "Answer", **(task.schema or {})}, include_raw=True)
    output = structured.invoke(from_messages(task.prompt()), screened_config())
    answer = replace(_as_answer(output["raw"]), tool_calls=())
    if output["parsed"] is None:
        return answer
    return replace(answer, text=json.dumps(output["parsed"], ensure_ascii=False))


def _as_answer(output: str | BaseMessage) -> Answer:
    if isinstance(output, str):
        return Answer(output)
    return to_answer(output)


def screened_config() -> RunnableConfig:
    return patch_config(ensure_config(), configurable={SCREENED: True})
