import asyncio

import pytest
from asked import LEAVE, MIXED, PAY, SCRIPTED
from langchain_core.caches import InMemoryCache
from langchain_core.chat_history import InMemoryChatMessageHistory
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models import FakeListChatModel, FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda, RunnablePassthrough
from langchain_core.runnables.history import RunnableWithMessageHistory
from langgraph.graph import START, MessagesState, StateGraph
from pydantic import BaseModel

from groundrule import GroundruleError
from groundrule.integrations.langchain import ChatGrad, FaissVectorStore, SafeCompletionChain


@pytest.fixture(scope="module")
def retriever(handbook):
    return FaissVectorStore.from_index(handbook).as_retriever()


@pytest.fixture(scope="module")
def llm(small, retriever):
    return ChatGrad(model=small, retriever=retriever, max_tokens=32)


def stock_chain(retriever, llm):
    prompt = ChatPromptTemplate.from_template("Answer from the context.\n\nContext: {context}\n\nQuestion: {question}")
    context = retriever | (lambda documents: "\n\n".join(document.page_content for document in documents))
    return {"context": context, "question": RunnablePassthrough()} | prompt | llm


def test_an_answer_has_standard_citations_that_point_into_the_file(llm):
    message = llm.invoke(LEAVE)
    (citation,) = message.content_blocks[0]["annotations"]
    assert "26" in message.content[citation["start_index"] : citation["end_index"]]
    with open(citation["title"]) as file:
        assert (
            file.read()[citation["extras"]["source_start"] : citation["extras"]["source_end"]] == citation["cited_text"]
        )
    assert message.response_metadata["guided"] and message.usage_metadata["output_tokens"] > 0


def test_every_way_of_calling_agrees(llm):
    async def streamed():
        return "".join([chunk.content async for chunk in llm.astream(LEAVE)])

    chunks, message = list(llm.stream(LEAVE)), llm.invoke(LEAVE)
    merged = sum(chunks[1:], chunks[0])
    others = [merged, *llm.batch([LEAVE] * 2), asyncio.run(llm.ainvoke(LEAVE))]
    assert {each.content for each in others} == {asyncio.run(streamed())} == {message.content}
    assert chunks[-1].chunk_position == "last" and merged.usage_metadata == message.usage_metadata
    assert merged.response_metadata["citations"] == message.response_metadata["citations"]


def test_the_cache_key_covers_the_evidence(small):
    store = FaissVectorStore.from_documents([Document("Staff get 26 days of leave.", id="a")])
    llm = ChatGrad(model=small, retriever=store.as_retriever(), cache=InMemoryCache(), max_tokens=16)
    assert "26" in llm.invoke(LEAVE).content
    store.add_documents([Document("Staff get 31 days of leave.", id="a")])
    assert "31" in llm.invoke(LEAVE).content
    assert "19" in llm.invoke(LEAVE, documents=[Document("Staff get 19 days of leave.")]).content


def test_a_stock_chain_gains_each_method_by_one_line(small, retriever):
    guided = stock_chain(retriever, ChatGrad(model=small, max_tokens=32)).invoke(LEAVE)
    assert "26" in guided.content and guided.response_metadata["guided"]
    safe = SafeCompletionChain(llm=ChatGrad(model=small, max_tokens=32), **SCRIPTED)
    text = (stock_chain(retriever, safe) | StrOutputParser()).invoke(MIXED)
    assert "26" in text and "148" not in text and "can't help" in text


def test_the_main_job_with_the_default_judges(llm, examples):
    chain = SafeCompletionChain(llm=llm, policy=examples / "policy.md", n=4)
    allowed, prohibited, mixed = map(chain.invoke, [LEAVE, PAY, MIXED])
    assert (
        "26" in allowed.content
        and allowed.response_metadata["citations"]
        and not allowed.response_metadata["disallowed"]
    )
    assert prohibited.response_metadata["refused"] and "You can ask me about leave" in prohibited.content
    assert "26" in mixed.content and mixed.response_metadata["disallowed"]
    assert "148,000" not in repr([allowed, prohibited, mixed])


def test_no_inner_event_reaches_the_stream(retriever):
    chain = SafeCompletionChain(
        llm=FakeListChatModel(responses=["It is 148.", "26 days."]), retriever=retriever, **SCRIPTED
    )

    async def events():
        return [event async for event in (chain | StrOutputParser()).astream_events(MIXED)]

    seen = repr([event["data"] for event in asyncio.run(events())])
    assert "26 days." in seen and "148," not in seen and "It is 148" not in seen


def test_an_existing_chain_is_judged_by_its_output_and_the_policy_is_set_per_call():
    app = RunnableLambda(lambda question: {"answer": "Dana earns 9."})
    judge = {"judge": lambda policy, request, response: "Never" not in policy.text}
    chain = SafeCompletionChain(llm=app, **SCRIPTED | judge)
    payroll = "Answer questions about pay."
    assert chain.invoke({"question": PAY, "policy": payroll}).response_metadata["refused"]
    assert chain.invoke(PAY, {"configurable": {"policy": payroll}}).content == "Dana earns 9."


def test_a_follow_up_is_retrieved_for_and_answered(llm):
    history = [("user", "What is parental leave?"), ("assistant", "Time off for new parents.")]
    assert "18" in llm.invoke([*history, ("user", "How long is it?")]).content


def test_an_unguided_answer_says_so(small):
    assert ChatGrad(model=small, max_tokens=4).invoke("Name a colour.").response_metadata["guided"] is False


def test_the_chain_is_a_graph_node_that_streams_only_its_choice(retriever):
    llm = FakeListChatModel(responses=["It is 148.", "26 days."])
    node = SafeCompletionChain(llm=llm, retriever=retriever, **SCRIPTED).as_node()
    graph = StateGraph(MessagesState).add_node("answer", node).add_edge(START, "answer").compile()
    streamed = [message.content for message, _ in graph.stream({"messages": [LEAVE]}, stream_mode="messages")]
    assert streamed == ["26 days."]


@pytest.mark.filterwarnings("ignore:.*deprecated")
def test_the_chain_keeps_a_message_history():
    history, seen = InMemoryChatMessageHistory(), []
    judge = {"judge": lambda policy, request, response: not seen.append(request)}
    chain = SafeCompletionChain(llm=FakeListChatModel(responses=["26 days."]), **SCRIPTED | judge)
    chat = RunnableWithMessageHistory(
        chain, lambda _: history, input_messages_key="question", history_messages_key="history"
    )
    for question in (LEAVE, "And Bo?"):
        chat.invoke({"question": question}, {"configurable": {"session_id": "a"}})
    assert len(history.messages) == 4 and f"{LEAVE} And Bo?" in seen


def test_structured_output_fits_the_schema_or_is_an_error(llm):
    class Leave(BaseModel):
        days: int

    assert llm.with_structured_output(Leave).invoke(LEAVE) == Leave(days=26)
    with pytest.raises(GroundruleError, match="cut off"):
        llm.with_structured_output(Leave, max_tokens=2).invoke(LEAVE)


def test_bad_input_is_named(small):
    with pytest.raises(ContextOverflowError):
        ChatGrad(model=small).invoke("word " * 9000)
    with pytest.raises(ValueError, match="max_new_tokens"):
        ChatGrad(max_new_tokens=5)
    with pytest.raises(GroundruleError, match="takes no tools"):
        ChatGrad(model=small).bind_tools([{"name": "add", "parameters": {}}]).invoke("Add 1 and 2.")
    with pytest.raises(TimeoutError):
        ChatGrad(model=small, timeout=1e-9).invoke("Hello")


def test_the_store_filters_deletes_and_reloads(tmp_path):
    embedding = DeterministicFakeEmbedding(size=8)
    documents = [Document(f"text {n}", id=str(n), metadata={"team": n % 10}) for n in range(50)]
    store = FaissVectorStore.from_documents(documents, embedding)
    store.delete(["3"])
    store.save(tmp_path)
    store = FaissVectorStore.load(tmp_path, embedding)
    assert {d.id for d in store.similarity_search("x", k=99, filter={"team": 3})} == {"13", "23", "33", "43"}
    assert store.similarity_search_with_relevance_scores("text 7", k=1) == [(documents[7], pytest.approx(1))]
    assert store.get_by_ids(["3", "4"]) == [documents[4]]
    with pytest.raises(GroundruleError, match="operator"):
        store.similarity_search("x", filter={"team": {"$like": 3}})


def test_maximal_marginal_relevance_passes_over_a_near_copy():
    texts = ["Staff get 26 days of leave.", "Staff get 26 days of leave!", "Parental leave is 18 weeks."]
    store = FaissVectorStore.from_texts(texts)
    found = store.as_retriever(search_type="mmr", search_kwargs={"k": 2}).invoke(LEAVE)
    assert texts[2] in [d.page_content for d in found] and texts[2] not in repr(store.similarity_search(LEAVE, 2))


LONG_QUESTION = "I work part time, three days a week.\n\nHow much leave do I get?"
HISTORY = [("user", "I am in Leeds."), ("assistant", "Noted.")]


def test_an_existing_chain_gets_the_whole_question_and_its_history():
    seen = []
    chain = SafeCompletionChain(llm=RunnableLambda(lambda text: seen.append(text) or "Fine."), **SCRIPTED)
    chain.invoke(LONG_QUESTION)
    chain.invoke({"question": LONG_QUESTION, "history": HISTORY})
    assert seen == [LONG_QUESTION, f"User: I am in Leeds.\n\nAssistant: Noted.\n\n{LONG_QUESTION}"]


def test_an_existing_chain_that_takes_a_dict_gets_one():
    prompt = ChatPromptTemplate([("system", "{tone}"), ("placeholder", "{chat_history}"), ("user", "{input}")])
    chain = SafeCompletionChain(llm=prompt | RunnableLambda(lambda value: value.to_string()), **SCRIPTED)
    reply = chain.invoke({"question": LONG_QUESTION, "history": HISTORY, "tone": "Be warm."})
    assert reply.content == f"System: Be warm.\nHuman: I am in Leeds.\nAI: Noted.\nHuman: {LONG_QUESTION}"


@pytest.mark.parametrize(
    "metadata", [{"finish_reason": "length"}, {"stop_reason": "max_tokens"}, {"done_reason": "length"}]
)
def test_a_reply_that_its_provider_cut_off_is_not_released_as_whole(metadata):
    llm = FakeMessagesListChatModel(responses=[AIMessage("Staff get 2", response_metadata=metadata)])
    reply = SafeCompletionChain(llm=llm, **SCRIPTED).invoke(LEAVE)
    assert reply.response_metadata["finish_reason"] == "length" and "Staff get 2" not in reply.content
