"""GRAD as a LlamaIndex LLM."""

from collections.abc import Sequence
from dataclasses import asdict, replace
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
from llama_index.core.schema import MetadataMode
from pydantic import ConfigDict

from groundrule import prompts
from groundrule.backends.base import Backend, answer_room
from groundrule.background import stepwise
from groundrule.chains.request import Request, TemplateValues
from groundrule.errors import GroundruleError
from groundrule.integrations.llama_index.calling import CallingLLM
from groundrule.integrations.llama_index.chat_backend import chat_backend
from groundrule.integrations.llama_index.convert import from_message, to_message, to_passages
from groundrule.integrations.llama_index.provenance import nodes_in
from groundrule.integrations.settings import GradSettings
from groundrule.types import Answer, Message, Passage

# The key under which a template's values travel, in the last message, from `predict` to `chat`.
_CARRIED = "groundrule"
_UNKNOWN_WINDOW = 32_768  # wide, so that an engine hands over all its nodes at once for us to choose from
_REQUEST_FIELDS = ("passages", "abstention", "schema", "tools", "tool_choice")


class GradLLM(GradSettings, CallingLLM):
    """A model that answers from the context which a query engine or chat engine gives it.

    The last response of a call has the citations in its `additional_kwargs`.

    Args:
        **settings: Those of `groundrule.Grad`. `model` may be a LlamaIndex LLM too.
    """

    model_config = ConfigDict(extra="forbid")

    @classmethod
    def class_name(cls) -> str:
        return "GradLLM"

    @property
    def metadata(self) -> LLMMetadata:
        model = self.grad.model
        if isinstance(self.model, LLM):
            return self.model.metadata.model_copy(update={"is_chat_model": True})
        if model is None:
            window, calls_tools = _UNKNOWN_WINDOW, self.grad.pipeline.backend.capabilities.is_chat_model
        else:
            from groundrule.backends.chat_template import takes_tools  # imported late, since it loads torch

            window, calls_tools = model.window, takes_tools(model)
        return LLMMetadata(
            context_window=window,
            num_output=answer_room(window, self.max_tokens),
            is_chat_model=True,
            is_function_calling_model=calls_tools,
            model_name=self.model_name,
        )

    def tokenize(self, text: str) -> list[int]:
        """For `Settings.tokenizer`, without which LlamaIndex packs the context by another model's token counts."""
        if self.grad.model is None:
            raise GroundruleError("this model's tokenizer isn't known here: leave Settings.tokenizer as it is")
        ids: list[int] = self.grad.model.encode(text)
        return ids

    def _new_backend(self) -> Backend:
        if isinstance(self.model, LLM):
            return chat_backend(self.model)
        return super()._new_backend()

    def _get_messages(self, prompt: BasePromptTemplate, **prompt_args: Any) -> list[ChatMessage]:
        """This is the last point at which a synthesizer's context and query are separate."""
        values = {**prompt.kwargs, **prompt_args}
        key = "context_str" if "context_str" in values else "context_msg"
        context, question = values.get(key), values.get("query_str")
        if not isinstance(context, str) or not isinstance(question, str):
            return super()._get_messages(prompt, **prompt_args)

        nodes = nodes_in(context, question)
        for node in nodes:  # a passage carries its node's metadata itself
            texts = [passage.text.strip() for passage in to_passages([node])]
            context = context.replace(node.get_content(MetadataMode.LLM).strip(), "\n\n".join(texts))
        messages = super()._get_messages(prompt, **prompt_args | {key: context})
        stock = DEFAULT_TEXT_QA_PROMPT_SEL.format_messages(llm=self, context_str=context, query_str=question)
        if messages == stock:  # a prompt that nobody chose gives way to our shorter one
            messages = [ChatMessage(prompts.QUESTION.format(context=context, question=question))]
        carried = {
            "context": context,
            "question": question,
            "retrieved": [asdict(passage) for passage in to_passages(nodes)],
            "earlier_answer": values.get("existing_answer"),
        }
        messages[-1] = messages[-1].model_copy(update={"additional_kwargs": {_CARRIED: carried}})
        return messages

    def _responses(
        self, messages: Sequence[ChatMessage], options: dict[str, Any], *, streaming: bool = False
    ) -> ChatResponseGen:
        text = ""
        for event in self.grad.pipeline.run(_request(messages, options), streaming=streaming):
            if isinstance(event, Answer):
                message = from_message(Message("assistant", text, event.tool_calls), event.reasoning)
                yield ChatResponse(message=message, delta="", additional_kwargs=event.details())
            else:
                text += event
                yield ChatResponse(message=ChatMessage(text, role="assistant"), delta=event)

    def _completions(self, prompt: str, options: dict[str, Any], *, streaming: bool = False) -> CompletionResponseGen:
        for each in self._responses([ChatMessage(prompt)], options, streaming=streaming):
            text = each.message.content or ""
            yield CompletionResponse(text=text, delta=each.delta, additional_kwargs=each.additional_kwargs)

    @llm_chat_callback()
    def chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponse:
        return list(self._responses(messages, kwargs))[-1]

    @llm_chat_callback()
    def stream_chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponseGen:
        return self._responses(messages, kwargs, streaming=True)

    @llm_chat_callback()
    async def achat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponse:
        return [each async for each in stepwise(self._responses(messages, kwargs))][-1]

    @llm_chat_callback()
    async def astream_chat(self, messages: Sequence[ChatMessage], **kwargs: Any) -> ChatResponseAsyncGen:
        return stepwise(self._responses(messages, kwargs, streaming=True))

    @llm_completion_callback()
    def complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponse:
        return list(self._completions(prompt, kwargs))[-1]

    @llm_completion_callback()
    def stream_complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponseGen:
        return self._completions(prompt, kwargs, streaming=True)

    @llm_completion_callback()
    async def acomplete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponse:
        return [each async for each in stepwise(self._completions(prompt, kwargs))][-1]

    @llm_completion_callback()
    async def astream_complete(self, prompt: str, formatted: bool = False, **kwargs: Any) -> CompletionResponseAsyncGen:
        return stepwise(self._completions(prompt, kwargs, streaming=True))


def _request(messages: Sequence[ChatMessage], options: dict[str, Any]) -> Request:
    options = dict(options)
    fields = {name: options.pop(name) for name in _REQUEST_FIELDS if name in options}
    request = Request([to_message(message) for message in messages], options=options, **fields)
    if not messages or _CARRIED not in messages[-1].additional_kwargs:
        return request
    carried = messages[-1].additional_kwargs[_CARRIED]
    retrieved = [Passage(**passage) for passage in carried["retrieved"]]
    earlier = carried["earlier_answer"]
    template = TemplateValues(carried["context"], carried["question"], retrieved, refines=earlier is not None)
    # When refining, a context with nothing to add leaves the answer as it was.
    return replace(request, template=template, abstention=earlier)
