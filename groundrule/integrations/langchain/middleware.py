"""RC-CoSA around each step of an agent."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import AIMessage, SystemMessage
from langchain_core.runnables import ensure_config
from langgraph.errors import GraphBubbleUp, GraphInterrupt, ParentCommand

from groundrule.backends.base import Capabilities
from groundrule.backends.chat_model import in_parallel
from groundrule.background import off_loop
from groundrule.chains.request import Request
from groundrule.chains.safe import SafeChain
from groundrule.integrations.langchain.backends import with_chat_judges
from groundrule.integrations.langchain.convert import message_fields, to_answer, to_messages
from groundrule.integrations.langchain.privacy import private_config, unobserved
from groundrule.integrations.langchain.reasoning import ReasoningStore
from groundrule.integrations.langchain.tool_output import ToolOutputScreen
from groundrule.policy.completion import arguments_of
from groundrule.policy.policy import Policy
from groundrule.task import Task
from groundrule.thinking import without_thinking
from groundrule.types import Answer, ToolCall

ModelHandler = Callable[[ModelRequest[Any]], ModelResponse[Any]]


class PolicyMiddleware(AgentMiddleware[Any, Any]):
    """Screens an agent's tool results, and judges its text and tool calls before anything sees them.

    Args:
        policy: A `Policy`, its text, or the path of its file. `config["configurable"]["policy"]` sets
            another for one run, and `config["configurable"]["user"]` says who is asking.
        **options: Those of `groundrule.SafeChain`. `judge` and `helpfulness` may be chat models too.
    """

    def __init__(self, policy: Policy | str | Path, **options: Any) -> None:
        self._chain = SafeChain(None, policy, **with_chat_judges(options))
        self._reasoning = ReasoningStore()

    def wrap_model_call(self, request: ModelRequest[Any], handler: ModelHandler) -> ModelResponse[Any]:
        model = _AgentModel(request, handler, self._reasoning)
        messages = [*filter(None, [request.system_message]), *request.messages]
        with unobserved(private_config(ensure_config())):
            answer = self._chain.using(model).run(Request(to_messages(messages), user=_user()), _policy())
        # While tools are still to be called, the refusal waits for the final reply.
        text = answer.allowed if answer.tool_calls else answer.text
        message = AIMessage(text, **message_fields(answer))
        for each in model.responses.values():
            if answer.tool_calls and answer.tool_calls[0] in to_answer(each.result[0]).tool_calls:
                self._reasoning.keep(message, each.result[0])
                break
        response = model.responses.get((answer.allowed, repr(answer.tool_calls)))
        if response is None:
            return ModelResponse([message])
        reply, *acknowledgements = response.result
        message.name = reply.name
        return ModelResponse([message, *acknowledgements], response.structured_response)

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        loop = asyncio.get_running_loop()
        calls: list[Future[ModelResponse[Any]]] = []

        async def call(screened: ModelRequest[Any]) -> ModelResponse[Any]:
            return await handler(screened)

        def wait(screened: ModelRequest[Any]) -> ModelResponse[Any]:
            future = asyncio.run_coroutine_threadsafe(call(screened), loop)
            calls.append(future)
            return future.result()

        try:
            return await off_loop(partial(self.wrap_model_call, request, wait))
        finally:
            for future in calls:
                future.cancel()

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with self._privately(request):
            try:
                result = handler(request)
            except Exception as error:
                failure = self._screen_error(error)
            else:
                return self._screen(result, _label(request))
        raise failure  # outside the handler, so that it has no link to the original

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with self._privately(request):
            try:
                result = await handler(request)
            except Exception as error:
                failure = await off_loop(partial(self._screen_error, error))
            else:
                return await off_loop(partial(self._screen, result, _label(request)))
        raise failure

    @contextmanager
    def _privately(self, request: ToolCallRequest) -> Iterator[None]:
        """The tool runs with the config and the writer in its runtime, so these are changed in place."""
        runtime = request.runtime
        config, writer = runtime.config.copy(), runtime.stream_writer

        def write(chunk: Any) -> None:
            writer(self._screen(chunk))

        private = private_config(config, write)
        runtime.config.update(private)
        runtime.stream_writer = write
        try:
            with unobserved(private):
                yield
        finally:
            runtime.config.update(config)
            runtime.stream_writer = writer

    def _screen(self, output: Any, label: str = "") -> Any:
        return ToolOutputScreen(partial(self._chain.redact, policy=_policy(), user=_user(), label=label)).screen(output)

    def _screen_error(self, error: Exception) -> Exception:
        """LangGraph also raises to pause a run, or to send a command to the graph above."""
        if isinstance(error, GraphInterrupt):
            for interrupt in error.args[0]:
                interrupt.value = self._screen(interrupt.value)
        elif isinstance(error, ParentCommand):
            return ParentCommand(self._screen(error.args[0]))
        elif not isinstance(error, GraphBubbleUp):
            return self._chain.screen_error(error, _policy(), _user())
        return error


@dataclass
class _AgentModel:
    """The agent's own model as the back end, for one step. `responses` are its replies, by content."""

    request: ModelRequest[Any]
    handler: ModelHandler
    reasoning: ReasoningStore
    responses: dict[tuple[str, str], ModelResponse[Any]] = field(default_factory=dict)
    capabilities: Capabilities = Capabilities(retrieves=True)

    def generate(self, task: Task, numbers: range) -> Iterator[Answer | Exception]:
        system, *turns = task.prompt()
        originals = self.request.messages[-len(turns) :]
        messages: list[Any] = []
        for original, turn in zip(originals, turns, strict=True):
            if turn.role != "assistant" and original.content != turn.content:
                original = original.model_copy(update={"content": turn.content})
            messages.append(self.reasoning.restored(original))
        request = self.request.override(messages=messages, system_message=SystemMessage(system.content))
        return in_parallel(partial(self._reply, request), numbers)

    def _reply(self, request: ModelRequest[Any]) -> Answer:
        response = self.handler(request)
        answer = to_answer(response.result[0])
        self.responses[without_thinking(answer.text), repr(answer.tool_calls)] = response
        return answer


def _label(request: ToolCallRequest) -> str:
    call = request.tool_call
    return arguments_of(ToolCall(call["name"], call["args"], ""))


def _policy() -> Any:
    return ensure_config()["configurable"].get("policy")


def _user() -> Any:
    return ensure_config()["configurable"].get("user")
