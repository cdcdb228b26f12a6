"""The forward pass of BERT and RoBERTa, over texts laid end to end so that nothing is padded."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional
from transformers.modeling_outputs import BaseModelOutput

from groundrule.runtime.machine import batches
from groundrule.runtime.packing import compute_dtype, convert_layers, fuse_linears
from groundrule.runtime.structure import missing_attribute, unknown_module

# The classes that `Bert` can run, with what it reads of each one's head.
_HEAD_ATTRIBUTES = {
    "BertForSequenceClassification": ("classifier", "base_model.pooler"),
    "BertModel": (),
    "BertForQuestionAnswering": ("qa_outputs",),
    "RobertaForQuestionAnswering": ("qa_outputs",),
}
_NETWORK_ATTRIBUTES = (
    "config.hidden_act",
    "config.type_vocab_size",
    "base_model.embeddings.word_embeddings",
    "base_model.encoder.layer",
)
_LAYER_ATTRIBUTES = (
    "attention.self.num_attention_heads",
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
)

_BATCH_TOKENS = 768  # more would overflow the processor's cache
_LARGEST_INT8 = 127
_SMALLEST_SCALE = 1e-4  # so that an embedding of zeros isn't divided by zero


def why_not_bert(network: Any) -> str | None:
    """What `Bert` doesn't know about a network, or None if it can run it."""
    kind = type(network)
    is_library_class = kind.__module__.startswith("transformers.models.")
    if not is_library_class or kind.__name__ not in _HEAD_ATTRIBUTES:
        return "its architecture or head has no fast path"
    problem = missing_attribute(network, _NETWORK_ATTRIBUTES + _HEAD_ATTRIBUTES[kind.__name__])
    if problem:
        return problem

    config = network.config
    if config.hidden_act != "gelu":
        return f"its activation is {config.hidden_act}"
    position_type = getattr(config, "position_embedding_type", "absolute")
    if position_type != "absolute":
        return f"its position embeddings are {position_type}"
    if getattr(config, "is_decoder", False):
        return "its attention is causal"
    for layer in network.base_model.encoder.layer:
        problem = missing_attribute(layer, _LAYER_ATTRIBUTES)
        problem = problem or unknown_module(layer, _LAYER_ATTRIBUTES)
        if problem:
            return problem
    return None


def first_position(network: Any) -> int:
    """The position id of a text's first token. RoBERTa counts on from its padding token's id."""
    embeddings = getattr(network.base_model, "embeddings", None)
    padding_id: int | None = getattr(embeddings, "padding_idx", None)
    if padding_id is None:
        return 0
    return padding_id + 1


class Bert:
    """Gives logits for each token with a question-answering head, or for each text otherwise.

    Args:
        network: A model that `why_not_bert` accepts. Its layers are taken from it.
    """

    def __init__(self, network: Any) -> None:
        self._network = network.eval().requires_grad_(False)
        body = network.base_model
        self._dtype = compute_dtype(network)
        self._scores_tokens = hasattr(network, "qa_outputs")
        self._first_position = first_position(network)
        self._layers = convert_layers(body.encoder.layer, lambda layer: _Layer(layer, self._dtype))

        # A byte for each weight of this large table costs less precision than the layers' 16 bits.
        words = body.embeddings.word_embeddings.weight
        largest = torch.linalg.vector_norm(words, math.inf, 1, keepdim=True)
        self._scales = largest.div(_LARGEST_INT8).clamp(min=_SMALLEST_SCALE)
        self._words = words.div_(self._scales).round_().to(torch.int8)
        del body.embeddings.word_embeddings
        network.to(self._dtype)

    def run(self, sequences: Sequence[Sequence[int]], type_ids: Sequence[Sequence[int]]) -> list[torch.Tensor]:
        """The logits for each sequence of tokens."""
        network = self._network
        sizes = list(map(len, sequences))
        hidden = self._embed(sequences, type_ids)
        for layer in self._layers:
            # A classifier reads only the first token of each text.
            firsts_only = layer is self._layers[-1] and not self._scores_tokens
            hidden = layer.run(hidden, sizes, firsts_only=firsts_only)
        if self._scores_tokens:
            return list(network.qa_outputs(hidden).float().cpu().split(sizes))
        pooled = network.base_model.pooler(hidden[:, None])
        return list(network.classifier(pooled).float().cpu())

    def _embed(self, sequences: Sequence[Sequence[int]], type_ids: Sequence[Sequence[int]]) -> torch.Tensor:
        all_ids: list[int] = []
        all_types: list[int] = []
        all_positions: list[int] = []
        for tokens, token_types in zip(sequences, type_ids, strict=True):
            all_ids.extend(tokens)
            all_types.extend(token_types)
            all_positions.extend(range(self._first_position, self._first_position + len(tokens)))

        network = self._network
        inputs = torch.tensor([all_ids, all_types, all_positions], device=network.device)
        ids, types, positions = inputs[:, None]
        embedded: torch.Tensor = network.base_model.embeddings(
            inputs_embeds=self._words[ids] * self._scales[ids].to(self._dtype),
            token_type_ids=types.clamp(max=network.config.type_vocab_size - 1),
            position_ids=positions,
        )
        return embedded[0]


def without_padding(network: Any) -> None:
    """Have a `BertModel` that `why_not_bert` accepts skip a batch's padding, which is much of an embedder's work."""
    layers = convert_layers(network.encoder.layer, lambda layer: _Layer(layer, compute_dtype(network)))

    def forward(input_ids: torch.Tensor, attention_mask: torch.Tensor, **others: Any) -> BaseModelOutput:
        embedded = network.embeddings(input_ids=input_ids, token_type_ids=others.get("token_type_ids"))
        is_token = attention_mask.bool()
        outputs = []
        for rows in batches(range(len(embedded)), lambda row: int(is_token[row].sum()), _BATCH_TOKENS):
            hidden = embedded[rows][is_token[rows]]
            sizes = is_token[rows].sum(1).tolist()
            for layer in layers:
                hidden = layer.run(hidden, sizes, firsts_only=False)
            outputs.append(hidden)
        embedded[is_token] = torch.cat(outputs)
        return BaseModelOutput(last_hidden_state=embedded)

    network.forward = forward


class _Layer:
    def __init__(self, layer: Any, dtype: torch.dtype) -> None:
        attention = layer.attention.self
        self._heads = attention.num_attention_heads
        self._attention_norm = layer.attention.output.LayerNorm.to(dtype)
        self._output_norm = layer.output.LayerNorm.to(dtype)
        self._qkv = fuse_linears([attention.query, attention.key, attention.value], exact=False)
        self._out = fuse_linears([layer.attention.output.dense], exact=False)
        self._up = fuse_linears([layer.intermediate.dense], exact=False)
        self._down = fuse_linears([layer.output.dense], exact=False)

    def run(self, hidden: torch.Tensor, sizes: list[int], *, firsts_only: bool) -> torch.Tensor:
        qkv = self._qkv(hidden).view(1, len(hidden), 3, self._heads, -1)
        qkv = qkv.permute(2, 0, 3, 1, 4)  # (query, key or value; batch; head; token; feature)
        attended = []
        for queries, keys, values in qkv.split(sizes, 3):
            if firsts_only:
                queries = queries[:, :, :1]
            by_head = functional.scaled_dot_product_attention(queries, keys, values)[0]
            attended.append(by_head.transpose(0, 1))
        if firsts_only:
            hidden = torch.stack([states[0] for states in hidden.split(sizes)])

        projected = self._out(torch.cat(attended).flatten(1))
        hidden = self._attention_norm(projected.add_(hidden))
        expanded = torch.ops.aten.gelu_(self._up(hidden))
        output: torch.Tensor = self._output_norm(self._down(expanded).add_(hidden))
        return output
