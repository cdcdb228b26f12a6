import json
import logging
from pathlib import Path

import pytest
import tiny
import torch
import transformers as hf

from groundrule import GroundruleError
from groundrule.runtime import hub
from groundrule.runtime.checkpoint import checksum
from groundrule.runtime.loading import load_network
from groundrule.runtime.states import StateReader

AUTO = hf.AutoModelForCausalLM


def assert_same_weights(network, expected):
    assert type(network) is type(expected)
    torch.testing.assert_close(network.state_dict(), expected.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("name", tiny.CONFIGS)
@pytest.mark.parametrize("shard", ["20KB", "1GB"])
def test_a_model_is_loaded_as_transformers_loads_it_with_no_file_mapped(name, shard, tmp_path):
    original = tiny.network(name).bfloat16()
    original.generation_config.repetition_penalty = 1.3
    original.save_pretrained(tmp_path, max_shard_size=shard)
    network = load_network(AUTO, str(tmp_path)).cpu()
    maps = Path("/proc/self/maps")
    assert not maps.exists() or str(tmp_path) not in maps.read_text()
    assert_same_weights(network, AUTO.from_pretrained(tmp_path))
    assert network.generation_config.repetition_penalty == 1.3
    assert network.name_or_path == str(tmp_path)


def test_generation_settings_may_be_in_the_main_config(tmp_path):
    tiny.network("llama").save_pretrained(tmp_path)
    (tmp_path / "generation_config.json").unlink()
    config = tmp_path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"repetition_penalty": 1.3}))
    settings = load_network(AUTO, str(tmp_path)).generation_config
    assert (settings.repetition_penalty, settings.eos_token_id) == (1.3, tiny.END)


def test_weights_under_another_name_are_left_to_transformers(tmp_path, caplog):
    caplog.set_level(logging.INFO, "groundrule")
    original = tiny.network("llama")
    original.save_pretrained(tmp_path)
    (tmp_path / "model.safetensors").rename(tmp_path / "other.safetensors")
    config = tmp_path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"transformers_weights": "other.safetensors"}))
    assert_same_weights(load_network(AUTO, str(tmp_path)).cpu(), original)
    assert "transformers' own loader" in caplog.text


def test_the_state_reader_gives_the_states_of_the_lower_layers(tmp_path):
    torch.manual_seed(0)
    shape = tiny.SHAPE | {"num_hidden_layers": 24, "initializer_range": 0.05, "tie_word_embeddings": True}
    network = AUTO.from_config(hf.GraniteConfig(**shape)).eval()
    network.save_pretrained(tmp_path, max_shard_size="300KB")
    tiny.tokenizer().save_pretrained(tmp_path)
    turns = ["Hello.", "Is this allowed?"]
    for turn, states in zip(turns, StateReader(str(tmp_path)).read("Be kind.", turns), strict=True):
        text = ""
        for role, content in (("system", "Be kind."), ("user", turn)):
            text += f"<|start_of_role|>{role}<|end_of_role|>{content}<|end_of_text|>\n"
        ids = tiny.tokenizer().encode(text + "<|start_of_role|>assistant<|end_of_role|>")
        hidden = network(torch.tensor([ids]), output_hidden_states=True).hidden_states[22]
        assert torch.allclose(states, network.model.norm(hidden)[0, -12:], atol=0.05)


def test_the_hub_is_asked_only_until_a_load_has_succeeded(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDRULE_CACHE", str(tmp_path / "cache"))
    config = tmp_path / "commit" / "config.json"
    config.parent.mkdir()
    monkeypatch.setattr(hub, "try_to_load_from_cache", lambda *_: str(config) if config.exists() else None)
    calls = []

    def load(name, revision, local_files_only=False, **_):
        calls.append((revision, local_files_only))
        if len(calls) == 1:
            config.touch()
        if len(calls) in (1, 4):
            raise OSError("a file is missing")

    with pytest.raises(GroundruleError, match="a file is missing"):
        hub.pretrained(load, "some/model")
    for _ in range(3):
        hub.pretrained(load, "some/model")
    assert calls == [("main", False), ("commit", False), ("commit", True), ("commit", True), ("commit", False)]


def test_a_checksum_tells_a_fine_tuned_copy_from_the_same_weights_in_another_precision():
    original = tiny.network("granite").bfloat16()
    tuned = tiny.network("granite").bfloat16()
    tuned.model.layers[1].self_attn.v_proj.weight.data *= 1.02
    assert checksum(tuned) != checksum(original) == checksum(original.float())
