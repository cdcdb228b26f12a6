"""GRAD as a LangChain chat model."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForLLMRun, CallbackManagerForLLMRun
from langchain_core.documents import Document
from langchain_core.exceptions import ContextOverflowError, OutputParserException
from langchain_core.language_models import BaseChatModel, LangSmithParams, LanguageModelInput, ModelProfile
from langchain_core.language_models.chat_models import agenerate_from_stream, generate_from_stream
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.output_parsers import JsonOutputParser, PydanticOutputParser
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable, RunnableLambda
from langchain_core.utils.function_calling import convert_to_json_schema, convert_to_openai_tool
from langchain_core.utils.pydantic import is_basemodel_subclass
from pydantic import ConfigDict, Field

from groundrule.background import off_loop, stepwise
from groundrule.errors import PromptTooLongError
from groundrule.evidence.selection import gather
from groundrule.integrations.langchain.convert import PROVIDER, message_fields, to_messages, to_passages
from groundrule.integrations.settings import GradSettings
from groundrule.types import Answer, Passage


class ChatGrad(GradSettings, BaseChatModel):
    """A model whose answers follow, and cite, its evidence.

    The evidence is the call's `documents=`, or else what `retriever` finds, or else what the prompt already holds.
    `response_metadata` has the citations, and `guided` there says whether any evidence guided the answer.
    """

    model_config = ConfigDict(extra="forbid")

    retriever: Runnable[str, list[Document]] | None = Field(default=None, exclude=True)
    streaming: bool = False

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: str | bool | dict[str, Any] | None = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """A call that `tool_choice` forces always fits its tool's schema, so `strict` changes nothing."""
        choice = tool_choice["function"]["name"] if isinstance(tool_choice, dict) else tool_choice or "auto"
        kwargs.pop("strict", None)
        choice = "any" if choice in (True, "required") else choice
        return self.bind(tools=[*map(convert_to_openai_tool, tools)], tool_choice=choice, **kwargs)

    def with_structured_output(
        self,
        schema: dict[str, Any] | type,
        *,
        include_raw: bool = False,
        method: str = "json_schema",
        strict: bool | None = None,
        **kwargs: Any,
    ) -> Runnable[LanguageModelInput, Any]:
        """Decoding is held to the schema whatever the `method`, so any model can do this."""
        wanted = convert_to_json_schema(schema)
        traced = {"kwargs": {"method": method}, "schema": wanted}
        llm = self.bind(
            response_format={"json_schema": {"schema": wanted}}, ls_structured_output_format=traced, **kwargs
        )
        parser = JsonOutputParser()
        if isinstance(schema, type) and is_basemodel_subclass(schema):
            parser = PydanticOutputParser(pydantic_object=schema)

        def with_raw(raw: AIMessage) -> dict[str, Any]:
            try:
                return {"raw": raw, "parsed": parser.invoke(raw), "parsing_error": None}
            except OutputParserException as error:
                return {"raw": raw, "parsed": None, "parsing_error": error}

        return llm | RunnableLambda(with_raw if include_raw else parser.invoke)

    def _resolve_model_profile(self) -> ModelProfile:
        return {"text_inputs": True, "image_inputs": False, "text_outputs": True, "structured_output": True}

    def _get_ls_params(self, stop: list[str] | None = None, **kwargs: Any) -> LangSmithParams:
        return super()._get_ls_params(stop or self.stop, **kwargs) | {"ls_provider": PROVIDER}

    @property
    def _llm_type(self) -> str:
        return "groundrule-grad"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        others = {"abstention": self.abstention, "graph": self.graph, "exact": self.exact}
        return {"model_name": self.model_name, **others, **self.options}

    def get_token_ids(self, text: str) -> list[int]:
        return self.grad.model.encode(text)

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return generate_from_stream(self._stream(messages, stop, **kwargs))

    async def _agenerate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: AsyncCallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return await agenerate_from_stream(self._astream(messages, stop, **kwargs))

    def _astream(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: AsyncCallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> AsyncIterator[ChatGenerationChunk]:
        return stepwise(self._stream(messages, stop, **kwargs))

    def _stream(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> Iterator[ChatGenerationChunk]:
        options: dict[str, Any] = self._with_passages(messages, kwargs) | ({} if stop is None else {"stop": stop})
        for name in ("stream", "ls_structured_output_format"):
            options.pop(name, None)
        if wanted := options.pop("response_format", None):
            options["schema"] = wanted.get("json_schema", {}).get("schema", {"type": "object"})
        try:
            for event in self.grad.stream(to_messages(messages), **options):
                if isinstance(event, Answer):
                    fields = message_fields(event)
                    fields["response_metadata"]["model_name"] = self.model_name
                    yield ChatGenerationChunk(message=AIMessageChunk(content="", chunk_position="last", **fields))
                else:
                    yield ChatGenerationChunk(message=AIMessageChunk(content=event))
        except PromptTooLongError as error:
            raise ContextOverflowError(str(error)) from error

    # Retrieval comes before LangChain's cache is consulted, so that the key covers the evidence.
    def _generate_with_cache(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return super()._generate_with_cache(messages, *args, **self._with_passages(messages, kwargs))

    async def _agenerate_with_cache(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        kwargs = await off_loop(lambda: self._with_passages(messages, kwargs))
        return await super()._agenerate_with_cache(messages, *args, **kwargs)

    def _with_passages(self, messages: list[BaseMessage], kwargs: dict[str, Any]) -> dict[str, Any]:
        if "passages" in kwargs:
            return kwargs
        others = {name: value for name, value in kwargs.items() if name != "documents"}
        return others | {"passages": find_passages(messages, kwargs.get("documents"), self.retriever)}


def find_passages(
    messages: Sequence[BaseMessage],
    documents: Sequence[Document | str] | None,
    retriever: Runnable[str, list[Document]] | None,
) -> list[Passage] | None:
    if documents is not None:
        return to_passages(documents)
    return gather(to_messages(messages), lambda query: to_passages(retriever.invoke(query))) if retriever else None
