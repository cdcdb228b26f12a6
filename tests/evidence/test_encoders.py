import copy
import random

import pytest
import torch
import transformers as hf

from groundrule.runtime import bert, packing

SHAPE = {"vocab_size": 50, "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
SHAPE |= {"initializer_range": 0.3}
NETWORKS = {
    "ranker": lambda: hf.BertForSequenceClassification(hf.BertConfig(**SHAPE, num_labels=1)),
    "reader": lambda: hf.RobertaForQuestionAnswering(hf.RobertaConfig(**SHAPE, type_vocab_size=1)),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_texts_laid_end_to_end_get_transformers_logits(name, monkeypatch):
    monkeypatch.setattr(bert, "joined", lambda layers, exact: packing.joined(layers, exact=True))
    torch.manual_seed(0)
    network, draw = NETWORKS[name]().eval(), random.Random(0)
    words = network.get_input_embeddings().weight.data
    words.copy_((words / words.abs().amax(1, keepdim=True).clamp(min=1e-9) * 127).round() / 200)  # fits in a byte
    rows = [[draw.randrange(2, 50) for _ in range(size)] for size in (9, 3, 30)]
    types = [[int(at > 1) for at in range(len(row))] for row in rows]
    for row, own, logits in zip(rows, types, bert.Bert(copy.deepcopy(network)).run(rows, types), strict=True):
        output = network(torch.tensor([row]), token_type_ids=torch.tensor([own]) * (name == "ranker"))
        expected = output.logits if name == "ranker" else torch.stack([output.start_logits, output.end_logits], -1)
        assert torch.allclose(logits, expected[0], atol=1e-4)
