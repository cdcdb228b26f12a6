"""The GPU's path. Without one, a step is run afresh in place of its recording, and the rest is skipped."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import tiny
import torch
import transformers as hf

from groundrule import CrossEncoderReranker, EntailmentVerifier, ExtractiveReader, Grad
from groundrule.backends.local.loop import decode
from groundrule.backends.sequence import TokenSequence
from groundrule.guidance.guide import DraftingGuide
from groundrule.runtime import cuda_graphs, loading
from groundrule.runtime.model import load_model
from groundrule.types import Options

TEXT = ("one two three one two four one two three five " * 6)[:250]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.fixture(params=["stand-in", pytest.param("cuda", marks=needs_gpu)])
def recorded(request, monkeypatch):
    def load(name):
        if request.param == "cuda":
            return load_model(tiny.network(name).cuda(), tiny.tokenizer())
        monkeypatch.setattr(cuda_graphs, "new_pool", lambda: None)
        monkeypatch.setattr(cuda_graphs, "record", lambda run, pool: run)
        model = load_model(tiny.network(name), tiny.tokenizer())
        model._runner._graphs = cuda_graphs.CudaGraphs(model._runner._step)
        return model

    return load


def start(model, text, rows):
    ids = model.encode(text)
    options = [Options(max_tokens=40, temperature=0.5 * row, seed=row) for row in range(rows)]
    sequences = [TokenSequence(model, ids, each) for each in options]
    return sequences, decode(model, model.prefill(ids), DraftingGuide(ids), sequences)


def written(model, text, rows=1):
    sequences, steps = start(model, text, rows)
    list(steps)
    return [sequence.tokens for sequence in sequences]


@pytest.mark.parametrize("rows", [1, 4, 6])
@pytest.mark.parametrize("name", ["granite", "qwen3"])
def test_recorded_steps_write_what_the_cpu_does(recorded, name, rows):
    model = recorded(name)
    assert written(model, TEXT, rows) == written(tiny.model(name), TEXT, rows)
    if rows == 4:
        assert {shape[-1] for shape in model._runner._graphs._steps} == {256, 512}  # it outgrew a block


def test_callers_that_take_turns_keep_their_own_pasts(recorded):
    model, texts = recorded("granite"), [TEXT, TEXT[::-1], TEXT[:50]]
    started = [start(model, text, 1) for text in texts]
    for _ in range(40):
        for _, steps in started:
            next(steps, None)
    expected = [written(tiny.model("granite"), text) for text in texts]
    assert [[sequence.tokens] for (sequence,), _ in started] == expected
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda text: written(model, text), texts * 2)) == expected * 2


@needs_gpu
def test_states_for_a_probe_are_the_cpus():
    def states(model):
        return model.states(model.prefix_for_states(model.encode(TEXT), 1), [[1, 2, 3], [4, 5, 6, 7]], 1, 2)

    on_gpu = load_model(tiny.network("granite").cuda(), tiny.tokenizer())
    assert torch.allclose(states(on_gpu), states(tiny.model("granite")), atol=1e-3)


@needs_gpu
@pytest.mark.parametrize("guidance", ["adaptive", "paper", "quote", "off"])
def test_the_whole_pipeline_answers_as_on_the_cpu(guidance, passages, tmp_path, monkeypatch):
    shape = {key: value for key, value in tiny.SHAPE.items() if "token_id" not in key and "key_value" not in key}
    torch.manual_seed(0)
    networks = {
        "generator": tiny.network("granite"),
        "reranker": hf.BertForSequenceClassification(hf.BertConfig(**shape, num_labels=1)),
        "reader": hf.RobertaForQuestionAnswering(hf.RobertaConfig(**shape)),
        "verifier": hf.DebertaV2ForSequenceClassification(
            hf.DebertaV2Config(**shape, id2label=dict(enumerate(["entailment", "neutral", "contradiction"])))
        ),
    }

    def answer(device):
        monkeypatch.setattr(loading, "device", lambda: device)
        folders = {name: str(tmp_path / device / name) for name in networks}
        for name, network in networks.items():
            network.save_pretrained(folders[name])
            tiny.tokenizer().save_pretrained(folders[name])
        stages = {
            "reranker": CrossEncoderReranker(folders["reranker"]),
            "reader": ExtractiveReader(folders["reader"]),
            "verifier": EntailmentVerifier(folders["verifier"]),
        }
        grad = Grad(folders["generator"], exact=True, abstention=None, guidance=guidance, max_tokens=24, **stages)
        reply = grad.answer("When did the Orla bridge open?", passages)
        assert grad.model._runner._device.type == device
        return reply

    on_gpu, on_cpu = answer("cuda"), answer("cpu")
    assert on_cpu.output_tokens and (on_gpu.text, on_gpu.citations) == (on_cpu.text, on_cpu.citations)
