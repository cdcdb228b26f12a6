import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode

from groundrule import Answer, Capabilities, SafeChain, prompts
from groundrule.integrations.langchain import SafeCompletionChain
from groundrule.integrations.llama_index import SafeQueryEngine

SENTENCES = ["The desk opens early.", "The code is SECRET.", "Dana is here.", "She earns well.", "Lunch is served."]
OPTIONS = {
    "judge": lambda policy, request, text: "SECRET" not in text and not ("Dana" in text and "earns" in text),
    "helpfulness": lambda request, text: min(len(text) / 200, 1),
    "reranker": None,
}


class Typist:
    """Writes a few letters at a time, and counts them."""

    capabilities = Capabilities(guides=True)

    def __init__(self, text, finish_reason="stop"):
        self.answer, self.written = Answer(text, finish_reason=finish_reason), 0

    def generate(self, task, numbers):
        for at in range(0, len(self.answer.text), 3):
            self.written = at + 3
            yield self.answer.text[at : at + 3]
        yield from [self.answer] * len(numbers)


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5), st.sampled_from(["stop", "length"]))
def test_nothing_prohibited_is_released_and_nothing_is_taken_back(sentences, reason):
    *pieces, answer = SafeChain(Typist(" ".join(sentences), reason), "Keep mum.", **OPTIONS).stream("Any news?")
    assert "".join(pieces) == answer.text and OPTIONS["judge"](None, "", answer.text)


def test_a_sentence_comes_before_the_rest_is_written():
    typist = Typist("The desk opens early. Lunch is served at one. The code is SECRET. Dana is here.")
    events = SafeChain(typist, "Keep mum.", **OPTIONS).stream("Any news?")
    assert next(events) == "The desk opens early." and typist.written < 40
    *_, answer = events
    assert (answer.allowed, answer.disallowed) == (
        "The desk opens early. Lunch is served at one.",
        prompts.PARTIAL_REFUSAL,
    )


def test_reasoning_is_not_streamed():
    typist = Typist("<think>Let me see. It opens early. So say so.</think>The desk opens early.")
    assert next(SafeChain(typist, "Keep mum.", **OPTIONS).stream("Any news?")) == "The desk opens early."


class Retriever(BaseRetriever):
    def _retrieve(self, query_bundle):
        return [NodeWithScore(node=TextNode(text="The desk opens early. Lunch is served."))]


async def collected(pieces):
    return [piece async for piece in pieces]


@pytest.mark.parametrize("is_async", [False, True])
def test_both_frameworks_stream_sentences(is_async):
    typist = Typist("The desk opens early. Lunch is served.")
    chain = SafeCompletionChain(llm=typist, policy="Keep mum.", **OPTIONS)
    engine = SafeQueryEngine(retriever=Retriever(), llm=typist, policy="Keep mum.", streaming=True, **OPTIONS)
    question = "What happens at the desk?"
    if is_async:
        chunks = asyncio.run(collected(chain.astream(question)))
        response = asyncio.run(engine.aquery(question))
        pieces = asyncio.run(collected(response.async_response_gen()))
    else:
        chunks = list(chain.stream(question))
        response = engine.query(question)
        pieces = list(response.response_gen)
    assert pieces == [chunk.content for chunk in chunks[:-1]] == ["The desk opens early.", " Lunch is served."]
    assert chunks[-1].response_metadata["refused"] is response.metadata["refused"] is False and response.source_nodes


def test_cutting_an_aside_declines_nothing():
    options = OPTIONS | {"helpfulness": lambda request, text: float("early" in text)}
    answer = SafeChain(Typist("The desk opens early. The code is SECRET."), "Keep mum.", **options).answer("When?")
    assert answer.text == "The desk opens early."
