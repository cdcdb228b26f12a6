"""The result of reading a prompt, and its reuse by later prompts that begin the same way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from groundrule.forking import ForkSafeLock
from groundrule.runtime.caches import fork, is_plain, size

_MOST_PROMPTS = 8
_SUPERSEDED_SHARE = 0.7
_FEWEST_BYTES = 128 * 2**20
_PARAMETERS_PER_BYTE = 4  # which gives the cache an eighth of the size of 16-bit weights


@dataclass(frozen=True)
class Prefill:
    """What reading a prompt gives.

    Args:
        cache: The attention cache, which holds the prompt and then the draft.
        logits: The logits after the prompt, and after each token of the draft.
        edges: If asked for, the logit that each position gave to the prompt's next token.
        draft: The guess at the answer's first tokens that was read with the prompt.
    """

    cache: Any
    logits: torch.Tensor
    edges: list[float]
    draft: Sequence[int]


class PrefixCache:
    """The attention caches of the last few prompts, within a bound on memory.

    Args:
        parameters: The model's number of parameters. A larger model gets a larger bound.
    """

    def __init__(self, parameters: int) -> None:
        self._most_bytes = max(parameters // _PARAMETERS_PER_BYTE, _FEWEST_BYTES)
        # The list is replaced and never changed, so reading it needs no lock.
        self._entries: list[tuple[tuple[int, ...], Any]] = []
        self._writing = ForkSafeLock()

    def add(self, ids: Sequence[int], cache: Any) -> None:
        """Keep a prompt's cache, if it has full attention. No other kind can be cut back."""
        if not is_plain(cache) or not all(layer.is_initialized for layer in cache.layers):
            return
        cache = fork(cache)
        cache.crop(len(ids) - cache.get_seq_length())
        with self._writing.lock:
            entries = [entry for entry in self._entries if not _nearly_begins(entry[0], ids)]
            entries = [*entries, (tuple(ids), cache)][-_MOST_PROMPTS:]
            while sum(size(kept) for _, kept in entries) > self._most_bytes:
                del entries[0]
            self._entries = entries

    def longest_prefix(self, ids: Sequence[int]) -> tuple[Any, int]:
        """A cache of the caller's own for the start of `ids`, and its length, or (None, 0).

        The last token is always left to read, since its logits are needed.
        """
        wanted = ids[:-1]
        best_cache = None
        best_length = 0
        surplus = 0
        for cached_ids, cache in self._entries:
            length = _common_prefix_length(cached_ids, wanted)
            if length > best_length:
                best_cache = cache
                best_length = length
                surplus = len(cached_ids) - length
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
