import json

import pytest
import tiny
import torch
from hypothesis import given
from hypothesis import strategies as st

from groundrule import Grad, GroundruleError, Message, PairGraph, Passage
from groundrule.backends.chat_template import encode_prompt
from groundrule.backends.local.generation import Generation
from groundrule.evidence.sentences import split_passage
from groundrule.guidance.graph import Graph, Path
from groundrule.guidance.paper import PaperGuide
from groundrule.guidance.spec import read_graph
from groundrule.types import Options

PASSAGE = Passage("The cat sat on the mat. The rat ran at the cat.")
PAIRS = [("Who sat?", "The cat."), ("Who ran?", "The rat.")]


def prompt_for(model):
    return encode_prompt(model, [Message("user", f"Read: {PASSAGE.text} Who sat?")], split_passage(PASSAGE))


@torch.no_grad()
def naive_edges(network, ids, ranges):
    logits, edges = network(torch.tensor([ids])).logits[0], torch.zeros(257, 257)
    for start, end in ranges:
        for i in range(start, end - 1):
            edges[ids[i], ids[i + 1]] += logits[i, ids[i + 1]]
    return edges


def dense(graph):
    edges = torch.zeros(257, 257)
    for u, successors in graph.logits.items():
        edges[u, list(successors)] = torch.tensor(list(successors.values()))
    return edges


@pytest.mark.parametrize("name", tiny.CONFIGS)
def test_the_graph_equals_the_formula_on_full_logits(name):
    model = tiny.model(name)
    prompt = prompt_for(model)
    expected = naive_edges(tiny.network(name), prompt.ids, [(6, 29), (30, 53)])  # a byte is a token
    assert expected.count_nonzero() > 15
    assert torch.allclose(dense(read_graph(prompt, model.prefill(prompt.ids, edges=True).edges)), expected, atol=1e-3)


@torch.no_grad()
def test_decoding_equals_the_formula_on_full_logits():
    network = tiny.network("phi")
    network.lm_head.bias += 200  # the formula as published assumes positive logits
    model = Grad(network, tokenizer=tiny.tokenizer()).model
    prompt = encode_prompt(model, [Message("user", PASSAGE.text + " The")], split_passage(PASSAGE))
    prompt.ids[-len("\nAnswer:\n") :] = []
    ids, edges = list(prompt.ids), naive_edges(network, prompt.ids, [(0, 23), (24, 47)])
    for _ in range(20):
        z, g = network(torch.tensor([ids])).logits[0, -1], edges[ids[-1]]
        ids.append(int((z + 0.3 * g * z.max() / g.max() if g.any() else z).argmax()))
    guided, plain = (
        Generation(model, prompt, Options(guidance=guidance, alpha=0.3, max_tokens=20)).finish()[0].tokens
        for guidance in ("paper", "off")
    )
    assert guided == ids[len(prompt.ids) :] != plain


@given(
    st.lists(st.integers(-150, 50), min_size=6, max_size=6, unique=True),
    st.lists(st.integers(-150, 50), min_size=2, max_size=2),
)
def test_guidance_never_pushes_away_from_the_evidence_whatever_the_signs(logits, weights):
    graph = Graph(Path((0, token), logits=(weight,)) for token, weight in zip((1, 2), weights, strict=True))
    before = torch.tensor(logits).float()
    change = PaperGuide(graph, [0], alpha=1).steer([0], before) - before
    assert (change >= 0).all() and not change[[0, 3, 4, 5]].any()
    assert change[1 + weights.index(max(weights))] == change.max() > 0


def test_a_graph_of_pairs_is_saved_loaded_and_used(tmp_path):
    model = tiny.model("llama")
    PairGraph.from_pairs(PAIRS, model).save(tmp_path / "graph.json")
    graph = PairGraph.load(tmp_path / "graph.json")
    sequences = [[*model.encode(question + answer), tiny.END] for question, answer in PAIRS]
    expected = sum(naive_edges(tiny.network("llama"), ids, [(0, len(ids))]) for ids in sequences)
    assert torch.allclose(dense(graph.graph), expected, atol=1e-3)
    answer = Grad(model, graph=graph, guidance="paper", alpha=100, max_tokens=3).answer("Who hid?")
    assert answer.guided and answer.text == "The"


def test_a_saved_graph_is_refused_if_it_cannot_be_right(tmp_path, small):
    file = tmp_path / "graph.json"
    PairGraph.from_pairs(PAIRS, tiny.model("llama")).save(file)
    with pytest.raises(GroundruleError, match="different tokenizer"):
        Grad(small, graph=PairGraph.load(file), guidance="paper").answer("Who sat?")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 2}))
    with pytest.raises(GroundruleError, match="format 2"):
        PairGraph.load(file)
    file.write_text(file.read_text()[:50])
    with pytest.raises(GroundruleError, match="damaged"):
        PairGraph.load(file)


def test_a_graph_in_format_1_opens(tmp_path):
    file = tmp_path / "graph.json"
    file.write_text('{"format": 1, "vocabulary": "abc", "paths": [{"tokens": [4, 5, 4, 5], "logits": [1, 2, 3.5]}]}')
    assert PairGraph.load(file).graph.logits == {4: {5: 4.5}, 5: {4: 2}}
