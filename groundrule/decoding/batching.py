"""Forward passes that several callers are waiting for, run as one.

Their tokens go through the weights as one sequence, with no padding. Only attention is done caller by caller, each
against its own cache, so a caller can join or leave at any step.
"""

import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, DynamicCache

from groundrule.runtime.caches import is_plain

_MOST_TOKENS = 1024
_ATTENTION = "groundrule_joint"

_joined: ContextVar[Sequence["_Pass"]] = ContextVar("joined")


@dataclass
class _Pass:
    rows: Sequence[Sequence[int]]
    cache: Any
    last_only: bool
    logits: Future[torch.Tensor] = field(default_factory=Future)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])


class Batcher:
    """Whoever holds `lock` has the network, and runs the others' passes with its own. There is no worker thread."""

    def __init__(self, network: Any) -> None:
        self.lock = threading.Lock()
        self._network = network
        self._waiting: deque[_Pass] = deque()

    def forward(self, rows: Sequence[Sequence[int]], cache: Any, *, last_only: bool) -> torch.Tensor:
        own = _Pass(rows, cache, last_only)
        self._waiting.append(own)
        while not own.logits.done():
            with self.lock:
                if not own.logits.done():
                    self._run_waiting()
        return own.logits.result()

    def alone(self, rows: Sequence[Sequence[int]], cache: Any, *, last_only: bool) -> torch.Tensor:
        """For a caller that holds the lock."""
        ids = torch.tensor(rows, device=self._network.device)
        with torch.inference_mode():
            logits: torch.Tensor = self._network(ids, cache=cache, use_cache=True, logits_to_keep=int(last_only)).logits
            return logits.float()

    def _run_waiting(self) -> None:
        passes = [self._waiting.popleft()]
        try:
            room = _MOST_TOKENS - passes[0].size
            while self._waiting and (room := room - self._waiting[0].size) >= 0 and self._can_join:
                passes.append(self._waiting.popleft())
            for each, logits in zip(passes, self._together(passes), strict=True):
                each.logits.set_result(logits)
        except BaseException as error:
            for each in passes:
                each.logits.set_exception(error)

    @torch.inference_mode()
    def _together(self, passes: Sequence[_Pass]) -> list[torch.Tensor]:
        if len(passes) == 1:
            return [self.alone(passes[0].rows, passes[0].cache, last_only=passes[0].last_only)]
        ids: list[int] = []
        places: list[int] = []
        wanted: list[int] = []
        for each in passes:
            known = each.cache.get_seq_length()
            for row in each.rows:
                ids += row
                places += range(known, known + len(row))
                wanted += range(len(ids) - (1 if each.last_only else len(row)), len(ids))
        tokens, positions, keep = (torch.tensor(each, device=self._network.device) for each in (ids, places, wanted))
        config, context = self._network.config, _joined.set(passes)
        usual, config._attn_implementation = config._attn_implementation, _ATTENTION
        try:
            output = self._network(tokens[None], position_ids=positions[None], use_cache=False, logits_to_keep=keep)
        finally:
            config._attn_implementation = usual
            _joined.reset(context)
        shares = output.logits[0].float().split([len(each.rows) if each.last_only else each.size for each in passes])
        return [share.unflatten(0, (len(each.rows), -1)) for each, share in zip(passes, shares, strict=True)]

    @cached_property
    def _can_join(self) -> bool:
        """Architectures differ in too many ways to list, so each is tried: a joint pass must match lone ones."""
        config = self._network.config
        rope = (getattr(config.get_text_config(), "rope_parameters", None) or {}).get("rope_type")
        # These two change with the longest sequence in a pass, which a short trial wouldn't show.
        if rope in ("dynamic", "longrope") or not is_plain(DynamicCache(config=config)):
            return False

        def begun() -> list[_Pass]:
            caches = [DynamicCache(config=config) for _ in range(2)]
            self.alone([[5, 6, 7]], caches[0], last_only=True)
            return [_Pass([[8, 9]], caches[0], False), _Pass([[10, 11, 12]], caches[1], False)]

        lone = torch.cat([self._together([each])[0] for each in begun()], 1)
        try:
            joint = torch.cat(self._together(begun()), 1)
        except Exception:
            return False
        return bool((joint - lone).abs().max() <= lone.std() * (1e-3 if self._network.dtype.itemsize > 2 else 0.2))


def _attend(
    module: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, _mask: Any, **options: Any
) -> tuple[torch.Tensor, None]:
    if options.get("softcap") or options.get("sliding_window"):
        raise NotImplementedError("only plain attention can be joined")
    passes, outputs = _joined.get(), []
    sizes = [each.size for each in passes]
    for each, *own in zip(passes, *(states[0].split(sizes, 1) for states in (query, key, value)), strict=True):
        queries, keys, values = (states.unflatten(1, (len(each.rows), -1)).transpose(0, 1) for states in own)
        keys, values = each.cache.update(keys, values, module.layer_idx)
        width, length = queries.shape[2], keys.shape[2]
        mask = torch.ones(width, length, dtype=torch.bool, device=query.device).tril(length - width)
        output = scaled_dot_product_attention(
            queries, keys, values, mask, scale=options.get("scaling"), enable_gqa=True
        )
        outputs.append(output.transpose(1, 2).flatten(0, 1))
    return torch.cat(outputs)[None], None


AttentionInterface.register(_ATTENTION, _attend)
