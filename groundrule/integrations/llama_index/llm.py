"""GRAD as a LlamaIndex LLM."""

from collections.abc import Sequence
from typing import Any

from llama_index.core.base.llms.types import (
    ChatMessage,
    ChatResponse,
    ChatResponseAsyncGen,
    ChatResponseGen,
    CompletionResponse,
    CompletionResponseAsyncGen,
    CompletionResponseGen,
    LLMMetadata,
)
from llama_index.core.llms import LLM
from llama_index.core.llms.callbacks import llm_chat_callback, llm_completion_callback
from llama_index.core.prompts import BasePromptTemplate
from llama_index.core.prompts.default_prompt_selectors import DEFAULT_TEXT_QA_PROMPT_SEL
from pydantic import ConfigDict

from groundrule.background import stepwise
from groundrule.chains.context import SLOT
from groundrule.integrations.settings import GradSettings
from groundrule.types import Answer, Message, Passage

_CARRIED = "groundrule"


class GradLLM(GradSettings, LLM):
    """A model that is guided by the context which a query engine or chat engine gives it.

    The last response of a call has the citations, and `guided`, in its `additional_kwargs`.
    """

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def class_name(cls) -> str:
        return "GradLLM"

    @property
    def metadata(self) -> LLMMetadata:
        window = self.grad.model.window
        room = min(self.max_tokens, window // 4)
        return LLMMetadata(context_window=window, num_output=room, is_chat_model=True, model_name=self.model_name)

    def tokenize(self, text: str) -> list[int]:
        """For `Settings.tokenizer`, without which LlamaIndex packs the context by another model's token counts."""
        return self.grad.model.encode(text)

    def _get_messages(self, prompt: BasePromptTemplate, **prompt_args: Any) -> list[ChatMessage]:
        """This is the last point at which a synthesizer's context and query are still apart, so they are noted here."""
        messages = super()._get_messages(prompt, **prompt_args)
        values = {**prompt.kwargs, **prompt_args}
        context, question = values.get("context_str", values.get("context_msg")), values.get("query_str")
        if isinstance(context, str) and isinstance(question, str):
            stock = DEFAULT_TEXT_QA_PROMPT_SEL.format_messages(llm=self, context_str=context, query_str=question)
            carried = {"context": context, "question": question, "existing": values.get("existing_answer")}
            carried["stock"] = messages == stock
            messages[-1] = messages[-1].model_copy(update={"additional_kwargs": {_CARRIED: carried}})
        return messages

    def _responses(self, messages: Sequence[ChatMessage], options: dict[str, Any]) -> ChatResponseGen:
        turns = [Message(message.role.value, message.content or "") for message in messages]
        if carried := messages and messages[-1].additional_kwargs.get(_CARRIED):
            context = carried["context"]
            holders = [at for at, turn in enumerate(turns) if context in turn.content]
            if carried["stock"] and context.strip():  # a prompt that nobody chose gives way to our shorter one
                turns = [Message("user", carried["question"])]
                options = options | {"passages": [Passage(context, "context")]}
            elif holders and context.strip():
                turn = turns[holders[0]]
                turns[holders[0]] = Message(turn.role, turn.content.replace(context, SLOT, 1))
                # When refining, a context with nothing to add leaves the answer as it was.
                evidence = {"passages": [Passage(context, "context")], "question": carried["question"]}
                options = options | evidence | {"abstention": carried["existing"]}
        text = ""
        for event in self.grad.stream(turns, **options):
            delta, details = ("", event.details()) if isinstance(event, Answer) else (event, {})
            text += delta
            yield ChatResponse(message=ChatMessage(text, role="assistant"), delta=delta, additional_kwargs=details)

    def _completions(self, prompt: str, options: dict[str, Any]) -> CompletionResponseGen:
        for each in self._responses([ChatMessage(prompt)], options):
            text = each.message.content or ""
            yield CompletionResponse(text=text, delta=each.delta, additional_kwargs=each.additional_kwargs)

    @llm_chat_callback()
    def chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponse:
        return list(self._responses(messages, kwargs))[-1]

    @llm_chat_callback()
    def stream_chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponseGen:
        return self._responses(messages, kwargs)

    @llm_chat_callback()
    async def achat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponse:
        return [each async for each in stepwise(self._responses(messages, kwargs))][-1]

    @llm_chat_callback()
    async def astream_chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponseAsyncGen:
        return stepwise(self._responses(messages, kwargs))

    @llm_completion_callback()
    def complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponse:
        return list(self._completions(prompt, kwargs))[-1]

    @llm_completion_callback()
    def stream_complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponseGen:
        return self._completions(prompt, kwargs)

    @llm_completion_callback()
    async def acomplete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponse:
        return [each async for each in stepwise(self._completions(prompt, kwargs))][-1]

    @llm_completion_callback()
    async def astream_complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponseAsyncGen:
        return stepwise(self._completions(prompt, kwargs))
