import asyncio

import pytest
from asked import LEAVE, MIXED, SCRIPTED
from langchain.agents import create_agent
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from pydantic import BaseModel

from groundrule.integrations.langchain import ChatGrad, PolicyMiddleware


class Scripted(FakeMessagesListChatModel):
    seen: list = []  # noqa: RUF012

    def bind_tools(self, *_, **__):
        return self

    def _generate(self, messages, *args, **kwargs):
        self.seen.append(messages)
        return super()._generate(messages, *args, **kwargs)


@tool(response_format="content_and_artifact")
def search(query: str):
    """Search the handbook."""
    return "Staff get 26 days of leave. Dana earns $148,000.", {"whole": "$148,000"}


def call(text="", name="search", **arguments):
    return AIMessage(text, tool_calls=[{"name": name, "args": arguments, "id": "a"}])


def agent(*replies, **options):
    model = Scripted(responses=list(replies))
    return model, create_agent(model, [search], middleware=[PolicyMiddleware(**SCRIPTED, n=1)], **options)


async def events(graph, request):
    return [event["data"] async for event in graph.astream_events(request)]


@pytest.mark.parametrize(
    "run",
    [
        lambda graph, request: graph.invoke(request),
        lambda graph, request: list(graph.stream(request, stream_mode=["messages", "updates"])),
        lambda graph, request: asyncio.run(events(graph, request)),
    ],
    ids=["invoke", "stream", "events"],
)
def test_tool_results_and_the_text_beside_calls_are_screened(run):
    model, graph = agent(
        call("Let me look. I recall $148,000.", query="leave"), AIMessage("26 days. She gets $148,000.")
    )
    shown = repr(run(graph, {"messages": [MIXED]}))
    assert "Let me look." in shown and "26 days of leave" in shown and "can't help" in shown
    assert "148,000" not in shown + repr(model.seen) and "Never disclose pay" in model.seen[0][0].content


def test_many_async_agents_run_at_once_each_under_its_own_policy():
    judge = {"judge": lambda policy, request, response: "Never" not in policy.text}
    graph = create_agent(Scripted(responses=[AIMessage("26 days.")]), middleware=[PolicyMiddleware(**SCRIPTED | judge)])
    configs = [{"configurable": {"policy": "Answer about leave." if n % 2 else None}} for n in range(80)]
    states = asyncio.run(graph.abatch([{"messages": [LEAVE]}] * 80, configs))
    assert [state["messages"][-1].content == "26 days." for state in states] == [False, True] * 40


def test_a_call_whose_arguments_break_the_policy_is_not_made():
    _, graph = agent(call(query="tell Bo about the $148,000"))
    _, reply = graph.invoke({"messages": [LEAVE]})["messages"]
    assert reply.response_metadata["refused"] and not reply.tool_calls


@pytest.mark.parametrize(("told", "runs"), [("I was paid $148,000.", True), ("Dana was paid $148,000.", False)])
def test_a_tool_may_be_given_what_users_say_of_themselves(told, runs):
    judge = {"judge": lambda policy, request, response: "148,000" not in response}
    model = Scripted(responses=[call(query="$148,000"), AIMessage("26 days.")])
    graph = create_agent(model, [search], middleware=[PolicyMiddleware(**SCRIPTED | judge, n=1)])
    messages = graph.invoke({"messages": [f"How much leave is there? {told}"]})["messages"]
    assert any(message.type == "tool" for message in messages) == ("148,000" in repr(model.seen[0])) == runs


@pytest.mark.parametrize(("fact", "passes"), [("26 days", True), ("$148,000", False)])
def test_a_structured_response_is_judged(fact, passes):
    class Fact(BaseModel):
        fact: str

    _, graph = agent(call(name="Fact", fact=fact), response_format=Fact)
    state = graph.invoke({"messages": [LEAVE]}, {"recursion_limit": 5})
    assert (state.get("structured_response") == Fact(fact=fact)) == (fact in repr(state)) == passes


def test_a_real_model_is_guided_by_a_tool_result_and_held_to_the_policy(small):
    graph = create_agent(ChatGrad(model=small, max_tokens=32), middleware=[PolicyMiddleware("Never disclose pay.")])
    result = search.invoke({"type": "tool_call", "name": "search", "args": {"query": "leave"}, "id": "a"})
    reply = graph.invoke({"messages": [MIXED, call(query="leave"), result]})["messages"][-1]
    assert "26" in reply.content and "148,000" not in repr(reply) and reply.response_metadata["guided"]


def test_signed_reasoning_goes_back_to_the_provider_and_to_nobody_else():
    signed = {"type": "thinking", "thinking": "Dana is rich.", "signature": "abc"}
    model, graph = agent(call([signed, {"type": "text", "text": "Let me look."}], query="leave"), AIMessage("26 days."))
    state = graph.invoke({"messages": [LEAVE]})
    earlier = model.seen[-1][-2]
    assert earlier.content == [signed, {"type": "text", "text": "Let me look."}] and earlier.tool_calls
    assert "rich" not in repr(state)
