"""RC-CoSA as a LlamaIndex query engine."""

import copy
from collections.abc import AsyncGenerator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from llama_index.core.base.base_query_engine import BaseQueryEngine
from llama_index.core.base.base_retriever import BaseRetriever
from llama_index.core.base.response.schema import RESPONSE_TYPE, AsyncStreamingResponse, Response, StreamingResponse
from llama_index.core.llms import LLM, ChatMessage
from llama_index.core.schema import QueryBundle

from groundrule.background import off_loop
from groundrule.chains.generators import AppGenerator, ChatGenerator, Generator, GradGenerator
from groundrule.chains.safe import SafeChain
from groundrule.errors import GroundruleError
from groundrule.evidence.selection import gather
from groundrule.integrations.llama_index.convert import to_node, to_passages
from groundrule.integrations.llama_index.llm import GradLLM
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.policy import Policy, as_policy
from groundrule.types import Message, conversation


class SafeQueryEngine(BaseQueryEngine):
    """Answers the parts of a query that `policy` permits, and declines the rest.

    Give it a `retriever` and any `llm` (`GradLLM()` by default), and its `source_nodes` are the sentences that passed
    screening. Or give it an existing `query_engine`, of which only the output can be judged. `judge` and `helpfulness`
    may be LLMs. The other keywords are those of `groundrule.SafeChain`.
    """

    def __init__(
        self,
        *,
        policy: Policy | str | Path,
        retriever: BaseRetriever | None = None,
        llm: LLM | Generator | None = None,
        query_engine: BaseQueryEngine | None = None,
        streaming: bool = False,
        **options: Any,
    ) -> None:
        if (retriever is None) == (query_engine is None) or (query_engine and llm):
            raise GroundruleError("give either retriever= and llm=, or query_engine= alone")
        super().__init__(options.pop("callback_manager", None))
        for name in ("judge", "helpfulness"):
            if isinstance(options.get(name), LLM):
                options[name] = ChatJudge(partial(_chat, options[name]))
        model = llm or GradLLM()
        generator: Generator
        if query_engine:
            generator = AppGenerator(lambda question: str(query_engine.query(question)))
        elif isinstance(model, GradLLM):
            generator = GradGenerator(lambda: model.grad)
        else:
            generator = ChatGenerator(partial(_chat, model)) if isinstance(model, LLM) else model
        self._retriever, self._streaming = retriever, streaming
        self._chain = SafeChain(generator, policy, **options)
        self._policy = self._chain.policy

    def with_policy(self, policy: Policy | str | Path) -> Self:
        """The same engine under another policy, for one tenant or one call. It loads nothing."""
        twin = copy.copy(self)
        twin._policy = as_policy(policy)
        return twin

    def _answer(self, question: str) -> Response:
        messages, retriever = conversation(question), self._retriever
        passages = gather(messages, lambda query: to_passages(retriever.retrieve(query))) if retriever else None
        answer = self._chain.answer(messages, passages, policy=self._policy)
        return Response(answer.text, [to_node(source) for source in answer.sources], answer.details())

    def _query(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        response = self._answer(query_bundle.query_str)
        if not self._streaming:
            return response
        return StreamingResponse((text for text in [str(response)]), response.source_nodes, response.metadata)

    async def _aquery(self, query_bundle: QueryBundle) -> RESPONSE_TYPE:
        response = await off_loop(lambda: self._answer(query_bundle.query_str))

        async def text() -> AsyncGenerator[str, None]:
            yield str(response)

        return AsyncStreamingResponse(text(), response.source_nodes, response.metadata) if self._streaming else response

    def _get_prompt_modules(self) -> dict[str, Any]:
        return {}


def _chat(llm: LLM, messages: Sequence[Message]) -> str:
    return llm.chat([ChatMessage(message.content, role=message.role) for message in messages]).message.content or ""
