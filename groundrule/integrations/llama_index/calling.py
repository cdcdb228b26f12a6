"""Tools and structured output, for a model whose `chat` takes `tools` and a `schema`."""

from collections.abc import AsyncGenerator, Generator, Sequence
from typing import Any

from llama_index.core.base.llms.types import ChatMessage, ChatResponse
from llama_index.core.llms.function_calling import FunctionCallingLLM
from llama_index.core.llms.llm import ToolSelection
from llama_index.core.prompts import PromptTemplate
from llama_index.core.tools import BaseTool
from pydantic import BaseModel

from groundrule.errors import GroundruleError
from groundrule.integrations.llama_index.convert import to_message

Keywords = dict[str, Any] | None


class CallingLLM(FunctionCallingLLM):
    """A structured answer is streamed in one piece."""

    def _prepare_chat_with_tools(
        self,
        tools: Sequence[BaseTool],
        user_msg: str | ChatMessage | None = None,
        chat_history: list[ChatMessage] | None = None,
        verbose: bool = False,
        allow_parallel_tool_calls: bool = False,
        tool_required: bool = False,
        **kwargs: Any,
    ) -> dict[str, Any]:
        messages = list(chat_history or ())
        if isinstance(user_msg, str):
            user_msg = ChatMessage(user_msg)
        if user_msg:
            messages.append(user_msg)
        choice = kwargs.pop("tool_choice", None) or "auto"
        if choice == "required" or (tool_required and choice == "auto"):
            choice = "any"
        described = [tool.metadata.to_openai_tool(skip_length_check=True) for tool in tools]
        return {"messages": messages, "tools": described, "tool_choice": choice, **kwargs}

    def _validate_chat_with_tools_response(
        self, response: ChatResponse, tools: Sequence[BaseTool], allow_parallel_tool_calls: bool = False, **_: Any
    ) -> ChatResponse:
        if not allow_parallel_tool_calls:
            calls = [block for block in response.message.blocks if block.block_type == "tool_call"]
            for call in calls[1:]:
                response.message.blocks.remove(call)
        return response

    def get_tool_calls_from_response(
        self, response: ChatResponse, error_on_no_tool_call: bool = True, **_: Any
    ) -> list[ToolSelection]:
        calls = to_message(response.message).calls
        if error_on_no_tool_call and not calls:
            raise GroundruleError("the model called no tool")
        return [ToolSelection(tool_id=call.id, tool_name=call.name, tool_kwargs=dict(call.arguments)) for call in calls]

    def structured_predict[Model: BaseModel](
        self, output_cls: type[Model], prompt: PromptTemplate, llm_kwargs: Keywords = None, **prompt_args: Any
    ) -> Model:
        messages = self._get_messages(prompt, **prompt_args)
        response = self.chat(messages, schema=output_cls.model_json_schema(), **llm_kwargs or {})
        return output_cls.model_validate_json(response.message.content or "")

    async def astructured_predict[Model: BaseModel](
        self, output_cls: type[Model], prompt: PromptTemplate, llm_kwargs: Keywords = None, **prompt_args: Any
    ) -> Model:
        messages = self._get_messages(prompt, **prompt_args)
        response = await self.achat(messages, schema=output_cls.model_json_schema(), **llm_kwargs or {})
        return output_cls.model_validate_json(response.message.content or "")

    def stream_structured_predict[Model: BaseModel](
        self, output_cls: type[Model], prompt: PromptTemplate, llm_kwargs: Keywords = None, **prompt_args: Any
    ) -> Generator[Model]:
        yield self.structured_predict(output_cls, prompt, llm_kwargs, **prompt_args)

    async def astream_structured_predict[Model: BaseModel](
        self, output_cls: type[Model], prompt: PromptTemplate, llm_kwargs: Keywords = None, **prompt_args: Any
    ) -> AsyncGenerator[Model]:
        async def one() -> AsyncGenerator[Model]:
            yield await self.astructured_predict(output_cls, prompt, llm_kwargs, **prompt_args)

        return one()
