"""The lower layers of a language model, as a reader of many short texts that follow one long prefix."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from transformers import GraniteModel

from groundrule.background import stop_if_cancelled
from groundrule.runtime.caches import fork, new_cache
from groundrule.runtime.loading import load_network, load_tokenizer, plain_codec, shared, tune
from groundrule.runtime.machine import batches, computing

# Of 40. A probe does as well here as on any later layer, so the rest are never loaded.
_LAYERS = 22
_LAST_TOKENS = 12
_BATCH_TOKENS = 448
_SYSTEM, _USER, _ASSISTANT = (f"<|start_of_role|>{role}<|end_of_role|>" for role in ("system", "user", "assistant"))
_END = "<|end_of_text|>\n"


class _LowerLayers(GraniteModel):
    _keys_to_ignore_on_load_unexpected = [r"layers\.\d+\."]  # noqa: RUF012


class StateReader:
    def __init__(self, name: str) -> None:
        self._network = tune(load_network(_LowerLayers, name, num_hidden_layers=_LAYERS), exact=False)
        tokenizer = load_tokenizer(name)
        self._markup, self._text = plain_codec(tokenizer, copied=True), plain_codec(tokenizer)
        self._text.encode_special_tokens = True
        self._prefix = lru_cache(maxsize=8)(self._read_prefix)

    @property
    def checksum(self) -> float:
        return float(self._network.norm.weight.double().sum())

    def read(self, system: str, turns: Sequence[str]) -> torch.Tensor:
        """For each user turn, the model's states on the last tokens before it would reply. Nothing is cut short."""
        closing = self._markup.encode(_END + _ASSISTANT).ids
        rows = [self._text.encode(turn).ids + closing for turn in turns]
        return torch.cat([self._run(system, batch) for batch in batches(rows, len, _BATCH_TOKENS)]).float().cpu()

    def _read_prefix(self, system: str) -> Any:
        ids = self._markup.encode(_SYSTEM).ids + self._text.encode(system).ids + self._markup.encode(_END + _USER).ids
        cache = new_cache(self._network.config)
        self._network(torch.tensor([ids], device=self._network.device), cache=cache, use_cache=True)
        return cache

    @computing()
    def _run(self, system: str, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        """The rows go through as one sequence, in which each sees the prefix and itself. So nothing is padded."""
        stop_if_cancelled()
        prefix = self._prefix(system)
        device, known = self._network.device, prefix.get_seq_length()
        sizes = torch.tensor([len(row) for row in rows], device=device)
        ids = torch.tensor([token for row in rows for token in row], device=device)
        owners = torch.repeat_interleave(sizes)
        places = known + torch.arange(len(ids), device=device) - (sizes.cumsum(0) - sizes)[owners]
        mask = torch.nn.functional.pad((owners[:, None] == owners).tril(), (known, 0), value=True)
        cache = fork(prefix)
        output = self._network(ids[None], mask[None, None], position_ids=places[None], cache=cache, use_cache=True)
        last = sizes.cumsum(0)[:, None] + torch.arange(-_LAST_TOKENS, 0, device=device)
        states: torch.Tensor = output.last_hidden_state[0, last]
        return states


load_state_reader = shared(StateReader)
