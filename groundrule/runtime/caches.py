"""Sharing attention caches."""

import copy
from typing import Any

from transformers import DynamicLayer


def is_plain(cache: Any) -> bool:
    """Whether every layer has full attention, and keeps nothing but its keys and values."""
    return all(type(layer) is DynamicLayer for layer in cache.layers)


def fork(cache: Any) -> Any:
    """Plain layers replace their tensors and never write into them, so a copy can share the tensors."""
    twin = copy.copy(cache)
    twin.layers = [copy.copy(layer) for layer in cache.layers]
    return twin
