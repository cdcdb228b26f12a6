"""RC-CoSA as a LangChain runnable."""

from collections.abc import Mapping, Sequence
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import Any

from langchain_core.documents import Document
from langchain_core.language_models import BaseLanguageModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda, ensure_config

from groundrule.background import off_loop
from groundrule.chains.generators import AppGenerator, ChatGenerator, Generator, GradGenerator
from groundrule.chains.safe import SafeChain
from groundrule.errors import GroundruleError
from groundrule.integrations.langchain.chat import ChatGrad, find_passages
from groundrule.integrations.langchain.convert import from_messages, message_fields, to_messages
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.policy import Policy
from groundrule.types import Message


class SafeCompletionChain(Runnable[Any, AIMessage]):
    """Answers the parts of a request that `policy` permits, and declines the rest.

    `llm` is a `ChatGrad`, any other chat model, or an existing chain from question to answer. `judge` and `helpfulness`
    may be chat models too. The other keywords are those of `groundrule.SafeChain`. A call takes `documents=` and
    `policy=`; the policy may also come from `config["configurable"]["policy"]`, but never from the input.
    """

    def __init__(
        self,
        *,
        llm: Runnable[Any, Any] | Generator,
        policy: Policy | str | Path,
        retriever: Runnable[str, list[Document]] | None = None,
        **options: Any,
    ) -> None:
        generator: Generator
        if isinstance(llm, ChatGrad):
            generator, retriever = GradGenerator(lambda: llm.grad), retriever or llm.retriever
        elif not isinstance(llm, Runnable):
            generator = llm
        elif _is_model(llm):
            generator = ChatGenerator(partial(_chat, llm))
        else:
            generator = AppGenerator(lambda question: _text(llm.invoke(question)))
        self._retriever = retriever
        self._chain = SafeChain(generator, policy, **with_chat_judges(options))

    def invoke(
        self,
        input: Any,
        config: RunnableConfig | None = None,
        *,
        documents: Sequence[Document | str] | None = None,
        policy: Policy | str | Path | None = None,
        **kwargs: Any,
    ) -> AIMessage:
        if kwargs:
            raise GroundruleError(f"unknown option {next(iter(kwargs))!r}: generation options belong to the llm")
        if policy is None:
            policy = ensure_config(config).get("configurable", {}).get("policy")

        def answer(request: Any) -> AIMessage:
            messages, given = _read_input(request)
            passages = find_passages(messages, given if documents is None else documents, self._retriever)
            result = self._chain.answer(to_messages(messages), passages, policy=policy)
            return AIMessage(result.text, **message_fields(result))

        # In an empty context the retriever and the models find no parent run, so their events reach no stream.
        return self._call_with_config(lambda request: Context().run(answer, request), input, config)

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> AIMessage:
        return await off_loop(partial(self.invoke, input, config, **kwargs))

    def as_node(self) -> Runnable[Any, dict[str, list[AIMessage]]]:
        """The chain as a LangGraph node, which adds its reply to the state's `messages`."""
        return self | RunnableLambda(lambda message: {"messages": [message]})


def with_chat_judges(options: Mapping[str, Any]) -> dict[str, Any]:
    models = [name for name in ("judge", "helpfulness") if isinstance(options.get(name), Runnable)]
    return {**options, **{name: ChatJudge(partial(_chat, options[name])) for name in models}}


def _read_input(request: Any) -> tuple[list[BaseMessage], Any]:
    """The conversation, and the documents if the input brings any."""
    documents = None
    if isinstance(request, Mapping):
        documents = request.get("documents", request.get("context"))
        history = request.get("messages") or request.get("history") or request.get("chat_history") or []
        asked = [request[key] for key in ("question", "input", "query") if key in request][:1]
        if not asked and "messages" not in request:
            raise GroundruleError(
                f'the input needs "question", "input", "query" or "messages", and has {list(request)}'
            )
        request = [*history, *asked]
    if isinstance(request, PromptValue):
        return request.to_messages(), documents
    return convert_to_messages([request] if isinstance(request, str | BaseMessage) else request), documents


def _is_model(runnable: Runnable[Any, Any]) -> bool:
    inner = (
        getattr(runnable, "bound", None) or getattr(runnable, "runnable", None) or getattr(runnable, "default", None)
    )
    return isinstance(runnable, BaseLanguageModel) or (isinstance(inner, Runnable) and _is_model(inner))


def _chat(llm: Runnable[Any, Any], messages: Sequence[Message]) -> str:
    return _text(llm.invoke(from_messages(messages)))


def _text(output: Any) -> str:
    if isinstance(output, Mapping):
        output = next((output[key] for key in ("answer", "output", "result") if key in output), None)
    if not isinstance(output, str | BaseMessage):
        raise TypeError('expected text, a message, or a dict with "answer"')
    return output if isinstance(output, str) else str(output.text)
