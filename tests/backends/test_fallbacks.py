"""What the fused pass and the packing don't know runs as transformers runs it."""

import logging

import pytest
import tiny
import torch
import transformers as hf

from groundrule.runtime import packing
from groundrule.runtime.fused import why_not_fused
from groundrule.runtime.model import load_model

IDS = list(range(40))
DYNAMIC = {"rope_type": "dynamic", "factor": 2.0, "rope_theta": 10000.0}


class Doubled(torch.nn.Linear):
    def forward(self, x):
        return 2 * super().forward(x)


@pytest.fixture(autouse=True)
def logged(caplog):
    caplog.set_level(logging.INFO, "groundrule")
    packing._log_unpacked.cache_clear()


def assert_same_logits(network):
    expected = network.eval()(torch.tensor([IDS])).logits[0, -1]
    assert torch.allclose(load_model(network, tiny.tokenizer()).prefill(IDS).logits, expected, atol=2e-3)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (tiny.CONFIGS["phi"](), "architecture"),
        (hf.LlamaConfig(**tiny.SHAPE, hidden_act="gelu"), "gelu"),
        (hf.LlamaConfig(**tiny.SHAPE, rope_parameters=DYNAMIC), "dynamic"),
        (hf.MistralConfig(**tiny.SHAPE, sliding_window=8), "full attention"),
    ],
)
def test_an_unknown_model_gets_transformers_logits_and_a_log_says_why(config, cause, caplog):
    torch.manual_seed(0)
    assert_same_logits(hf.AutoModelForCausalLM.from_config(config))
    assert "transformers' own forward pass" in caplog.text and cause in caplog.text


def test_a_known_model_logs_no_fallback(caplog):
    assert_same_logits(tiny.network("qwen3"))
    assert "own forward pass" not in caplog.text


def test_a_norm_of_another_kind_is_run_by_transformers(caplog):
    network = tiny.network("llama")
    network.model.layers[1].input_layernorm = torch.nn.LayerNorm(32)
    assert_same_logits(network)
    assert "it has no input_layernorm.variance_epsilon" in caplog.text


def test_a_layer_with_an_extra_module_is_not_fused():
    network = tiny.network("llama")
    network.model.layers[1].self_attn.gate = torch.nn.Linear(2, 2)
    assert "self_attn.gate" in why_not_fused(network)


@pytest.mark.parametrize("name", ["llama", "phi"])
def test_a_linear_layer_of_another_kind_is_left_unpacked(name, caplog):
    network = tiny.network(name)
    network.model.layers[0].self_attn.v_proj = Doubled(32, 16)
    assert_same_logits(network)
    assert "left unpacked, since Doubled" in caplog.text


def test_missing_operators_are_logged_once(monkeypatch, caplog):
    def missing(*_):
        raise AttributeError("no such operator")

    monkeypatch.setattr(packing, "HalfLinear", missing)
    monkeypatch.setattr(packing, "BlockedLinear", missing)
    assert_same_logits(tiny.network("phi"))
    assert caplog.text.count("lacks the operators") == 1
