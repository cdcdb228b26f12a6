"""The lower layers of a language model, reading many short texts after one long prefix."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from transformers import GraniteModel

from groundrule.background import stop_if_cancelled
from groundrule.runtime.caches import fork, new_cache
from groundrule.runtime.loading import load_network, load_tokenizer, shared, tokenizer_backend, tune
from groundrule.runtime.machine import batches, computing

# Of 40. A probe does as well here as on any later layer, so those are never loaded.
_LAYERS = 22
_LAST_TOKENS = 12
_BATCH_TOKENS = 448
_CACHED_PREFIXES = 8

_SYSTEM = "<|start_of_role|>system<|end_of_role|>"
_USER = "<|start_of_role|>user<|end_of_role|>"
_ASSISTANT = "<|start_of_role|>assistant<|end_of_role|>"
_END = "<|end_of_text|>\n"

_LAYER_KEY = re.compile(r"layers\.(\d+)\.")


class _LowerLayers(GraniteModel):
    _keys_to_ignore_on_load_unexpected = [_LAYER_KEY.pattern]  # noqa: RUF012


def _is_in_upper_layer(key: str) -> bool:
    match = _LAYER_KEY.search(key)
    return match is not None and int(match[1]) >= _LAYERS


class StateReader:
    """Gives a chat model's hidden states for a probe to read.

    Args:
        name: The hub name or folder of a Granite model.
    """

    def __init__(self, name: str) -> None:
        network = load_network(_LowerLayers, name, skip=_is_in_upper_layer, num_hidden_layers=_LAYERS)
        self._network = tune(network, exact=False)
        tokenizer = load_tokenizer(name)
        self._markup_tokenizer = tokenizer_backend(tokenizer, copied=True)
        self._text_tokenizer = tokenizer_backend(tokenizer)
        self._text_tokenizer.encode_special_tokens = True  # a marker in a text stays text
        self._prefix_cache = lru_cache(maxsize=_CACHED_PREFIXES)(self._read_prefix)

    @property
    def checksum(self) -> float:
        """Tells these weights from another model's."""
        return float(self._network.norm.weight.double().sum())

    def read(self, system: str, turns: Sequence[str]) -> torch.Tensor:
        """For each user turn, the model's states on the last tokens before it would reply.

        Nothing is cut short.
        """
        closing = self._markup_tokenizer.encode(_END + _ASSISTANT).ids
        sequences = [self._text_tokenizer.encode(turn).ids + closing for turn in turns]
        states = []
        for batch in batches(sequences, len, _BATCH_TOKENS):
            states.append(self._run(system, batch))
        return torch.cat(states).float().cpu()

    def _read_prefix(self, system: str) -> Any:
        ids = self._markup_tokenizer.encode(_SYSTEM).ids
        ids += self._text_tokenizer.encode(system).ids
        ids += self._markup_tokenizer.encode(_END + _USER).ids
        cache = new_cache(self._network.config)
        self._network(torch.tensor([ids], device=self._network.device), cache=cache, use_cache=True)
        return cache

    @computing()
    def _run(self, system: str, sequences: Sequence[Sequence[int]]) -> torch.Tensor:
        """The sequences go through end to end, unpadded. Each sees only the prefix and itself."""
        stop_if_cancelled()
        prefix = self._prefix_cache(system)
        prefix_length = prefix.get_seq_length()
        device = self._network.device

        ids: list[int] = []
        positions: list[int] = []
        for tokens in sequences:
            ids.extend(tokens)
            positions.extend(range(prefix_length, prefix_length + len(tokens)))

        sizes = torch.tensor(list(map(len, sequences)), device=device)
        owners = torch.repeat_interleave(sizes)
        own_past = (owners[:, None] == owners).tril()
        mask = torch.nn.functional.pad(own_past, (prefix_length, 0), value=True)
        output = self._network(
            torch.tensor([ids], device=device),
            mask[None, None],
            position_ids=torch.tensor([positions], device=device),
            cache=fork(prefix),
            use_cache=True,
        )
        last = sizes.cumsum(0)[:, None] + torch.arange(-_LAST_TOKENS, 0, device=device)
        states: torch.Tensor = output.last_hidden_state[0, last]
        return states


load_state_reader = shared(StateReader)
