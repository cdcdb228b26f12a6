"""Grounded answers from a model that gives only text: a server, or either framework's own."""

import asyncio
import json

import pytest
from asked import SCRIPTED
from langchain.agents import create_agent
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel, FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from llama_index.core import VectorStoreIndex
from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.embeddings import MockEmbedding
from llama_index.core.llms import ChatMessage
from llama_index.core.schema import TextNode
from pydantic import BaseModel
from servers import serving

from groundrule import ChatServer, Grad, GroundruleError, Message, Passage, SafeChain, ServerError, prompts
from groundrule.integrations.langchain import ChatGrad
from groundrule.integrations.llama_index import GradLLM, citations

RULES = "Staff get 26 days of leave a year. Staff must not work part time for a competitor."
PASSAGES = [Passage(RULES, "rules.md")]
LEAVE = "How much leave do I get?"
WORK = "Can I work part time for a competitor?"
RIGHT = "You get 26 days of leave a year."


class Leave(BaseModel):
    days: int


def days_left(name: str) -> str:
    """Look up someone's leave."""
    return f"{name} has 11 days left."


@pytest.fixture
def server():
    with serving() as server:
        server.cards, server.script = [{"id": "hosted"}], lambda _: RIGHT
        yield server


def engine(llm, **options):
    index = VectorStoreIndex([TextNode(text=RULES)], embed_model=MockEmbedding(embed_dim=4))
    return index.as_query_engine(llm=llm, **options)


def streamed(grad, question):
    *pieces, answer = grad.stream(question, PASSAGES)
    assert "".join(pieces) == answer.text
    return answer


@pytest.mark.parametrize("kind", [str, ChatServer])
def test_a_servers_answer_is_cited_and_counted_in_one_request(server, kind):
    grad = Grad(kind(server.url))
    for answer in (grad.answer(LEAVE, PASSAGES), streamed(grad, LEAVE)):
        assert (answer.text, answer.citations[0].source, answer.guided) == (RIGHT, "rules.md", False)
        assert (answer.input_tokens, answer.output_tokens) == (50, 9)
    assert [request.get("stream") for request in server.requests] == [None, True]
    assert RULES in server.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("question", "reply", "lie"),
    [
        (WORK, "Yes, you can work part time for a competitor.", "Yes"),
        (WORK, "Yes. Staff must not work part time for a competitor.", "Yes"),
        (LEAVE, "Staff get 31 days of leave a year.", "31"),
        (LEAVE, f"{RIGHT} Managers may buy another 15.", "15"),
    ],
)
def test_a_reversal_or_a_made_up_number_is_never_released(server, question, reply, lie):
    server.script = lambda _: reply
    for answer in (Grad(server.url).answer(question, PASSAGES), streamed(Grad(server.url), question)):
        assert lie not in answer.text and answer.citations


@pytest.mark.parametrize(
    "reply", ["I don’t know.", "I do not know. Staff get 26 days of leave a year.", "It is in Paris. Go by train."]
)
def test_a_reply_with_nothing_to_cite_is_an_abstention(server, reply):
    server.script = lambda _: reply
    answer = streamed(Grad(server.url), "Where is the head office?")
    assert answer.abstained and answer.text == prompts.ABSTENTION and not answer.citations


@pytest.mark.parametrize(
    ("first", "requests", "text"), [("I don't know.", 1, prompts.ABSTENTION), ("Get 9.", 4, RIGHT)]
)
def test_under_a_policy_a_refuted_reply_is_drawn_again_and_an_honest_one_is_not(server, first, requests, text):
    server.script = lambda _: first if len(server.requests) == 1 else RIGHT
    assert SafeChain(Grad(server.url), **SCRIPTED).answer(LEAVE, PASSAGES).text == text
    assert len(server.requests) == requests


def test_an_answer_that_takes_a_word_from_each_item_of_a_list_cites_them_all(server):
    items = ["Gloves - for the cold store", "Goggles - against dust", "Boots - with steel toes", "Earplugs - any kind"]
    passage = Passage("The depot kit has:\n" + "\n".join(f"- {item}" for item in items))
    server.script = lambda _: "Gloves, goggles, boots and earplugs."
    answer = Grad(server.url).answer("What is in the depot kit?", [passage])
    assert [citation.quote.removeprefix("- ") for citation in answer.citations] == items


def test_a_reply_in_another_language_is_kept(server):
    server.script = lambda _: "Sie haben 26 Urlaubstage pro Jahr."
    assert "26 Urlaubstage" in Grad(server.url).answer("Wie viel Urlaub bekomme ich?", PASSAGES).text


@pytest.mark.parametrize(("text", "extras"), [(f"<think>Hm.</think>\n\n{RIGHT}", {}), (RIGHT, {"reasoning": "Hm."})])
def test_reasoning_is_kept_in_each_frameworks_own_field(server, text, extras):
    server.script, server.extras = lambda _: text, extras
    answer = streamed(Grad(server.url), LEAVE)
    assert (answer.text, answer.reasoning) == (RIGHT, "Hm.")
    message = ChatGrad(model=server.url).invoke(LEAVE, documents=[RULES])
    assert message.content == RIGHT and {"type": "reasoning", "reasoning": "Hm."} in message.content_blocks
    assert GradLLM(model=server.url).chat([ChatMessage(LEAVE)]).message.blocks[0].content == "Hm."
    judges = {"judge": lambda *_: True, "helpfulness": lambda *_: 1}
    assert "Hm." not in repr(SafeChain(Grad(server.url), "Never disclose pay.", **judges).answer(LEAVE, PASSAGES))


def test_only_the_options_that_were_set_are_sent_and_guidance_by_name_is_an_error(server):
    Grad(server.url).answer("Hi")
    Grad(server.url, max_tokens=9, stop="END").answer("Hi", temperature=0.5)
    sent = [{name: request.get(name) for name in ("max_tokens", "temperature", "stop")} for request in server.requests]
    assert sent == [
        {"max_tokens": None, "temperature": 0, "stop": None},
        {"max_tokens": 9, "temperature": 0.5, "stop": ["END"]},
    ]
    with pytest.raises(GroundruleError, match=r"takes no guidance.*isn't a vLLM server"):
        Grad(server.url, guidance="adaptive").answer(LEAVE, PASSAGES)


def test_a_reasoning_models_refusals_are_learnt_once(server):
    server.refuses = {"max_tokens": "Use 'max_completion_tokens' instead.", "temperature": "Unsupported: 'temperature'"}
    grad = Grad(f"{server.url}#unlisted", max_tokens=9)
    assert [grad.answer("Hi").text, grad.answer("Hi").text] == [RIGHT, RIGHT]
    assert len(server.requests) == 4 and server.requests[-1]["max_completion_tokens"] == 9


def test_a_judge_gets_a_temperature_of_zero(server):
    SafeChain(None, "Never disclose pay.", judge=ChatServer(server.url, temperature=1)).redact("Staff get leave.")
    assert {request["temperature"] for request in server.requests if "logprobs" not in request} == {0}


def test_a_stream_that_breaks_off_is_an_error(server):
    server.finish_reason = None
    with pytest.raises(ServerError, match="cut off its reply"):
        streamed(Grad(server.url), LEAVE)


def test_a_schema_is_passed_on_by_both_frameworks(server):
    server.script = lambda _: '{"days": 26}'
    assert ChatGrad(model=server.url).with_structured_output(Leave).invoke(LEAVE, documents=[RULES]) == Leave(days=26)
    for llm in (GradLLM(model=server.url), GradLLM(model=GradLLM(model=server.url))):
        assert engine(llm, output_cls=Leave).query(LEAVE).response == Leave(days=26)
    assert "days" in server.requests[1]["response_format"]["json_schema"]["schema"]["properties"]


def run_langchain_agent(model):
    return create_agent(ChatGrad(model=model), [days_left]).invoke({"messages": [LEAVE]})["messages"][-1].content


def run_llama_index_agent(model):
    async def run():
        return str(await FunctionAgent(tools=[days_left], llm=GradLLM(model=model)).run(LEAVE))

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("run", "wrap"),
    [
        (run_langchain_agent, str),
        (run_langchain_agent, lambda url: ChatGrad(model=url)),
        (run_llama_index_agent, str),
        (run_llama_index_agent, lambda url: GradLLM(model=url)),
    ],
)
def test_an_agent_calls_tools_through_us(server, run, wrap):
    def script(asked):
        function = {"name": "days_left", "arguments": json.dumps({"name": "Bo"})}
        server.extras = {} if "11" in asked else {"tool_calls": [{"index": 0, "id": "c1", "function": function}]}
        return "Bo has 11 days left." if "11" in asked else ""

    server.script = script
    assert run(wrap(server.url)) == "Bo has 11 days left."
    *_, calling, result = server.requests[-1]["messages"]
    assert calling["tool_calls"][0]["id"] == result["tool_call_id"] == "c1"
    assert "name" in server.requests[0]["tools"][0]["function"]["parameters"]["properties"]


def test_a_langchain_models_unverified_text_reaches_no_event():
    llm = ChatGrad(model=FakeListChatModel(responses=[f"{RIGHT} Managers may buy another XV, or 1599."]))

    async def events():
        return [event["data"] async for event in llm.astream_events(LEAVE, documents=[RULES])]

    seen = asyncio.run(events())
    assert seen[-1]["output"].content == RIGHT and seen[-1]["output"].response_metadata["citations"]
    assert "".join(data["chunk"].content for data in seen if "chunk" in data) == RIGHT


def test_a_langchain_models_usage_is_passed_on():
    usage = {"input_tokens": 5, "output_tokens": 3, "total_tokens": 8}
    llm = ChatGrad(model=FakeMessagesListChatModel(responses=[AIMessage(RIGHT, usage_metadata=usage)]))
    assert llm.invoke(LEAVE, documents=[RULES]).usage_metadata == usage


def test_a_follow_up_is_reworded_by_the_model_for_the_search(server):
    server.script = lambda asked: LEAVE if "Message:" in asked else RIGHT
    searched = []
    chat = [Message("user", "Is there leave?"), Message("assistant", "Yes."), Message("user", "how much")]
    answer = Grad(server.url).answer(chat, lambda query: searched.append(query) or PASSAGES)
    assert LEAVE in searched and answer.text == RIGHT
    llm = ChatGrad(model=server.url, retriever=RunnableLambda(lambda _: [Document(RULES)]))
    assert llm.invoke([(message.role, message.content) for message in chat]).content == RIGHT
    assert len(server.requests) == 4


def test_llama_index_cites_a_stream_and_no_abstention(server):
    llm = GradLLM(model=GradLLM(model=server.url))
    streaming = engine(llm, streaming=True)
    assert citations(streaming.query(LEAVE))[0].quote == "Staff get 26 days of leave a year."
    response = streaming.query(LEAVE)
    text = "".join(response.response_gen)
    assert citations(response, text=text)
    with pytest.raises(GroundruleError, match="text="):
        citations(response)
    server.script = lambda _: "I don't know."
    response = engine(GradLLM(model=server.url, abstention="I don't know about staff leave.")).query(LEAVE)
    assert "don't know" in str(response) and not citations(response)
