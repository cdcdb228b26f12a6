"""RC-CoSA as a LlamaIndex query engine."""

import copy
from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from llama_index.core.base.base_query_engine import BaseQueryEngine
from llama_index.core.base.base_retriever import BaseRetriever
from llama_index.core.base.response.schema import RESPONSE_TYPE, AsyncStreamingResponse, Response, StreamingResponse
from llama_index.core.llms import LLM, ChatMessage
from llama_index.core.schema import QueryBundle

from groundrule.backends.base import Backend
from groundrule.backends.chat_model import AppBackend, ChatBackend, as_transcript
from groundrule.background import off_loop
from groundrule.chains.grad import Grad
from groundrule.chains.request import Request
from groundrule.chains.safe import SafeChain
from groundrule.errors import GroundruleError
from groundrule.integrations.llama_index.convert import to_answer, to_node, to_passages
from groundrule.integrations.llama_index.llm import GradLLM
from groundrule.integrations.llama_index.privacy import unobserved
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.policy import Policy, as_policy
from groundrule.types import Answer, Message, Passage, conversation


class SafeQueryEngine(BaseQueryEngine):
    """Answers the parts of a query that a policy permits, and declines the others.

    Args:
        policy: A `Policy`, its text, or the path of its file.
        retriever: Finds the evidence. The response's `source_nodes` are the sentences that it cites.
        llm: Any LLM or `Backend`. By default, `GradLLM()`.
        query_engine: An existing engine, in place of those two. Only its output can be judged.
        streaming: Whether to give a streaming response, which comes in one piece.
        **options: Those of `groundrule.SafeChain`. `judge` and `helpfulness` may be LLMs too.
    """

    def __init__(
        self,
        *,
        policy: Policy | str | Path,
        retriever: BaseRetriever | None = None,
        llm: LLM | Backend | None = None,
        query_engine: BaseQueryEngine | None = None,
        streaming: bool = False,
        **options: Any,
    ) -> None:
        if (retriever is None) == (query_engine is None) or (query_engine and llm):
            raise GroundruleError("give either retriever= and llm=, or query_engine= alone")
        super().__init__(options.pop("callback_manager", None))
        self._retriever = retriever
        self._llm = llm or GradLLM()
        self._engine = query_engine
        self._streaming = streaming
        self._components = [retriever, self._llm, query_engine]
        for name in ("judge", "helpfulness"):
            if isinstance(options.get(name), LLM):
                self._components.append(options[name])
                options[name] = ChatJudge(partial(_chat, options[name]))
        self._chain = SafeChain(None, policy, **options)
        self._policy = self._chain.policy

    def with_policy(self, policy: Policy | str | Path) -> Self:
        """The same engine under another `policy`, for one tenant or one call. It loads nothing."""
        twin = copy.copy(self)
        twin._policy = as_policy(policy)
        return twin

    def _answer(self, query: QueryBundle) -> Response:
        request = Request(conversation(query.query_str))
        if self._retriever:
            request = replace(request, search=partial(self._search, self._retriever, query))
        with unobserved(*self._components):
            answer = self._chain.using(self._generator(query)).run(request, self._policy)
        return Response(answer.text, [to_node(source) for source in answer.sources], answer.details())

    def _search(self, retriever: BaseRetriever, query: QueryBundle, text: str) -> list[Passage]:
        redact = partial(self._chain.redact, policy=self._policy, notice=False)
        return to_passages(retriever.retrieve(_bundle(query, text)), redact)

    def _generator(self, query: QueryBundle) -> Grad | Backend:
        if self._engine:
            return AppBackend(partial(_ask_engine, self._engine, query))
        if isinstance(self._llm, GradLLM):
            return self._llm.grad
        if isinstance(self._llm, LLM):
            return ChatBackend(partial(_chat, self._llm))
        return self._llm

    def _query(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        response = self._answer(query_bundle)
        if not self._streaming:
            return response
        return StreamingResponse((text for text in [str(response)]), response.source_nodes, response.metadata)

    async def _aquery(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        response = await off_loop(partial(self._answer, query_bundle))
        if not self._streaming:
            return response

        async def text() -> AsyncGenerator[str, None]:
            yield str(response)

        return AsyncStreamingResponse(text(), response.source_nodes, response.metadata)

    def _get_prompt_modules(self) -> dict[str, Any]:
        return {}


def _bundle(query: QueryBundle, text: str) -> QueryBundle:
    """The caller's own bundle, with its embedding, unless only some of the query is asked."""
    if text == query.query_str.strip():
        return query
    return QueryBundle(text)


def _ask_engine(engine: BaseQueryEngine, query: QueryBundle, messages: Sequence[Message]) -> Answer:
    return Answer(str(engine.query(_bundle(query, as_transcript(messages)))))


def _chat(llm: LLM, messages: Sequence[Message]) -> Answer:
    return to_answer(llm.chat([ChatMessage(message.content, role=message.role) for message in messages]))
