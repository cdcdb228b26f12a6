"""The result of reading a prompt, and its reuse by later prompts that begin the same way."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from groundrule.runtime.caches import fork, is_plain, size

_MOST_PROMPTS = 8
_FEWEST_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Prefill:
    """What one pass over a prompt gives. `edges[i]` is the logit that position `i` gave to the token at `i + 1`.

    The cache also holds the `draft`. There are `logits` for what follows the prompt, and each token of the draft.
    """

    cache: Any
    logits: torch.Tensor
    edges: list[float]
    draft: Sequence[int]


class PrefixCache:
    """The caches of the last few prompts, within a bound on memory. Only full-attention caches can be cut back."""

    def __init__(self, parameters: int) -> None:
        self._most_bytes = max(parameters // 4, _FEWEST_BYTES)  # an eighth of the weights, at two bytes each
        self._entries: list[tuple[tuple[int, ...], Any]] = []
        self._lock = threading.Lock()

    def add(self, ids: Sequence[int], cache: Any) -> None:
        if not (is_plain(cache) and all(layer.is_initialized for layer in cache.layers)):
            return
        cache = fork(cache)
        cache.crop(len(ids) - cache.get_seq_length())
        with self._lock:
            entries = [*self._entries[1 - _MOST_PROMPTS :], (tuple(ids), cache)]
            while sum(size(kept) for _, kept in entries) > self._most_bytes:
                del entries[0]
            self._entries = entries

    def longest_prefix(self, ids: Sequence[int]) -> tuple[Any, int]:
        """A cache of the caller's own for the start of `ids`, and its length. The last token is always left to read."""
        shared = [(_common(kept, ids[:-1]), len(kept), cache) for kept, cache in self._entries]
        known, length, cache = max(shared, key=lambda entry: entry[0], default=(0, 0, None))
        if not known:
            return None, 0
        cache = fork(cache)
        cache.crop(known - length)
        return cache, known


def _common(first: Sequence[int], second: Sequence[int]) -> int:
    differing = (at for at, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(first), len(second)))
