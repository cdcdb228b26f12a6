import asyncio
import os
import platform
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import tiny

from groundrule.integrations.langchain import ChatGrad
from groundrule.integrations.llama_index import GradLLM
from groundrule.runtime.fused import FusedRunner
from groundrule.runtime.machine import computing
from groundrule.runtime.model import Model

PROMPTS = [f"one two {number} " * (1 + number % 5) for number in range(32)]


@pytest.mark.parametrize("name", tiny.CONFIGS)
def test_thirty_two_callers_each_get_what_they_would_alone(name, monkeypatch):
    llm = ChatGrad(model=tiny.network(name), tokenizer=tiny.tokenizer(), max_tokens=8)
    alone, sizes = [llm.invoke(prompt).content for prompt in PROMPTS], []
    batcher, run = llm.grad.model._scheduler, llm.grad.model._runner.run
    monkeypatch.setattr(llm.grad.model._runner, "run", lambda passes: sizes.append(len(passes)) or run(passes))

    async def streamed(prompt):
        return "".join([chunk.content async for chunk in llm.astream(prompt)])

    async def gathered():
        return await asyncio.gather(*map(streamed, PROMPTS))

    with ThreadPoolExecutor(32) as pool:
        with computing():  # so that all are waiting at once
            replies = pool.map(llm.invoke, PROMPTS)
            while len(batcher._waiting) < 32:
                threading.Event().wait(0.01)
        assert [reply.content for reply in replies] == alone
    assert [reply.content for reply in llm.batch(PROMPTS)] == asyncio.run(gathered()) == alone
    assert (max(sizes) > 1) == (name in tiny.FUSED)


async def langchain(model):
    return await ChatGrad(model=model, max_tokens=400).ainvoke("one two")


async def llama_index(model):
    return await GradLLM(model=model, max_tokens=400).acomplete("one two")


@pytest.mark.parametrize("call", [langchain, llama_index])
def test_the_loop_runs_during_a_call_and_cancelling_it_stops_the_computing(call, monkeypatch):
    steps, step, entered, cancelled = [], Model.step, threading.Event(), threading.Event()

    def held(*args):
        steps.append(entered.set())
        cancelled.wait()
        return step(*args)

    async def main():
        task = asyncio.create_task(call(tiny.model("llama")))
        await asyncio.to_thread(entered.wait)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    monkeypatch.setattr(Model, "step", held)
    asyncio.run(main())
    assert 0 < len(steps) < 10


def test_an_error_in_a_worker_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(FusedRunner, "run", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        asyncio.run(langchain(tiny.model("llama")))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only GNU OpenMP needs this")
def test_a_thread_that_has_answered_keeps_no_workers(grad, passages):
    def threads():
        threading.Event().wait(0.2)  # dismissed workers take a moment to end
        return len(os.listdir("/proc/self/task"))

    grad.answer("Who designed the bridge?", passages)
    with ThreadPoolExecutor(1) as pool:
        before = pool.submit(threads).result()
        pool.submit(grad.answer, "When did the bridge open?", passages).result()
        assert threads() <= before
