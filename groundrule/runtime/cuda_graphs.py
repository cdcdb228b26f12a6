"""Decoding steps on a GPU as CUDA graphs. Launching a step's kernels one by one takes longer than running them.

A graph reads and writes fixed addresses. So a caller's cache is copied into one static cache when
its turn comes, and what each step adds is copied back.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch

from groundrule.runtime.runner import ForwardPass

# Gives the logits for token ids and their positions, with the pass's cache and an attention mask.
Forward = Callable[[torch.Tensor, torch.Tensor, ForwardPass, torch.Tensor], torch.Tensor]

_MOST_SEQUENCES = 4
_MOST_NEW_TOKENS = 16
_MOST_TOKENS = 4096
# A graph attends over a whole number of blocks of this many tokens.
_BLOCK = 256


class _StaticLayer:
    def __init__(self, keys: torch.Tensor, values: torch.Tensor, positions: torch.Tensor) -> None:
        self._keys = keys
        self._values = values
        self._positions = positions
        self.added: tuple[torch.Tensor, ...] = ()

    def update(self, keys: torch.Tensor, values: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        self.added = keys, values
        return self._keys.index_copy_(2, self._positions, keys), self._values.index_copy_(2, self._positions, values)


class _Step:
    """One shape of pass, recorded. To the model it stands in for the cache."""

    def __init__(self, forward: Forward, shape: ForwardPass, static: torch.Tensor, pool: Any) -> None:
        self._inputs = torch.zeros(2, shape.size, dtype=torch.long, device=static.device)
        ids, positions = self._inputs
        own_positions = positions[: shape.width]
        self.layers = [_StaticLayer(keys, values, own_positions) for keys, values in static]
        capacity = static.shape[-2]

        def run() -> torch.Tensor:
            is_later = torch.arange(capacity, device=static.device) > own_positions[:, None]
            mask = static.new_zeros(is_later.shape).masked_fill_(is_later, -math.inf)
            return forward(ids, positions, replace(shape, cache=self), mask)

        self._fill(shape)  # recording runs the pass once, which must overwrite nothing that is cached
        self._replay = record(run, pool)

    def run(self, each: ForwardPass) -> torch.Tensor:
        self._fill(each)
        logits = self._replay()
        for layer, own in zip(each.cache.layers, self.layers, strict=True):
            layer.update(*own.added)
        return logits

    def _fill(self, each: ForwardPass) -> None:
        self._inputs.copy_(torch.tensor(each.ids_and_positions()))


class CudaGraphs:
    """Records each shape of step when it first comes.

    Args:
        forward: The model's pass.
    """

    def __init__(self, forward: Forward) -> None:
        self._forward = forward
        self._steps: dict[tuple[int, ...], _Step] = {}
        self._static: torch.Tensor | None = None  # (layer; keys or values; sequence; head; token; feature)
        self._pool = new_pool()
        # The buffers of the cache that the static one matches.
        self._matched: object = None

    def run(self, passes: Sequence[ForwardPass]) -> torch.Tensor | None:
        """The logits of a lone decoding step, until the next call. None for anything else, which the caller runs."""
        each = passes[0]
        if len(passes) > 1 or not _is_step(each):
            self._matched = None
            return None

        static = self._static_cache(each)
        capacity = _BLOCK * math.ceil((each.cache.get_seq_length() + each.width) / _BLOCK)
        shape = (len(each.sequences), each.width, each.last, capacity)
        if shape not in self._steps:
            own = static[:, :, : len(each.sequences), :, :capacity]
            self._steps[shape] = _Step(self._forward, each, own, self._pool)
        logits = self._steps[shape].run(each)
        self._matched = each.cache.layers[0].buffers
        return logits

    def _static_cache(self, each: ForwardPass) -> torch.Tensor:
        """The static cache, holding what the pass's own does."""
        layers = each.cache.layers
        sequences, heads, cached, head_size = layers[0].keys.shape
        if self._static is None:
            self._static = layers[0].keys.new_zeros(len(layers), 2, _MOST_SEQUENCES, heads, _MOST_TOKENS, head_size)
        if self._matched is None or self._matched is not layers[0].buffers:
            for layer, (keys, values) in zip(layers, self._static[:, :, :sequences, :, :cached], strict=True):
                keys.copy_(layer.keys)
                values.copy_(layer.values)
        return self._static


def _is_step(each: ForwardPass) -> bool:
    cached = each.cache.get_seq_length()
    if each.edges or not cached or cached + each.width > _MOST_TOKENS:
        return False
    return len(each.sequences) <= _MOST_SEQUENCES and each.width <= _MOST_NEW_TOKENS


def new_pool() -> Any:
    return torch.cuda.graph_pool_handle()


def record(run: Callable[[], torch.Tensor], pool: Any) -> Callable[[], torch.Tensor]:
    """A function that repeats the kernels of `run`, and gives the tensor that they write."""
    run()  # libraries set themselves up on a first call, which can't be recorded
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, pool, capture_error_mode="thread_local"):
        result = run()

    def replay() -> torch.Tensor:
        graph.replay()
        return result

    return replay
