"""Attention caches that grow in place, and can be shared."""

import copy
from typing import Any

import torch
from transformers import DynamicCache, DynamicLayer

_SPARE_TOKENS = 64


class _GrowingLayer(DynamicLayer):
    """Writes into spare room. The stock layer copies all of its past at every step."""

    buffers: tuple[torch.Tensor, torch.Tensor] | None = None

    def update(self, key_states: torch.Tensor, value_states: torch.Tensor, *_: Any, **__: Any) -> Any:
        start = 0 if self.keys is None else self.keys.shape[2]
        end = start + key_states.shape[2]
        if self.buffers is None or end > self.buffers[0].shape[2]:
            capacity = end + _SPARE_TOKENS
            key_buffer = _new_buffer(self.keys, key_states, capacity)
            value_buffer = _new_buffer(self.values, value_states, capacity)
            self.buffers = key_buffer, value_buffer
            self.is_initialized = True
        key_buffer, value_buffer = self.buffers
        key_buffer[:, :, start:end] = key_states
        value_buffer[:, :, start:end] = value_states
        self.keys = key_buffer[:, :, :end]
        self.values = value_buffer[:, :, :end]
        return self.keys, self.values

    def reorder_cache(self, beam_idx: torch.LongTensor) -> None:
        super().reorder_cache(beam_idx)
        self.buffers = None

    def reset(self) -> None:
        super().reset()
        self.buffers = None


def _new_buffer(past: torch.Tensor | None, new: torch.Tensor, capacity: int) -> torch.Tensor:
    """Room for `capacity` tokens shaped like `new`, beginning with those of `past`."""
    batch_size, heads, _, head_size = new.shape
    buffer = new.new_empty(batch_size, heads, capacity, head_size)
    if past is not None:
        buffer[:, :, : past.shape[2]] = past
    return buffer


def new_cache(config: Any) -> Any:
    """An empty cache for a model, whose full-attention layers grow in place."""
    cache = DynamicCache(config=config)
    for at, layer in enumerate(cache.layers):
        if type(layer) is DynamicLayer:
            cache.layers[at] = _GrowingLayer()
    return cache


def is_plain(cache: Any) -> bool:
    """Whether every layer has full attention, and keeps nothing but its keys and values."""
    return all(type(layer) is _GrowingLayer for layer in cache.layers)


def fork(cache: Any) -> Any:
    """A copy of a plain cache that shares its past, and writes elsewhere.

    The original must then not be cropped.
    """
    twin = copy.copy(cache)
    twin.layers = [copy.copy(layer) for layer in cache.layers]
    for layer in twin.layers:
        layer.buffers = None
    return twin


def size(cache: Any) -> int:
    """The bytes that a plain cache holds. Its values take as many as its keys."""
    return sum(2 * layer.keys.untyped_storage().nbytes() for layer in cache.layers)
