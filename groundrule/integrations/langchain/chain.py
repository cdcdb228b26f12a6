"""RC-CoSA as a LangChain runnable."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from langchain_core.documents import Document
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda, ensure_config

from groundrule.backends.base import Backend
from groundrule.background import each_within, off_loop, stepwise
from groundrule.chains.safe import SafeChain
from groundrule.errors import GroundruleError
from groundrule.integrations.langchain.backends import (
    HISTORY_KEYS,
    QUESTION_KEYS,
    as_generator,
    layers,
    with_chat_judges,
)
from groundrule.integrations.langchain.chat import ChatGrad, read_request, with_documents
from groundrule.integrations.langchain.convert import message_fields
from groundrule.integrations.langchain.privacy import private_config, unobserved
from groundrule.policy.policy import Policy
from groundrule.types import Answer

_DOCUMENT_KEYS = ("documents", "context")


class SafeCompletionChain(Runnable[Any, AIMessage]):
    """Answers the parts of a request that a policy permits, and declines the others.

    A call takes `documents=` and `policy=`. The policy may also come from
    `config["configurable"]["policy"]`, and who is asking from `config["configurable"]["user"]`. Neither is ever
    read from the input.

    Args:
        llm: A `ChatGrad`, any other chat model, a `Backend`, or an existing chain from question to answer.
        policy: A `Policy`, its text, or the path of its file.
        retriever: Searched for each question, with the call's config. By default, that of a `ChatGrad`.
        **options: Those of `groundrule.SafeChain`. `judge` and `helpfulness` may be chat models too.
    """

    def __init__(
        self,
        *,
        llm: Runnable[Any, Any] | Backend,
        policy: Policy | str | Path,
        retriever: Runnable[str, list[Document]] | None = None,
        **options: Any,
    ) -> None:
        *wrappers, model = layers(llm)
        if retriever is None and isinstance(model, ChatGrad) and model.retriever:
            retriever = model.retriever
            for wrapper in wrappers:  # a filter may be bound to the model
                retriever = retriever.with_config(
                    configurable=(getattr(wrapper, "config", None) or {}).get("configurable", {})
                )
        self._llm = llm
        self._retriever = retriever
        self._chain = SafeChain(None, policy, **with_chat_judges(options))

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        config = ensure_config(config)

        def answer(_: Any) -> AIMessage:
            *_, result = self._events(input, config, streaming=False, **kwargs)
            assert isinstance(result, Answer)
            return AIMessage(result.text, **message_fields(result))

        return self._call_with_config(answer, _traced(input), config)

    def stream(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Iterator[AIMessage]:
        config = ensure_config(config)

        def chunks(_: Iterator[Any]) -> Iterator[AIMessage]:
            for event in self._events(input, config, streaming=True, **kwargs):
                if isinstance(event, str):
                    yield AIMessageChunk(content=event)
                else:
                    yield AIMessageChunk(content="", chunk_position="last", **message_fields(event))

        yield from self._transform_stream_with_config(iter([_traced(input)]), chunks, config)

    async def astream(
        self, input: Any, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AsyncIterator[AIMessage]:
        async for chunk in stepwise(self.stream(input, config, **kwargs)):
            yield chunk

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        return await off_loop(partial(self.invoke, input, config, **kwargs))

    def as_node(self) -> Runnable[Any, dict[str, list[AIMessage]]]:
        """The chain as a LangGraph node, which adds its reply to the state's `messages`."""
        return self | RunnableLambda(lambda message: {"messages": [message]})

    def _events(
        self,
        input: Any,
        config: RunnableConfig,
        *,
        streaming: bool,
        documents: Sequence[Document | str] | None = None,
        policy: Policy | str | Path | None = None,
        **unknown: Any,
    ) -> Iterator[str | Answer]:
        if unknown:
            raise GroundruleError(f"unknown option {next(iter(unknown))!r}: generation options belong to the llm")
        if policy is None:
            policy = config["configurable"].get("policy")
        if documents is None and isinstance(input, Mapping):
            documents = input.get("documents", input.get("context"))
        request = replace(read_request(_read_input(input), None), user=config["configurable"].get("user"))
        private = private_config(config)

        def events() -> Iterator[str | Answer]:
            chain = self._chain.using(as_generator(self._llm, input))
            asked = with_documents(request, documents, self._retriever, private)
            yield from chain.events(asked, policy, streaming=streaming)

        return each_within(partial(unobserved, private), events())


def _traced(given: Any) -> Any:
    """The input without its documents, which haven't been screened."""
    if isinstance(given, Mapping):
        return {key: value for key, value in given.items() if key not in _DOCUMENT_KEYS}
    return given


def _read_input(given: Any) -> list[BaseMessage]:
    if isinstance(given, PromptValue):
        return given.to_messages()
    if isinstance(given, str | BaseMessage):
        return convert_to_messages([given])
    if not isinstance(given, Mapping):
        return convert_to_messages(given)
    history: list[Any] = next(filter(None, map(given.get, HISTORY_KEYS)), [])
    asked = [given[key] for key in QUESTION_KEYS if key in given]
    if not asked and "messages" not in given:
        raise GroundruleError(f'the input needs "question", "input", "query" or "messages", and has {list(given)}')
    return convert_to_messages([*history, *asked[:1]])
