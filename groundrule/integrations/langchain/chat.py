"""GRAD as a LangChain chat model."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any

from langchain_core.callbacks import AsyncCallbackManagerForLLMRun, CallbackManagerForLLMRun
from langchain_core.documents import Document
from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import agenerate_from_stream, generate_from_stream
from langchain_core.messages import AIMessageChunk, BaseMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from pydantic import ConfigDict, Field

from groundrule.errors import PromptTooLongError
from groundrule.integrations.langchain.convert import message_fields, to_messages, to_passages
from groundrule.integrations.settings import GradSettings
from groundrule.retrieval.evidence import gather
from groundrule.types import Answer, Passage


class ChatGrad(GradSettings, BaseChatModel):
    """A local model whose answers follow, and cite, its evidence.

    The evidence is the call's `documents=`, or else what `retriever` finds, or else what the prompt already holds.
    `response_metadata` has the citations, and `guided` there says whether any evidence guided the answer.
    """

    model_config = ConfigDict(extra="forbid")

    retriever: Runnable[str, list[Document]] | None = Field(default=None, exclude=True)

    @property
    def _llm_type(self) -> str:
        return "groundrule-grad"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        return {"model_name": self.model_name, "abstention": self.abstention, "graph": self.graph, **self.options}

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
        # One step at a time in a worker thread, so that cancelling the task stops the computing.
        return await agenerate_from_stream(self._astream(messages, stop, **kwargs))

    def _stream(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> Iterator[ChatGenerationChunk]:
        options: dict[str, Any] = self._with_passages(messages, kwargs) | ({} if stop is None else {"stop": stop})
        options.pop("stream", None)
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
        kwargs = await asyncio.to_thread(self._with_passages, messages, kwargs)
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
