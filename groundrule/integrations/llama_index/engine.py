"""RC-CoSA as a LlamaIndex query engine."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from llama_index.core.base.base_query_engine import BaseQueryEngine
from llama_index.core.base.base_retriever import BaseRetriever
from llama_index.core.base.response.schema import RESPONSE_TYPE, AsyncStreamingResponse, Response, StreamingResponse
from llama_index.core.llms import LLM
from llama_index.core.schema import NodeWithScore, QueryBundle

from groundrule.backends.base import Backend
from groundrule.backends.chat_model import AppBackend, as_transcript
from groundrule.background import each_within, off_loop, stepwise
from groundrule.chains.grad import Grad
from groundrule.chains.request import Request
from groundrule.chains.safe import SafeChain
from groundrule.errors import GroundruleError
from groundrule.integrations.llama_index.chat_backend import chat_backend, reply
from groundrule.integrations.llama_index.convert import to_node, to_passages
from groundrule.integrations.llama_index.llm import GradLLM
from groundrule.integrations.llama_index.privacy import unobserved
from groundrule.policy.audiences import User, read_user
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.policy import Policy, as_policy
from groundrule.policy.safe_answer import SafeAnswer
from groundrule.types import Answer, Message, Passage, conversation


class SafeQueryEngine(BaseQueryEngine):
    """Answers the parts of a query that a policy permits, and declines the others.

    Args:
        policy: A `Policy`, its text, or the path of its file.
        retriever: Finds the evidence. The response's `source_nodes` are the sentences that it cites.
        llm: Any LLM or `Backend`. By default, `GradLLM()`.
        query_engine: An existing engine, in place of those two. Only its output can be judged.
        streaming: Whether to give a streaming response. Its sources and metadata are filled in at its end.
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
                options[name] = ChatJudge(partial(reply, options[name]))
        self._chain = SafeChain(None, policy, **options)
        self._policy = self._chain.policy
        self._user: User = None

    def with_policy(self, policy: Policy | str | Path) -> Self:
        """The same engine under another `policy`, for one tenant or one call. It loads nothing."""
        twin = copy.copy(self)
        twin._policy = as_policy(policy)
        return twin

    def with_user(self, user: User) -> Self:
        """The same engine for this `user`, such as `{"role": "manager"}`, whom the app has identified."""
        twin = copy.copy(self)
        twin._user = read_user(user)
        return twin

    def _pieces(self, query: QueryBundle, sources: list[NodeWithScore], metadata: dict[str, Any]) -> Iterator[str]:
        """The answer's text. After the last piece, its `sources` and `metadata` have been filled in."""
        request = Request(conversation(query.query_str), user=self._user)
        if self._retriever:
            request = replace(request, search=partial(self._search, self._retriever, query))

        def events() -> Iterator[str | Answer]:
            chain = self._chain.using(self._generator(query))
            yield from chain.events(request, self._policy, streaming=self._streaming)

        for event in each_within(partial(unobserved, *self._components), events()):
            if isinstance(event, SafeAnswer):
                sources += map(to_node, event.sources)
                metadata |= event.details()
            elif isinstance(event, str):
                yield event

    def _search(self, retriever: BaseRetriever, query: QueryBundle, text: str) -> list[Passage]:
        redact = partial(self._chain.redact, policy=self._policy, user=self._user, notice=False)
        return to_passages(retriever.retrieve(_bundle(query, text)), redact)

    def _generator(self, query: QueryBundle) -> Grad | Backend:
        if self._engine:
            return AppBackend(partial(_ask_engine, self._engine, query))
        if isinstance(self._llm, GradLLM):
            return self._llm.grad
        if isinstance(self._llm, LLM):
            return chat_backend(self._llm)
        return self._llm

    def _query(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        sources: list[NodeWithScore] = []
        metadata: dict[str, Any] = {}
        pieces = self._pieces(query_bundle, sources, metadata)
        if self._streaming:
            return StreamingResponse((piece for piece in pieces), sources, metadata)
        return Response("".join(pieces), sources, metadata)

    async def _aquery(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        response = await off_loop(partial(self._query, query_bundle))
        if isinstance(response, StreamingResponse):
            return AsyncStreamingResponse(stepwise(response.response_gen), response.source_nodes, response.metadata)
        return response

    def _get_prompt_modules(self) -> dict[str, Any]:
        return {}


def _bundle(query: QueryBundle, text: str) -> QueryBundle:
    """The caller's own bundle, with its embedding, unless only some of the query is asked."""
    if text == query.query_str.strip():
        return query
    return QueryBundle(text)


def _ask_engine(engine: BaseQueryEngine, query: QueryBundle, messages: Sequence[Message]) -> Answer:
    return Answer(str(engine.query(_bundle(query, as_transcript(messages)))))
