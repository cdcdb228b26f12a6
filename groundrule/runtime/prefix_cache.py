"""The result of reading a prompt, and its reuse by later prompts that begin the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

import torch

from groundrule.forking import ForkSafeLock
from groundrule.runtime.caches import fork, is_plain, size

_MOST_PROMPTS = 8
_SUPERSEDED_SHARE = 0.7
_FEWEST_BYTES = 128 * 2**20
_PARAMETERS_PER_BYTE = 8


@dataclass(frozen=True)
class Prefill:
    """What reading a prompt gives.

    Args:
        cache: The attention cache, which holds the prompt and then the draft.
        logits: The logits after the prompt, or each of its last tokens, and after each token of the draft.
        edges: If asked for, the logit that each position gave to the prompt's next token.
        draft: The guess at the answer's first tokens that was read with the prompt.
        remembered: For as long as this is held, the prefix cache doesn't forget the prompt.
    """

    cache: Any
    logits: torch.Tensor
    edges: list[float]
    draft: Sequence[int]
    remembered: object = None


@dataclass(frozen=True, eq=False)
class _Entry:
    ids: tuple[int, ...]
    cache: Any


class PrefixCache:
    """The attention caches of the last few prompts, within a bound on memory.

    Args:
        parameters: The model's number of parameters. A larger model gets a larger bound.
    """

    def __init__(self, parameters: int) -> None:
        self._most_bytes = max(parameters // _PARAMETERS_PER_BYTE, _FEWEST_BYTES)
        self._recent: list[_Entry] = []
        self._held: WeakSet[_Entry] = WeakSet()
        self._changing = ForkSafeLock()

    def add(self, ids: Sequence[int], cache: Any) -> object:
        """Keep a prompt's cache, if it has full attention. No other kind can be cut back.

        It outlasts the bound for as long as the result is held.
        """
        if not is_plain(cache) or not all(layer.is_initialized for layer in cache.layers):
            return None
        added = _Entry(tuple(ids), fork(cache))
        added.cache.crop(len(ids) - cache.get_seq_length())
        with self._changing.lock:
            recent = [entry for entry in self._recent if not _nearly_begins(entry.ids, ids)]
            recent = [*recent, added][-_MOST_PROMPTS:]
            while sum(size(entry.cache) for entry in recent) > self._most_bytes:
                del recent[0]
            self._recent = recent
            self._held.add(added)
        return added

    def longest_prefix(self, ids: Sequence[int]) -> tuple[Any, int]:
        """A cache of the caller's own for the start of `ids`, and its length, or (None, 0)."""
        best_cache = None
        best_length = 0
        surplus = 0
        with self._changing.lock:
            entries = list(self._held)
        for entry in entries:
            length = _common_prefix_length(entry.ids, ids)
            if length > best_length:
                best_cache = entry.cache
                best_length = length
                surplus = len(entry.ids) - length
        if best_cache is None:
            return None, 0
        cache = fork(best_cache)
        cache.crop(-surplus)
        return cache, best_length


def _nearly_begins(earlier: Sequence[int], later: Sequence[int]) -> bool:
    """Then the later prompt serves for both, so that questions about one context don't crowd out the rest."""
    return _common_prefix_length(earlier, later) >= _SUPERSEDED_SHARE * len(earlier)


def _common_prefix_length(first: Sequence[int], second: Sequence[int]) -> int:
    for at, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return at
    return min(len(first), len(second))
