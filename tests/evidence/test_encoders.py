import copy
import logging
import random

import pytest
import tiny
import torch
import transformers as hf

from groundrule.runtime import bert, packing
from groundrule.runtime.encoder import PairEncoder

SHAPE = {"vocab_size": 50, "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
SHAPE |= {"initializer_range": 0.3}
NETWORKS = {
    "reranker": lambda: hf.BertForSequenceClassification(hf.BertConfig(**SHAPE, num_labels=1)),
    "reader": lambda: hf.RobertaForQuestionAnswering(hf.RobertaConfig(**SHAPE, type_vocab_size=1)),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_texts_laid_end_to_end_get_transformers_logits(name, monkeypatch):
    monkeypatch.setattr(bert, "fuse_linears", lambda layers, exact: packing.fuse_linears(layers, exact=True))
    torch.manual_seed(0)
    network, draw = NETWORKS[name]().eval(), random.Random(0)
    words = network.get_input_embeddings().weight.data
    words.copy_((words / words.abs().amax(1, keepdim=True).clamp(min=1e-9) * 127).round() / 200)  # fits in a byte
    sequences = [[draw.randrange(2, 50) for _ in range(size)] for size in (9, 3, 30)]
    types = [[int(at > 1) for at in range(len(tokens))] for tokens in sequences]
    for tokens, own, logits in zip(
        sequences, types, bert.Bert(copy.deepcopy(network)).run(sequences, types), strict=True
    ):
        output = network(torch.tensor([tokens]), token_type_ids=torch.tensor([own]) * (name == "reranker"))
        expected = output.logits if name == "reranker" else torch.stack([output.start_logits, output.end_logits], -1)
        assert torch.allclose(logits, expected[0], atol=1e-4)


BYTES = SHAPE | {"vocab_size": 257, "num_labels": 1}
DISTIL = {"vocab_size": 257, "dim": 32, "hidden_dim": 64, "n_layers": 2, "n_heads": 4, "initializer_range": 0.3}
RERANKER, READER = hf.AutoModelForSequenceClassification, hf.AutoModelForQuestionAnswering
UNKNOWN = {
    "distilbert reranker": (RERANKER, hf.DistilBertConfig(**DISTIL, num_labels=1), "architecture"),
    "distilbert reader": (READER, hf.DistilBertConfig(**DISTIL), "architecture"),
    "electra": (RERANKER, hf.ElectraConfig(**BYTES, embedding_size=16), "architecture"),
    "roberta's classifier": (RERANKER, hf.RobertaConfig(**BYTES), "head"),
    "activation": (RERANKER, hf.BertConfig(**BYTES, hidden_act="relu"), "relu"),
    "positions": (RERANKER, hf.BertConfig(**BYTES, position_embedding_type="relative_key"), "relative_key"),
    "decoder": (RERANKER, hf.BertConfig(**BYTES, is_decoder=True), "causal"),
}


def saved(auto_class, config, folder):
    torch.manual_seed(0)
    network = auto_class.from_config(config).eval()
    network.save_pretrained(folder)
    tiny.tokenizer().save_pretrained(folder)
    return network


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_encoder_gets_transformers_logits_and_a_log_says_why(name, tmp_path, caplog):
    caplog.set_level(logging.INFO, "groundrule")
    auto_class, config, cause = UNKNOWN[name]
    network = saved(auto_class, config, tmp_path)
    pairs = [("Who built it?", "Ana built it in 1931."), ("When?", "In 1931.")]
    readings = PairEncoder(auto_class, str(tmp_path)).read(pairs)
    for pair, (_, logits) in zip(pairs, readings, strict=True):
        output = network(**tiny.tokenizer()(*pair, return_tensors="pt"))
        expected = torch.stack([output.start_logits, output.end_logits], -1) if auto_class is READER else output.logits
        assert torch.allclose(logits, expected[0], atol=1e-5)
    assert "transformers' own forward pass" in caplog.text and cause in caplog.text


@pytest.mark.parametrize("kind", [hf.BertConfig, hf.RobertaConfig, hf.ElectraConfig])
def test_an_encoder_with_a_short_window_reads_all_of_a_long_text(kind, tmp_path):
    saved(RERANKER, kind(**BYTES, max_position_embeddings=64), tmp_path)
    covered = set()
    for piece, _ in PairEncoder(RERANKER, str(tmp_path)).read([("q" * 100, "t" * 300)]):
        covered.update(start for start, _ in piece.offsets)
    assert covered == set(range(300))


@pytest.mark.parametrize("name", NETWORKS)
def test_a_layer_that_is_built_otherwise_is_not_given_to_the_fast_path(name):
    network = NETWORKS[name]()
    attention = network.base_model.encoder.layer[1].attention.self
    assert bert.why_not_bert(network) is None
    attention.gate = torch.nn.Linear(2, 2)
    assert "attention.self.gate" in bert.why_not_bert(network)
    del attention.num_attention_heads
    assert "num_attention_heads" in bert.why_not_bert(network)
