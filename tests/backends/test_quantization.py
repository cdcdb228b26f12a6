import os

import pytest
import tiny
import torch

from groundrule.runtime import int8, model, quantization, stored_weights
from groundrule.runtime.quantization import QuantizedLinear, quantize

pytestmark = pytest.mark.skipif(not int8.is_available(), reason="this processor has no 8-bit path")
IDS = list(range(40))


@pytest.fixture(autouse=True, params=["oneDNN", "FBGEMM"])
def library(request, monkeypatch):
    """Either library runs on any x86, within the processor's own bound on weights."""
    bound = int8.largest_weight()
    monkeypatch.setattr(int8, "largest_weight", lambda: bound)
    monkeypatch.setattr(int8, "has_vnni", lambda: request.param == "oneDNN")


def error(got, expected):
    return float(((got - expected).norm(dim=-1) / expected.norm(dim=-1)).max())


@pytest.mark.parametrize("tokens", [1, 12, 37])
@pytest.mark.parametrize("width", [512, 640])
def test_large_features_and_large_tokens_spoil_no_others(tokens, width):
    torch.manual_seed(0)
    weight, x = torch.randn(256, width), torch.randn(tokens, width)
    x[:, 5] *= 100
    weight[:, 5] = 0
    x[0] *= 1000
    gains = torch.ones(width)
    gains[5] = 100
    assert error(QuantizedLinear(quantize([weight[:100], weight[100:]], gains))(x), x @ weight.T) < 0.02

    steps = x.abs().amax(1, keepdim=True) / 127
    plainly_rounded = error((x / steps).round() * steps @ weight.T, x @ weight.T)
    assert error(QuantizedLinear(quantize([weight]))(x), x @ weight.T) < plainly_rounded * 0.75


def test_zeros_stay_zeros():
    assert not QuantizedLinear(quantize([torch.randn(64, 64)]))(torch.zeros(2, 64)).any()
    assert not QuantizedLinear(quantize([torch.zeros(64, 64)], torch.zeros(64)))(torch.randn(2, 64)).any()


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a saved model as a new process would. It gives the logits, and how many layers were converted."""
    monkeypatch.setenv("GROUNDRULE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(quantization, "_MEASURED", {("granite", tiny.SHAPE["hidden_size"])})
    tiny.network("granite").save_pretrained(tmp_path / "model", max_shard_size="40KB")
    tiny.tokenizer().save_pretrained(tmp_path / "model")

    def started(exact=False):
        converted = []
        monkeypatch.setattr(stored_weights, "quantize", lambda *given: converted.append(1) or quantize(*given))
        return model._load(str(tmp_path / "model"), exact).prefill(IDS).logits, len(converted)

    return started


def test_only_the_first_start_converts_the_weights(start):
    (first, converted), (second, again), (exact, unconverted) = start(), start(), start(exact=True)
    assert (converted, again, unconverted) == (8, 0, 0)
    assert torch.equal(first, second) and 0 < error(first, exact) < 0.15


def test_changed_weights_are_converted_again(start, tmp_path):
    before, _ = start()
    network = tiny.network("granite")
    network.model.layers[1].mlp.down_proj.weight.data.neg_()
    network.save_pretrained(tmp_path / "model", max_shard_size="40KB")
    after, _ = start()
    assert error(after, start(exact=True)[0]) < 0.15 < error(after, before)


def test_a_broken_file_or_another_processors_layout_is_converted_again(start, tmp_path, monkeypatch):
    expected, _ = start()
    first, second, *_ = sorted((tmp_path / "cache").rglob("*.safetensors"))
    first.write_bytes(b"")
    os.truncate(second, second.stat().st_size - 10)
    logits, converted = start()
    assert converted == 2 and torch.equal(logits, expected)
    monkeypatch.setattr(int8, "layout", lambda *_: torch.zeros(3, dtype=torch.uint8))
    assert start()[1] == 8


def test_weights_that_were_bounded_for_another_processor_are_converted_again(start, monkeypatch):
    start()
    other_bound = int8.largest_weight() - 1
    monkeypatch.setattr(int8, "largest_weight", lambda: other_bound)
    assert start()[1] == 8


def test_a_cache_folder_that_cannot_be_written_costs_only_time(start, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert [start()[1], start()[1]] == [8, 8]


def test_a_model_whose_loss_was_not_measured_keeps_its_weights():
    assert not quantization.suits_eight_bits(tiny.CONFIGS["granite"]())
    assert not quantization.suits_eight_bits(tiny.CONFIGS["llama"]())


def test_a_layer_with_an_adapter_keeps_it(monkeypatch):
    class Adapted(torch.nn.Linear):
        def forward(self, x):
            return -super().forward(x)

    monkeypatch.setattr(quantization, "_MEASURED", {("granite", tiny.SHAPE["hidden_size"])})
    network = tiny.network("granite")
    network.model.layers[1].self_attn.o_proj.__class__ = Adapted
    logits = model.load_model(network, tiny.tokenizer(), exact=False).prefill(IDS).logits
    assert error(logits, network(torch.tensor([IDS])).logits[0, -1:].detach()) < 0.15
