"""The forward pass of Llama-shaped models, in few operations and for several callers at once.

All callers' tokens go through the weights as one sequence, with no padding. Only attention is done caller by caller,
each against its own cache, so a caller can join or leave at any step.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.nn import functional

from groundrule.backends.local.runner import ForwardPass, Head
from groundrule.runtime.caches import is_plain, new_cache
from groundrule.runtime.packing import compute_dtype, joined, taken_apart

ARCHITECTURES = ("Llama", "Mistral", "Qwen2", "Qwen3", "Granite")


def can_fuse(network: Any) -> bool:
    config = network.config
    return (
        type(network).__module__.startswith("transformers.models.")
        and type(network).__name__.removesuffix("ForCausalLM") in ARCHITECTURES
        and config.hidden_act == "silu"
        # These two change with the longest sequence in a pass.
        and config.rope_parameters.get("rope_type") not in ("dynamic", "longrope")
        and is_plain(new_cache(config))
        and len({parameter.device for parameter in network.parameters()}) == 1
    )


class FusedRunner:
    """Takes the network's layers from it."""

    def __init__(self, network: Any, *, exact: bool) -> None:
        body, config = network.requires_grad_(False).model, network.config
        self._device, self._dtype = network.device, compute_dtype(network)
        self.most_tokens = 256 if self._device.type == "cpu" else 4096
        self._embedding, self._rotary, self._norm = body.embed_tokens, body.rotary_emb, _norm(body.norm, self._dtype)
        self._embedding_scale = getattr(config, "embedding_multiplier", 1)
        self._logit_scale = 1 / getattr(config, "logits_scaling", 1)
        self._groups = config.num_attention_heads // config.num_key_value_heads
        self._layers = taken_apart(body.layers, lambda layer: _Layer(layer, self._dtype, exact))
        self._head = Head(network.lm_head, joined([network.lm_head], exact=True, pieces=8))  # rounded logits would tie

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        ids: list[int] = []
        places: list[int] = []
        masks = []
        for each in passes:
            known, width = each.cache.get_seq_length(), len(each.rows[0])
            ids += [token for row in each.rows for token in row]
            places += [*range(known, known + width)] * len(each.rows)
            masks.append(self._mask(known, width))
        tokens, positions = torch.tensor([ids, places], device=self._device)
        hidden = self._embedding(tokens).to(self._dtype) * self._embedding_scale
        cos, sin = (angle.view(len(ids), 1, 2, -1) for angle in self._rotary(hidden, positions[None]))
        sin[:, :, 0].neg_()
        for layer in self._layers:
            attended = layer.attend(hidden, cos, sin, passes, masks)
            if layer is self._layers[-1]:  # its keys and values are stored, and nothing else reads the other positions
                hidden, attended = _trimmed(hidden, passes), _trimmed(attended, passes)
            layer.add_to(hidden, attended)
        return [logits.float() * self._logit_scale for logits in self._logits(self._norm(hidden), passes)]

    def _mask(self, known: int, width: int) -> torch.Tensor | None:
        """For the queries of a group of heads, one head after another. None is the plain causal mask."""
        if not known:
            return None
        future = torch.full((width, known + width), -math.inf, dtype=self._dtype, device=self._device).triu(known + 1)
        return future.repeat(self._groups, 1)

    def _logits(self, hidden: torch.Tensor, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        states = hidden.split([len(each.rows) * each.kept for each in passes])
        scored = [own[-1:] if each.edges else own for each, own in zip(passes, states, strict=True)]
        logits = self._head(torch.cat(scored)).split([len(own) for own in scored])
        return [
            self._head.with_edges(own[None], each.rows[0]) if each.edges else found.unflatten(0, (len(each.rows), -1))
            for each, own, found in zip(passes, states, logits, strict=True)
        ]


class _Layer:
    def __init__(self, layer: Any, dtype: torch.dtype, exact: bool) -> None:
        attention, mlp, config = layer.self_attn, layer.mlp, layer.self_attn.config
        self._number, self._scale = attention.layer_idx, attention.scaling
        self._heads, self._shared, self._width = (
            config.num_attention_heads,
            config.num_key_value_heads,
            attention.head_dim,
        )
        self._residual_scale = getattr(layer, "residual_multiplier", 1)
        self._norms = _norm(layer.input_layernorm, dtype), _norm(layer.post_attention_layernorm, dtype)
        self._head_norms = [_norm(norm, dtype) for name, norm in attention.named_children() if name.endswith("_norm")]
        self._qkv = joined([attention.q_proj, attention.k_proj, attention.v_proj], exact=exact)
        self._out = joined([attention.o_proj], exact=exact)
        self._gate_up = joined([mlp.gate_proj, mlp.up_proj], exact=exact)
        self._down = joined([mlp.down_proj], exact=exact)

    def attend(
        self,
        hidden: torch.Tensor,
        cos: torch.Tensor,
        sin: torch.Tensor,
        passes: Sequence[ForwardPass],
        masks: Sequence[Any],
    ) -> torch.Tensor:
        heads, shared = self._heads, self._shared
        qkv = self._qkv(self._norms[0](hidden)).view(len(hidden), -1, self._width)
        if self._head_norms:
            for norm, states in zip(self._head_norms, qkv.split([heads, shared, shared], 1), strict=False):
                states.copy_(norm(states))
        turned = qkv[:, : heads + shared].unflatten(2, (2, -1))
        torch.addcmul(turned * cos, turned.flip(2), sin, out=turned)
        shares = qkv.split([each.size for each in passes])
        attended = [self._attend_one(*own) for own in zip(shares, passes, masks, strict=True)]
        return attended[0] if len(passes) == 1 else torch.cat(attended)

    def add_to(self, hidden: torch.Tensor, attended: torch.Tensor) -> None:
        hidden.add_(self._out(attended), alpha=self._residual_scale)
        gate, up = self._gate_up(self._norms[1](hidden)).chunk(2, 1)
        hidden.add_(self._down(functional.silu(gate).mul_(up)), alpha=self._residual_scale)

    def _attend_one(self, qkv: torch.Tensor, each: ForwardPass, mask: torch.Tensor | None) -> torch.Tensor:
        rows, shared, width = len(each.rows), self._shared, self._width
        queries, *new = qkv.unflatten(0, (rows, -1)).transpose(1, 2).split([self._heads, shared, shared], 1)
        keys, values = each.cache.layers[self._number].update(*new)
        # Heads that share keys are run as one, so that the keys are read once.
        grouped = queries if mask is None else queries.reshape(rows, shared, -1, width)
        output = functional.scaled_dot_product_attention(
            grouped, keys, values, mask, is_causal=mask is None, scale=self._scale, enable_gqa=mask is None
        )
        return output.reshape(queries.shape).transpose(1, 2).reshape(len(qkv), -1)


def _trimmed(states: torch.Tensor, passes: Sequence[ForwardPass]) -> torch.Tensor:
    shares = zip(passes, states.split([each.size for each in passes]), strict=True)
    return torch.cat([row[-each.kept :] for each, own in shares for row in own.chunk(len(each.rows))])


def _norm(module: Any, dtype: torch.dtype) -> Callable[[torch.Tensor], torch.Tensor]:
    weight, epsilon = module.weight.to(dtype, copy=True), module.variance_epsilon
    return lambda states: torch.rms_norm(states, weight.shape, weight, epsilon)
