"""The forward pass of Llama-shaped models, in few operations and for several callers at once.

All callers' tokens go through the weights as one sequence, with no padding. Only attention is done
caller by caller, each against its own cache, so a caller can join or leave at any step.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from groundrule.runtime.caches import is_plain, new_cache
from groundrule.runtime.cuda_graphs import CudaGraphs
from groundrule.runtime.packing import compute_dtype, convert_layers, fuse_linears
from groundrule.runtime.quantization import QuantizedLinear, Quantizer, working_dtype
from groundrule.runtime.runner import ForwardPass, Head
from groundrule.runtime.structure import missing_attribute, unknown_module

ARCHITECTURES = ("Llama", "Mistral", "Qwen2", "Qwen3", "Granite")
# "dynamic" and "longrope" aren't here: they change with the longest sequence in a pass.
_ROPE_TYPES = ("default", "linear", "llama3", "yarn")

# All that the fused pass reads from a network and from each layer.
_NETWORK_ATTRIBUTES = (
    "config.hidden_act",
    "config.num_key_value_heads",
    "config.rope_parameters",
    "lm_head",
    "model.embed_tokens",
    "model.layers",
    "model.norm.variance_epsilon",
    "model.rotary_emb",
)
_LAYER_ATTRIBUTES = (
    "input_layernorm.variance_epsilon",
    "post_attention_layernorm.variance_epsilon",
    "self_attn.config",
    "self_attn.head_dim",
    "self_attn.layer_idx",
    "self_attn.scaling",
    "self_attn.q_proj",
    "self_attn.k_proj",
    "self_attn.v_proj",
    "self_attn.o_proj",
    "mlp.gate_proj",
    "mlp.up_proj",
    "mlp.down_proj",
)
_HEAD_NORM_ATTRIBUTES = ("self_attn.q_norm.variance_epsilon", "self_attn.k_norm.variance_epsilon")

_CPU_BATCH_TOKENS = 256
_GPU_BATCH_TOKENS = 4096
# The output layer is the largest, so it is packed in pieces to keep the peak of memory down.
_HEAD_PIECES = 8


def why_not_fused(network: Any) -> str | None:
    """What `FusedRunner` doesn't know about a network, or None if it can run it."""
    kind = type(network)
    is_library_class = kind.__module__.startswith("transformers.models.")
    if not is_library_class or kind.__name__.removesuffix("ForCausalLM") not in ARCHITECTURES:
        return "its architecture has no fused pass"
    problem = missing_attribute(network, _NETWORK_ATTRIBUTES) or _unknown_layer(network)
    if problem:
        return problem

    config = network.config
    if config.hidden_act != "silu":
        return f"its activation is {config.hidden_act}"
    rope_type = config.rope_parameters.get("rope_type")
    if rope_type not in _ROPE_TYPES:
        return f"its rotary positions are of the type {rope_type}"
    if not is_plain(new_cache(config)):
        return "some of its layers don't have full attention"
    if len({parameter.device for parameter in network.parameters()}) != 1:
        return "it is on several devices"
    return None


def _unknown_layer(network: Any) -> str | None:
    for layer in network.model.layers:
        attributes: tuple[str, ...] = _LAYER_ATTRIBUTES
        if not missing_attribute(layer, _HEAD_NORM_ATTRIBUTES):
            attributes += _HEAD_NORM_ATTRIBUTES
        problem = missing_attribute(layer, attributes) or unknown_module(layer, attributes)
        if problem:
            return problem
    return None


@dataclass(frozen=True)
class _Precision:
    """`dtype` is that of the hidden states. The rest are `FusedRunner`'s arguments."""

    dtype: torch.dtype
    exact: bool
    quantizer: Quantizer | None

    @property
    def attention_dtype(self) -> torch.dtype:
        return working_dtype() if self.quantizer else self.dtype

    def linear(
        self, layers: Sequence[Any], gains: torch.Tensor | None = None
    ) -> Callable[[torch.Tensor], torch.Tensor]:
        """Layers that read one input, as one. `gains` are the weights of the norm before them."""
        if self.quantizer and all(type(each) is nn.Linear for each in layers):  # an adapter is more than its weight
            return QuantizedLinear(self.quantizer([each.weight for each in layers], gains))
        return fuse_linears(layers, exact=self.exact)


class FusedRunner:
    """Runs several forward passes as one.

    Args:
        network: A model that `why_not_fused` accepts. Its layers are taken from it.
        exact: Whether a CPU must give the results of fp32 arithmetic.
        quantizer: With one, the layers run in 8 bits.
    """

    def __init__(self, network: Any, *, exact: bool, quantizer: Quantizer | None = None) -> None:
        network.requires_grad_(False)
        body = network.model
        config = network.config
        self._device = network.device
        self._dtype = compute_dtype(network)
        self._precision = _Precision(self._dtype, exact, quantizer)
        self.most_tokens = _CPU_BATCH_TOKENS if self._device.type == "cpu" else _GPU_BATCH_TOKENS
        self._embedding = body.embed_tokens
        self._embedding_scale = getattr(config, "embedding_multiplier", 1)
        self._rotary = body.rotary_emb
        self._norm = _RmsNorm(body.norm, self._dtype)
        self._logit_scale = 1 / getattr(config, "logits_scaling", 1)
        self._group_size = config.num_attention_heads // config.num_key_value_heads
        self._layers = convert_layers(body.layers, partial(_Layer, precision=self._precision))
        # Always exact, since rounded logits would tie.
        packed_head = fuse_linears([network.lm_head], exact=True, pieces=_HEAD_PIECES)
        self._head = Head(network.lm_head, packed_head)
        self._graphs = CudaGraphs(self._step) if self._device.type == "cuda" else None

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        """Extend each pass's cache, and return each pass's logits."""
        replayed = self._graphs.run(passes) if self._graphs else None
        if replayed is not None:
            return [replayed.cpu()]
        return [logits.cpu() for logits in self._logits(self.states(passes, len(self._layers)), passes)]

    def states(self, passes: Sequence[ForwardPass], depth: int) -> torch.Tensor:
        """The normed states of the kept positions after `depth` layers. Only those layers' caches grow."""
        ids: list[int] = []
        positions: list[int] = []
        masks = []
        for each in passes:
            own_ids, own_positions = each.ids_and_positions()
            ids += own_ids
            positions += own_positions
            masks.append(self._mask(each.cache.get_seq_length(), each.width))
        input_ids, position_ids = torch.tensor([ids, positions], device=self._device)
        return self._forward(input_ids, position_ids, passes, masks, depth)

    def _step(self, ids: torch.Tensor, positions: torch.Tensor, each: ForwardPass, mask: torch.Tensor) -> torch.Tensor:
        masks = [mask.repeat(self._group_size, 1)]
        return self._logits(self._forward(ids, positions, [each], masks, len(self._layers)), [each])[0]

    def _forward(
        self,
        input_ids: torch.Tensor,
        position_ids: torch.Tensor,
        passes: Sequence[ForwardPass],
        masks: Sequence[torch.Tensor | None],
        depth: int,
    ) -> torch.Tensor:
        hidden = self._embedding(input_ids).to(self._dtype) * self._embedding_scale
        cos, sin = self._angles(hidden, position_ids)
        layers = self._layers[:depth]
        for layer in layers:
            attended = layer.attend(hidden, cos, sin, passes, masks)
            if layer is layers[-1]:
                # Its keys and values are stored, and nothing else reads the other positions.
                hidden = _kept_positions(hidden, passes)
                attended = _kept_positions(attended, passes)
            layer.add_to(hidden, attended)
        return self._norm(hidden)

    def _angles(self, hidden: torch.Tensor, position_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The rotary cosines and sines, in two halves. The first half's sines are negated."""
        cos, sin = self._rotary(hidden, position_ids[None])
        cos = cos.view(len(hidden), 1, 2, -1)
        sin = sin.view(len(hidden), 1, 2, -1)
        sin[:, :, 0].neg_()
        return cos, sin

    def _mask(self, cached: int, width: int) -> torch.Tensor | None:
        """For the queries of a group of heads, one after another. None is the plain causal mask."""
        if not cached:
            return None
        shape = (width, cached + width)
        blocked = torch.full(shape, -math.inf, dtype=self._precision.attention_dtype, device=self._device)
        return blocked.triu(cached + 1).repeat(self._group_size, 1)

    def _logits(self, hidden: torch.Tensor, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        all_states = hidden.split([len(each.sequences) * each.kept for each in passes])
        scored = []
        for each, states in zip(passes, all_states, strict=True):
            scored.append(states[-1:] if each.edges else states)
        all_logits = self._head(torch.cat(scored)).split(list(map(len, scored)))

        results = []
        for each, states, logits in zip(passes, all_states, all_logits, strict=True):
            if each.edges:
                logits = self._head.with_edges(states[None], each.sequences[0])
            else:
                logits = logits.unflatten(0, (len(each.sequences), -1))
            results.append(logits.float() * self._logit_scale)
        return results


class _RmsNorm:
    def __init__(self, module: Any, dtype: torch.dtype) -> None:
        self.weight = module.weight.to(dtype, copy=True)
        self._epsilon = module.variance_epsilon

    def __call__(self, states: torch.Tensor) -> torch.Tensor:
        return torch.rms_norm(states, self.weight.shape, self.weight, self._epsilon)


class _Layer:
    def __init__(self, layer: Any, precision: _Precision) -> None:
        dtype = precision.dtype
        attention = layer.self_attn
        mlp = layer.mlp
        self._index = attention.layer_idx
        self._attention_dtype = precision.attention_dtype
        self._scale = attention.scaling
        self._query_heads = attention.config.num_attention_heads
        self._key_heads = attention.config.num_key_value_heads
        self._qkv_heads = [self._query_heads, self._key_heads, self._key_heads]
        self._head_size = attention.head_dim
        self._residual_scale = getattr(layer, "residual_multiplier", 1)

        self._attention_norm = _RmsNorm(layer.input_layernorm, dtype)
        self._mlp_norm = _RmsNorm(layer.post_attention_layernorm, dtype)
        self._head_norms = None
        if not missing_attribute(layer, _HEAD_NORM_ATTRIBUTES):
            self._head_norms = _RmsNorm(attention.q_norm, dtype), _RmsNorm(attention.k_norm, dtype)

        self._qkv = precision.linear(
            [attention.q_proj, attention.k_proj, attention.v_proj], self._attention_norm.weight
        )
        self._out = precision.linear([attention.o_proj])
        self._gate_up = precision.linear([mlp.gate_proj, mlp.up_proj], self._mlp_norm.weight)
        self._down = precision.linear([mlp.down_proj])

    def attend(
        self,
        hidden: torch.Tensor,
        cos: torch.Tensor,
        sin: torch.Tensor,
        passes: Sequence[ForwardPass],
        masks: Sequence[torch.Tensor | None],
    ) -> torch.Tensor:
        """The attention's output for every token, before its last projection."""
        qkv = self._qkv(self._attention_norm(hidden)).view(len(hidden), -1, self._head_size)
        if self._head_norms:
            query_norm, key_norm = self._head_norms
            queries, keys, _ = qkv.split(self._qkv_heads, 1)
            queries.copy_(query_norm(queries))
            keys.copy_(key_norm(keys))

        # The queries and keys are rotated together, in place.
        halves = qkv[:, : self._query_heads + self._key_heads].unflatten(2, (2, -1))
        torch.addcmul(halves * cos, halves.flip(2), sin, out=halves)
        qkv = qkv.to(self._attention_dtype)

        if len(passes) == 1:
            return self._attend_one(qkv, passes[0], masks[0])
        shares = qkv.split([each.size for each in passes])
        attended = []
        for share, each, mask in zip(shares, passes, masks, strict=True):
            attended.append(self._attend_one(share, each, mask))
        return torch.cat(attended)

    def add_to(self, hidden: torch.Tensor, attended: torch.Tensor) -> None:
        """Add the attention's and the MLP's outputs to `hidden`, in place."""
        hidden.add_(self._out(attended.to(hidden.dtype)), alpha=self._residual_scale)
        gate, up = self._gate_up(self._mlp_norm(hidden)).chunk(2, 1)
        hidden.add_(self._down(functional.silu(gate).mul_(up)), alpha=self._residual_scale)

    def _attend_one(self, qkv: torch.Tensor, each: ForwardPass, mask: torch.Tensor | None) -> torch.Tensor:
        batch_size = len(each.sequences)
        by_head = qkv.unflatten(0, (batch_size, -1)).transpose(1, 2)
        queries, keys, values = by_head.split(self._qkv_heads, 1)
        keys, values = each.cache.layers[self._index].update(keys, values)

        attention = functional.scaled_dot_product_attention
        if mask is None:
            output = attention(queries, keys, values, is_causal=True, scale=self._scale, enable_gqa=True)
        else:
            # Heads that share keys are run as one, so that the keys are read once.
            grouped = queries.reshape(batch_size, self._key_heads, -1, self._head_size)
            output = attention(grouped, keys, values, mask, scale=self._scale)
        return output.reshape(queries.shape).transpose(1, 2).reshape(len(qkv), -1)


def _kept_positions(states: torch.Tensor, passes: Sequence[ForwardPass]) -> torch.Tensor:
    """The states at the end of each sequence that reach the output layer."""
    kept = []
    end = 0
    for each in passes:
        for _ in each.sequences:
            end += each.width
            kept.append(states[end - each.kept : end])
    return torch.cat(kept)
