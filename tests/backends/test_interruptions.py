"""Forking and cancelling while a model is in use."""

import multiprocessing
import os
import threading

import pytest
import tiny
import torch

from groundrule import Grad
from groundrule.background import Cancelled, in_background
from groundrule.runtime.fused import FusedRunner
from groundrule.runtime.model import load_model

PROMPT = "one two three " * 20
HUNG = 60  # seconds after which a child is taken to have hung

needs_fork = pytest.mark.skipif(
    not hasattr(os, "fork") or torch.cuda.is_available(), reason="it forks, which CUDA doesn't allow"
)


@pytest.fixture
def tiny_grad():
    return Grad(tiny.network("llama"), tokenizer=tiny.tokenizer(), max_tokens=8)


def in_child(call):
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=lambda: writer.send(call()))
    child.start()
    writer.close()
    try:
        assert reader.poll(HUNG), "the child hung"
        return reader.recv()
    finally:
        child.kill()
        child.join()


@needs_fork
def test_a_forked_child_answers_as_its_parent_does(tiny_grad):
    expected = tiny_grad.answer(PROMPT).text
    torch.ones(2**20).exp()  # the app's own use of torch leaves this thread with OpenMP workers
    assert in_child(lambda: tiny_grad.answer(PROMPT).text) == expected


@needs_fork
def test_a_child_that_is_forked_during_another_threads_pass_answers(tiny_grad, monkeypatch):
    expected = tiny_grad.answer(PROMPT).text
    parent, run = os.getpid(), FusedRunner.run
    entered, forked = threading.Event(), threading.Event()

    def held(*arguments):
        if os.getpid() == parent:
            entered.set()
            forked.wait()
        return run(*arguments)

    monkeypatch.setattr(FusedRunner, "run", held)
    other = in_background(lambda: tiny_grad.answer(PROMPT).text)
    assert entered.wait(HUNG)
    try:
        assert in_child(lambda: tiny_grad.answer(PROMPT).text) == expected
    finally:
        forked.set()
    assert other.result() == expected


def test_a_cancelled_prefill_stops_between_pieces(monkeypatch):
    model = load_model(tiny.network("llama"), tiny.tokenizer())
    model._runner.most_tokens = 64
    ids = model.encode(PROMPT)
    abandoned, pieces, run = threading.Event(), [], FusedRunner.run

    def abandoning(runner, passes):
        pieces.append(passes)
        abandoned.set()
        return run(runner, passes)

    monkeypatch.setattr(FusedRunner, "run", abandoning)
    with pytest.raises(Cancelled):
        in_background(lambda: model.prefill(ids), abandoned).result()
    assert len(pieces) == 1
    assert torch.allclose(model.prefill(ids).logits, tiny.model("llama").prefill(ids).logits, atol=1e-3)
