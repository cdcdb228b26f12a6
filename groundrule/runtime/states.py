"""The default model, reading many short texts after one long prefix."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch

from groundrule.runtime.loading import shared
from groundrule.runtime.model import load_model

_LAYERS = 22  # of 40; a probe does as well here as on any later layer
_LAST_TOKENS = 12
_CACHED_PREFIXES = 16

_SYSTEM = "<|start_of_role|>system<|end_of_role|>"
_USER = "<|start_of_role|>user<|end_of_role|>"
_ASSISTANT = "<|start_of_role|>assistant<|end_of_role|>"
_END = "<|end_of_text|>\n"


class StateReader:
    """Gives a chat model's hidden states for a probe to read. It shares the generator's weights.

    Args:
        name: The hub name or folder of a Granite model.
    """

    def __init__(self, name: str) -> None:
        self.model = load_model(name, exact=False).with_own_prefix_cache()
        self._text_tokenizer = copy.deepcopy(self.model.backend)
        self._text_tokenizer.encode_special_tokens = True  # a marker in a text stays text
        self._prefix_cache = lru_cache(maxsize=_CACHED_PREFIXES)(self._read_prefix)

    def read(self, system: str, turns: Sequence[str]) -> torch.Tensor:
        """For each user turn, the model's states on the last tokens before it would reply.

        Nothing is cut short.
        """
        sequences = [self._turn(turn) for turn in turns]
        return self.model.states(self._prefix_cache(system), sequences, _LAYERS, _LAST_TOKENS)

    def assent(self, system: str, turn: str) -> float:
        """The nats by which the whole model would rather reply Yes than No."""
        logits = self.model.prefill(self._opening(system) + self._turn(turn)).logits[0]
        yes, no = (self.model.encode(word)[0] for word in ("Yes", "No"))
        return float(logits[yes] - logits[no])

    def _read_prefix(self, system: str) -> Any:
        return self.model.prefix_for_states(self._opening(system), _LAYERS)

    def _opening(self, system: str) -> list[int]:
        return [*self.model.encode(_SYSTEM), *self._text_tokenizer.encode(system).ids, *self.model.encode(_END + _USER)]

    def _turn(self, text: str) -> list[int]:
        return [*self._text_tokenizer.encode(text).ids, *self.model.encode(_END + _ASSISTANT)]


load_state_reader = shared(StateReader)
