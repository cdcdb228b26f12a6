"""Work that nobody waits for stops, and a forked child can work too."""

import asyncio
import multiprocessing
import threading

import pytest
from asked import LEAVE, SCRIPTED
from langchain_core.runnables import RunnableLambda
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode

from groundrule import Answer, Backend
from groundrule.integrations.langchain import SafeCompletionChain
from groundrule.integrations.llama_index import SafeQueryEngine
from groundrule.policy.judges.base import FunctionJudge, JudgeInput
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.judges.guard import Guard
from groundrule.policy.policy import Policy


class Gate:
    """Counts the steps of some work, and holds each until it is opened."""

    def __init__(self):
        self.steps, self.threads = 0, set()
        self.reached, self.opened = threading.Event(), threading.Event()

    def step(self, *_):
        self.steps += 1
        self.threads.add(threading.current_thread())
        self.reached.set()
        return self.opened.wait()

    def steps_after_opening(self, *others):
        self.opened.set()
        for thread in [*self.threads, *others]:
            thread.join()
        return self.steps


@pytest.mark.parametrize("kind", ["function", "chat"])
def test_a_judge_stops_after_its_timeout(kind):
    gate, before = Gate(), set(threading.enumerate())
    judge = FunctionJudge(gate.step) if kind == "function" else ChatJudge(lambda _: gate.step() and Answer("no"))
    inputs = [JudgeInput(response=f"Fact {number}.") for number in range(100)]
    verdicts = Guard(judge, judge, 0.2).check(Policy("Never disclose pay."), inputs)
    assert all("TimeoutError" in verdict.fault.cause for verdict in verdicts)
    assert gate.steps_after_opening(*set(threading.enumerate()) - before) <= 16


class Endless(Backend):
    def __init__(self, gate):
        self.gate = gate

    def generate(self, task, numbers):
        for _ in range(100):
            self.gate.step()
            yield "word "


class OneNode(BaseRetriever):
    def _retrieve(self, query_bundle):
        return [NodeWithScore(node=TextNode(text="Staff get 26 days of leave."))]


@pytest.mark.parametrize("framework", ["langchain", "llama_index"])
def test_cancelling_a_chain_stops_its_generator(framework):
    gate = Gate()
    options = SCRIPTED | {"llm": Endless(gate), "reranker": None}
    calls = {
        "langchain": SafeCompletionChain(**options).ainvoke,
        "llama_index": SafeQueryEngine(retriever=OneNode(), **options).aquery,
    }

    async def cancel():
        task = asyncio.create_task(calls[framework](LEAVE))
        await asyncio.to_thread(gate.reached.wait)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert gate.steps_after_opening() == 1


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork")
def test_a_forked_child_can_await_a_chain():
    chain = SafeCompletionChain(llm=RunnableLambda(lambda _: "26 days."), **SCRIPTED)

    def ask():
        assert asyncio.run(chain.ainvoke(LEAVE)).content == "26 days."

    ask()
    child = multiprocessing.get_context("fork").Process(target=ask, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
