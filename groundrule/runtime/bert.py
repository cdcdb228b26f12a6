"""The forward pass of BERT and RoBERTa, over texts laid end to end so that nothing is padded."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional

from groundrule.runtime.packing import compute_dtype, joined, taken_apart


class Bert:
    """With a question-answering head it gives logits for each token, and with a classifier for each text's first."""

    def __init__(self, network: Any) -> None:
        self._network, body = network.eval().requires_grad_(False), network.base_model
        self._dtype, self._spans = compute_dtype(network), hasattr(network, "qa_outputs")
        self._first_place = getattr(body.embeddings, "padding_idx", -1) + 1
        self._layers = taken_apart(body.encoder.layer, lambda layer: _Layer(layer, self._dtype))
        # A byte for each weight of this large table costs less precision than the layers' 16 bits do.
        words = body.embeddings.word_embeddings.weight
        self._scales = torch.linalg.vector_norm(words, math.inf, 1, keepdim=True).div(127).clamp(min=1e-4)
        self._words = words.div_(self._scales).round_().to(torch.int8)
        del body.embeddings.word_embeddings
        network.to(self._dtype)

    def run(self, rows: Sequence[Sequence[int]], type_rows: Sequence[Sequence[int]]) -> list[torch.Tensor]:
        network, sizes = self._network, [len(row) for row in rows]
        place_rows = [range(self._first_place, self._first_place + size) for size in sizes]
        flat = [[value for row in each for value in row] for each in (rows, type_rows, place_rows)]
        ids, types, places = torch.tensor(flat, device=network.device)[:, None]
        hidden = network.base_model.embeddings(
            inputs_embeds=self._words[ids] * self._scales[ids].to(self._dtype),
            token_type_ids=types.clamp(max=network.config.type_vocab_size - 1),
            position_ids=places,
        )[0]
        for layer in self._layers:
            hidden = layer.run(hidden, sizes, firsts_only=not self._spans and layer is self._layers[-1])
        if self._spans:
            return list(network.qa_outputs(hidden).float().cpu().split(sizes))
        return list(network.classifier(network.base_model.pooler(hidden[:, None])).float().cpu())


class _Layer:
    def __init__(self, layer: Any, dtype: torch.dtype) -> None:
        attention = layer.attention.self
        self._heads = attention.num_attention_heads
        self._norms = layer.attention.output.LayerNorm.to(dtype), layer.output.LayerNorm.to(dtype)
        self._qkv = joined([attention.query, attention.key, attention.value], exact=False)
        self._out = joined([layer.attention.output.dense], exact=False)
        self._up = joined([layer.intermediate.dense], exact=False)
        self._down = joined([layer.output.dense], exact=False)

    def run(self, hidden: torch.Tensor, sizes: list[int], *, firsts_only: bool) -> torch.Tensor:
        kept = slice(1 if firsts_only else None)
        texts = self._qkv(hidden).view(1, len(hidden), 3, self._heads, -1).permute(2, 0, 3, 1, 4).split(sizes, 3)
        attended = [
            functional.scaled_dot_product_attention(q[:, :, kept], k, v)[0].transpose(0, 1) for q, k, v in texts
        ]
        if firsts_only:
            hidden = torch.stack([own[0] for own in hidden.split(sizes)])
        hidden = self._norms[0](self._out(torch.cat(attended).flatten(1)).add_(hidden))
        output: torch.Tensor = self._norms[1](self._down(torch.ops.aten.gelu_(self._up(hidden))).add_(hidden))
        return output
