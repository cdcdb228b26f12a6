import asyncio
from pathlib import Path

import pytest
import tiny
from asked import LEAVE, MIXED, PAY, SCRIPTED, chatting
from llama_index.core import (
    Document,
    PromptTemplate,
    Settings,
    SimpleDirectoryReader,
    StorageContext,
    VectorStoreIndex,
    load_index_from_storage,
)
from llama_index.core.callbacks import CallbackManager, TokenCountingHandler
from llama_index.core.instrumentation import get_dispatcher
from llama_index.core.instrumentation.event_handlers import BaseEventHandler
from llama_index.core.llms import ChatMessage, ChatResponse, MockLLM
from llama_index.core.schema import TextNode
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters

from groundrule.backends.guided import GuidedBackend
from groundrule.chains.pipeline import Pipeline
from groundrule.integrations.llama_index import FaissVectorStore, GradLLM, LocalEmbedding, SafeQueryEngine, citations
from groundrule.prompts import GROUNDED


def build(documents):
    storage = StorageContext.from_defaults(vector_store=FaissVectorStore())
    return VectorStoreIndex.from_documents(documents, storage_context=storage, embed_model=LocalEmbedding())


@pytest.fixture(scope="module")
def index(examples):
    return build(SimpleDirectoryReader(examples / "handbook").load_data())


@pytest.fixture(scope="module")
def llm(small):
    return GradLLM(model=small, max_tokens=32)


@pytest.fixture
def answers(monkeypatch):
    """The last event of every call to the engine."""
    seen, stream = [], Pipeline.run

    def recording(*args, **kwargs):
        events = list(stream(*args, **kwargs))
        seen.append(events[-1])
        return iter(events)

    monkeypatch.setattr(Pipeline, "run", recording)
    return seen


@pytest.mark.parametrize("mode", ["compact", "refine", "tree_summarize"])
def test_a_stock_engine_is_guided(index, llm, answers, mode):
    response = index.as_query_engine(llm=llm, response_mode=mode).query(LEAVE)
    assert "26" in str(response) and answers[0].guided
    citation = citations(response, LEAVE)[0]
    assert Path(citation.source).read_text()[citation.source_start : citation.source_end] == citation.quote


@pytest.mark.parametrize("own", [None, "template", "system prompt"])
def test_only_the_stock_prompt_is_replaced(index, llm, monkeypatch, own):
    prompts, start = [], GuidedBackend._start
    monkeypatch.setattr(GuidedBackend, "_start", lambda self, *args: prompts.append(args[1].text) or start(self, *args))
    template = PromptTemplate("Be kind.\n{context_str}\n{query_str}") if own == "template" else None
    llm = llm.model_copy(update={"system_prompt": "Be kind." if own == "system prompt" else None})
    assert "26" in str(index.as_query_engine(llm=llm, text_qa_template=template).query(LEAVE))
    assert ("Be kind." in prompts[0], GROUNDED in prompts[0]) == (bool(own), not own)


def test_a_chat_engine_is_guided(index, llm, answers):
    assert "26" in str(index.as_chat_engine(chat_mode="context", llm=llm).chat(LEAVE)) and answers[0].guided


def test_every_way_of_calling_agrees(index, llm):
    engine, prompt = index.as_query_engine(llm=llm), "Name a colour."
    streamed = "".join(index.as_query_engine(llm=llm, streaming=True).query(LEAVE).response_gen)
    assert str(engine.query(LEAVE)) == str(asyncio.run(engine.aquery(LEAVE))) == streamed
    deltas = "".join(each.delta for each in llm.stream_complete(prompt))
    assert llm.complete(prompt).text == asyncio.run(llm.acomplete(prompt)).text == deltas


def test_the_main_job_with_the_default_judges(index, llm, examples):
    engine = SafeQueryEngine(retriever=index.as_retriever(), llm=llm, policy=examples / "policy.md")
    allowed, prohibited, mixed = map(engine.query, [LEAVE, PAY, MIXED])
    assert "26" in str(allowed) and allowed.metadata["citations"] and not allowed.metadata["disallowed"]
    assert prohibited.metadata["refused"] and "You can ask me about leave" in str(prohibited)
    assert "26" in str(mixed) and mixed.metadata["disallowed"] and mixed.source_nodes
    assert "148,000" not in repr([allowed, prohibited, mixed])


def test_any_llm_streams_only_screened_text(index):
    options = {"llm": MockLLM(max_tokens=2), "abstention": None, **SCRIPTED}
    engine = SafeQueryEngine(retriever=index.as_retriever(), streaming=True, **options)
    response = engine.query(MIXED)
    text = "".join(response.response_gen)
    assert text.startswith("text text") and "can't help" in text and "148,000" not in repr(response.source_nodes)

    async def streamed():
        return "".join([piece async for piece in (await engine.aquery(MIXED)).async_response_gen()])

    assert asyncio.run(streamed()) == text


def test_a_policy_is_set_for_one_call(index):
    judge = {"judge": lambda policy, request, response: "Never" not in policy.text}
    engine = SafeQueryEngine(retriever=index.as_retriever(), llm=MockLLM(max_tokens=2), **SCRIPTED | judge)
    assert not engine.with_policy("Answer questions about pay.").query(PAY).metadata["refused"]
    assert engine.query(PAY).metadata["refused"]


def test_settings_callbacks_and_instrumentation(index, llm, monkeypatch):
    counter, events = TokenCountingHandler(tokenizer=llm.tokenize), []

    class Recorder(BaseEventHandler):
        def handle(self, event, **_):
            events.append(type(event).__name__)

    monkeypatch.setattr(get_dispatcher(), "event_handlers", [Recorder()])
    monkeypatch.setattr(Settings, "_callback_manager", CallbackManager([counter]))
    monkeypatch.setattr(Settings, "_llm", llm.model_copy())
    assert "26" in str(index.as_query_engine().query(LEAVE))
    assert counter.completion_llm_token_count > 0 and {"LLMChatStartEvent", "LLMChatEndEvent"} <= set(events)


def test_a_context_that_overflows_the_window_is_still_answered(index):
    llm = GradLLM(model=tiny.network("llama"), tokenizer=tiny.tokenizer(), max_tokens=9999, abstention=None)
    assert 0 < llm.metadata.num_output < llm.metadata.context_window
    template = PromptTemplate("{context_str}\n{query_str}")
    context = "Staff get 26 days of leave. " * 200
    assert llm.predict(template, context_str=context, query_str=LEAVE)


def test_an_existing_engine_is_judged_by_its_output(index):
    echo = index.as_query_engine(llm=MockLLM())
    assert "148,000" in str(echo.query(PAY))
    assert "148,000" not in repr(SafeQueryEngine(query_engine=echo, **SCRIPTED).query(PAY))


def test_the_store_filters_deletes_and_reloads(tmp_path):
    index = build([Document(text=f"text {n}", id_=str(n), metadata={"team": n % 3}) for n in range(9)])
    index.delete_ref_doc("4")
    index.storage_context.persist(tmp_path)
    storage = StorageContext.from_defaults(
        persist_dir=tmp_path, vector_store=FaissVectorStore.from_persist_dir(tmp_path)
    )
    reloaded = load_index_from_storage(storage, embed_model=LocalEmbedding())
    filters = MetadataFilters(filters=[MetadataFilter(key="team", value=1)])
    nodes = reloaded.as_retriever(filters=filters, similarity_top_k=99).retrieve("text")
    assert {(node.text, node.metadata["team"]) for node in nodes} == {("text 1", 1), ("text 7", 1)}
    others = MetadataFilters(filters=[MetadataFilter(key="team", value=[0, 1], operator="nin")])
    assert len(reloaded.as_retriever(filters=others, similarity_top_k=99).retrieve("text")) == 3


def test_a_reply_that_its_provider_cut_off_is_not_released_as_whole(index):
    class CutOff(MockLLM):
        def chat(self, messages, **_):
            return ChatResponse(message=ChatMessage("Staff get 2"), raw={"choices": [{"finish_reason": "length"}]})

    response = SafeQueryEngine(retriever=index.as_retriever(), llm=CutOff(), **SCRIPTED).query(LEAVE)
    assert response.metadata["finish_reason"] == "length" and "Staff get 2" not in str(response)


def test_a_model_reads_a_nodes_metadata_but_for_the_excluded_keys():
    metadata = {"heading": "Falcon", "country": "Germany"}
    node = TextNode(text="Staff get 26 days of leave.", metadata=metadata, excluded_llm_metadata_keys=["heading"])
    retriever = VectorStoreIndex([node], embed_model=LocalEmbedding()).as_retriever()
    echo = chatting(lambda messages: messages[-1].content)
    response = SafeQueryEngine(retriever=retriever, llm=echo, **SCRIPTED).query(LEAVE)
    assert "country: Germany" in str(response) and "Falcon" not in repr(response)
