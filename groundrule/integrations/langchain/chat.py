"""GRAD as a LangChain chat model."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForLLMRun, CallbackManagerForLLMRun
from langchain_core.documents import Document
from langchain_core.exceptions import ContextOverflowError, OutputParserException
from langchain_core.language_models import BaseChatModel, LangSmithParams, LanguageModelInput, ModelProfile
from langchain_core.language_models.chat_models import agenerate_from_stream, generate_from_stream
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.output_parsers import JsonOutputParser, PydanticOutputParser
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda, ensure_config
from langchain_core.utils.function_calling import convert_to_json_schema, convert_to_openai_tool
from langchain_core.utils.pydantic import is_basemodel_subclass
from langchain_core.vectorstores import VectorStoreRetriever
from pydantic import ConfigDict, Field

from groundrule import defaults
from groundrule.backends.base import Backend
from groundrule.background import off_loop, stepwise
from groundrule.chains.request import Request
from groundrule.errors import PromptTooLongError
from groundrule.integrations.langchain.chat_backend import SCREENED, quiet_chat_backend
from groundrule.integrations.langchain.convert import PROVIDER, message_fields, to_messages, to_passages
from groundrule.integrations.langchain.provenance import template_values
from groundrule.integrations.langchain.store import FaissVectorStore
from groundrule.integrations.settings import GradSettings
from groundrule.types import Answer, Passage

_REQUEST_FIELDS = ("passages", "rewrites", "template", "abstention", "schema", "tools", "tool_choice")


class ChatGrad(GradSettings, BaseChatModel):
    """A model whose answers follow, and cite, its evidence.

    The evidence is the call's `documents=`, or else what `retriever` finds, or else what the prompt
    holds. `response_metadata` has the citations.

    Args:
        retriever: Searched for each question, with the call's config.
        streaming: Whether `invoke` reports each token to the callbacks.
        **settings: Those of `groundrule.Grad`. `model` may be a LangChain model too.
    """

    model_config = ConfigDict(extra="forbid")

    retriever: Runnable[str, list[Document]] | None = Field(default=None, exclude=True)
    streaming: bool = False

    # LangChain gives a model's hooks no config, and the retriever needs it. So each way in finds the
    # evidence first, which also puts the evidence in the key of LangChain's cache.

    def invoke(self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        return super().invoke(input, config, **self._with_passages(input, kwargs, config))

    async def ainvoke(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AIMessage:
        return await super().ainvoke(input, config, **await self._awith_passages(input, kwargs, config))

    def stream(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Iterator[AIMessageChunk]:
        yield from super().stream(input, config, **self._with_passages(input, kwargs, config))

    async def astream(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[AIMessageChunk]:
        async for chunk in super().astream(input, config, **await self._awith_passages(input, kwargs, config)):
            yield chunk

    def _chat_model_stream_v3(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Any:
        return super()._chat_model_stream_v3(input, config, **self._with_passages(input, kwargs, config))

    async def _achat_model_stream_v3(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> Any:
        kwargs = await self._awith_passages(input, kwargs, config)
        return await super()._achat_model_stream_v3(input, config, **kwargs)

    def _generate_with_cache(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return super()._generate_with_cache(messages, *args, **self._with_passages(messages, kwargs))

    async def _agenerate_with_cache(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        return await super()._agenerate_with_cache(messages, *args, **await self._awith_passages(messages, kwargs))

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: str | bool | dict[str, Any] | None = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        """A call that `tool_choice` forces always fits its tool's schema, so `strict` changes nothing."""
        choice = tool_choice or "auto"
        if isinstance(choice, dict):
            choice = choice["function"]["name"]
        elif choice in (True, "required"):
            choice = "any"
        kwargs.pop("strict", None)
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
        """Whatever the `method`, our own decoding is held to the schema, and any other model is given it."""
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
        inner = {"generator": self.model.dict()} if isinstance(self.model, BaseChatModel) else {}
        return {"model_name": self.model_name, "exact": self.exact, **inner, **self.stage_settings, **self.options}

    def _new_backend(self) -> Backend:
        if isinstance(self.model, Runnable):
            return quiet_chat_backend(self.model)
        return super()._new_backend()

    def get_token_ids(self, text: str) -> list[int]:
        if isinstance(self.model, BaseChatModel):
            return self.model.get_token_ids(text)
        if self.grad.model is None:
            return super().get_token_ids(text)
        ids: list[int] = self.grad.model.encode(text)
        return ids

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return generate_from_stream(self._chunks(messages, stop, kwargs, streaming=False))

    async def _agenerate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: AsyncCallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        return await agenerate_from_stream(stepwise(self._chunks(messages, stop, kwargs, streaming=False)))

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
        return self._chunks(messages, stop, kwargs, streaming=True)

    def _chunks(
        self, messages: list[BaseMessage], stop: list[str] | None, kwargs: dict[str, Any], *, streaming: bool
    ) -> Iterator[ChatGenerationChunk]:
        options = dict(self._with_passages(messages, kwargs))
        for name in ("stream", "ls_structured_output_format"):
            options.pop(name, None)
        if stop is not None:
            options["stop"] = stop
        wanted = options.pop("response_format", None)
        if wanted:
            options["schema"] = wanted.get("json_schema", {}).get("schema", {"type": "object"})
        fields = {name: options.pop(name) for name in _REQUEST_FIELDS if name in options}
        request = Request(to_messages(messages), options=options, **fields)
        try:
            for event in self.grad.pipeline.run(request, streaming=streaming):
                yield ChatGenerationChunk(message=self._chunk(event))
        except PromptTooLongError as error:
            raise ContextOverflowError(str(error)) from error

    def _chunk(self, event: str | Answer) -> AIMessageChunk:
        if isinstance(event, str):
            return AIMessageChunk(content=event)
        fields = message_fields(event)
        fields["response_metadata"]["model_name"] = self.model_name
        return AIMessageChunk(content="", chunk_position="last", **fields)

    def _with_passages(
        self, input: LanguageModelInput, kwargs: dict[str, Any], config: RunnableConfig | None = None
    ) -> dict[str, Any]:
        """The call's keywords, with its `passages` and what is known of its `template`."""
        if "passages" in kwargs:
            return kwargs
        others = dict(kwargs)
        messages = self._convert_input(input).to_messages()
        retriever = self.retriever
        if ensure_config(config)["configurable"].get(SCREENED):
            retriever = None
        request = with_documents(read_request(messages, config), others.pop("documents", None), retriever, config)
        if request.search:
            request = self.grad.pipeline.retrieve_ahead(request)
        return others | {"passages": request.passages, "rewrites": request.rewrites, "template": request.template}

    async def _awith_passages(
        self, input: LanguageModelInput, kwargs: dict[str, Any], config: RunnableConfig | None = None
    ) -> dict[str, Any]:
        if self.retriever and "passages" not in kwargs:
            return await off_loop(partial(self._with_passages, input, kwargs, config))
        return self._with_passages(input, kwargs, config)


def read_request(messages: Sequence[BaseMessage], config: RunnableConfig | None) -> Request:
    """The messages, with what the call that `config` belongs to knows of their template."""
    turns = to_messages(messages)
    return Request(turns, template=template_values(turns, config))


def with_documents(
    request: Request,
    documents: Sequence[Document | str] | None,
    retriever: Runnable[str, list[Document]] | None,
    config: RunnableConfig | None,
) -> Request:
    """The retriever is run with `config`, which may hold the filter for this user or tenant."""
    if documents is not None:
        return replace(request, passages=to_passages(documents))
    if retriever is None:
        return request

    config = ensure_config(config)
    config.pop("run_id", None)
    config.pop("run_name", None)

    def search(query: str) -> list[Passage]:
        return to_passages(retriever.invoke(query, config, **_widening(retriever)))

    return replace(request, search=search)


def _widening(retriever: Runnable[str, list[Document]]) -> dict[str, Any]:
    """We choose among what is found, so a vector store is asked for more, unless the app has said how many."""
    if not isinstance(retriever, VectorStoreRetriever) or "k" in retriever.search_kwargs:
        return {}
    if isinstance(retriever.vectorstore, FaissVectorStore) and retriever.search_type == "similarity":
        return {"k": defaults.WIDE_SEARCH, "whole": True}
    return {"k": defaults.WIDE_SEARCH}
