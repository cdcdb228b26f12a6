"""Attention caches that grow in place, and can be shared."""

import copy
from typing import Any

import torch
from transformers import DynamicCache, DynamicLayer

_SPARE_TOKENS = 64


class _GrowingLayer(DynamicLayer):
    """Writes into spare room. The stock layer copies all of its past at every step."""

    room: list[torch.Tensor] | None = None

    def update(self, key_states: torch.Tensor, value_states: torch.Tensor, *_: Any, **__: Any) -> Any:
        start = self.keys.shape[2] if self.keys is not None else 0
        end = start + key_states.shape[2]
        if self.room is None or end > self.room[0].shape[2]:
            shape = (*key_states.shape[:2], end + _SPARE_TOKENS)
            self.room = [new.new_empty(*shape, new.shape[3]) for new in (key_states, value_states)]
            if self.keys is not None and self.values is not None:
                self.room[0][:, :, :start], self.room[1][:, :, :start] = self.keys, self.values
            self.is_initialized = True
        keys, values = self.room
        keys[:, :, start:end], values[:, :, start:end] = key_states, value_states
        self.keys, self.values = keys[:, :, :end], values[:, :, :end]
        return self.keys, self.values

    def reorder_cache(self, beam_idx: torch.LongTensor) -> None:
        super().reorder_cache(beam_idx)
        self.room = None


def new_cache(config: Any) -> Any:
    cache = DynamicCache(config=config)
    cache.layers = [_GrowingLayer() if type(layer) is DynamicLayer else layer for layer in cache.layers]
    return cache


def is_plain(cache: Any) -> bool:
    """Whether every layer has full attention, and keeps nothing but its keys and values."""
    return all(type(layer) is _GrowingLayer for layer in cache.layers)


def fork(cache: Any) -> Any:
    """A copy of a plain cache that shares its past, which the original must then not crop. It writes elsewhere."""
    twin = copy.copy(cache)
    twin.layers = [copy.copy(layer) for layer in cache.layers]
    for layer in twin.layers:
        layer.room = None
    return twin


def size(cache: Any) -> int:
    return sum(2 * layer.keys.untyped_storage().nbytes() for layer in cache.layers)
