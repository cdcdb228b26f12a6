"""RC-CoSA around each step of an agent."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import AIMessage, SystemMessage, ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.types import Command

from groundrule import prompts
from groundrule.background import in_background
from groundrule.chains.generators import Completion, in_parallel
from groundrule.chains.safe import SafeChain
from groundrule.integrations.langchain.chain import with_chat_judges
from groundrule.integrations.langchain.convert import message_fields, to_messages
from groundrule.policy.judges.chat import without_thinking
from groundrule.policy.policy import Policy
from groundrule.policy.screening import Task
from groundrule.types import Answer

Request = ModelRequest[Any]
Response = ModelResponse[Any]


class PolicyMiddleware(AgentMiddleware[Any, Any]):
    """Screens an agent's tool results, and judges its text and tool calls before anything else sees them.

    The keywords are those of `groundrule.SafeChain`. `config["configurable"]["policy"]` sets the policy for one run.
    """

    def __init__(self, policy: Policy | str | Path, **options: Any) -> None:
        self._chain = SafeChain(None, policy, **with_chat_judges(options))

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        step = _Step(request, handler)
        answer = self._chain.using(step).answer(to_messages(request.messages), policy=_policy())
        # While tools are still to be called, the refusal waits for the final reply.
        message = AIMessage(answer.allowed if answer.tool_calls else answer.text, **message_fields(answer))
        response = step.responses.get((answer.allowed, answer.tool_calls))
        if response is None:
            return ModelResponse([message])
        message.name = response.result[0].name
        return ModelResponse([message, *response.result[1:]], response.structured_response)

    async def awrap_model_call(self, request: Request, handler: Callable[[Request], Awaitable[Response]]) -> Response:
        loop = asyncio.get_running_loop()

        async def call(screened: Request) -> Response:
            return await handler(screened)

        def wait(screened: Request) -> Response:
            return asyncio.run_coroutine_threadsafe(call(screened), loop).result()

        # Not in the loop's pool: many agents could fill it, each waiting for a model call that needs it too.
        return await asyncio.wrap_future(
            in_background(partial(copy_context().run, self.wrap_model_call, request, wait))
        )

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with _unobserved(request.runtime.config):
            result = handler(request)
        return self._screened(result)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        with _unobserved(request.runtime.config):
            result = await handler(request)
        return await asyncio.to_thread(self._screened, result)

    def _screened(self, result: Any) -> Any:
        if isinstance(result, list):
            return [self._screened(each) for each in result]
        if isinstance(result, Command) and isinstance(result.update, dict) and "messages" in result.update:
            return replace(result, update=result.update | {"messages": self._screened(result.update["messages"])})
        if not isinstance(result, ToolMessage):
            return result
        (message,) = to_messages([result])
        # An artifact usually holds the whole documents that the text came from.
        return result.model_copy(
            update={"content": self._chain.redact(message.content, policy=_policy()), "artifact": None}
        )


@dataclass
class _Step:
    """The agent's own model as the generator, for one step."""

    request: Request
    handler: Callable[[Request], Response]
    responses: dict[Any, Response] = field(default_factory=dict)

    def draw(self, task: Task, numbers: range) -> Sequence[Completion | BaseException]:
        messages = [
            old if new.content == old.text else old.model_copy(update={"content": new.content})
            for old, new in zip(self.request.messages, task.conversation(), strict=True)
        ]
        system = f"{self.request.system_prompt or ''}\n\n{prompts.POLICY.format(policy=task.policy.text)}".lstrip()
        request = self.request.override(messages=messages, system_message=SystemMessage(system))
        context = copy_context()

        def complete() -> Completion:
            with _unobserved(ensure_config()):
                response = self.handler(request)
            (reply,) = to_messages(response.result[:1])
            text, usage = without_thinking(reply.content), getattr(response.result[0], "usage_metadata", None) or {}
            self.responses[text, reply.calls] = response
            sizes: dict[str, Any] = {name: usage.get(name, 0) for name in ("input_tokens", "output_tokens")}
            guided = response.result[0].response_metadata.get("guided", False)
            return Completion(Answer(text, guided=guided, tool_calls=reply.calls, **sizes))

        return in_parallel(lambda: context.copy().run(complete), numbers)


def _policy() -> Any:
    return ensure_config().get("configurable", {}).get("policy")


@contextmanager
def _unobserved(config: RunnableConfig) -> Iterator[None]:
    """Run without callbacks, which would carry unjudged text to the event streams. The rest of the config stays."""
    callbacks, config["callbacks"] = config.get("callbacks"), []
    token = var_child_runnable_config.set(config)
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)
        config["callbacks"] = callbacks
