"""A causal language model, ready for the decode loop."""

import copy
import hashlib
import json
import re
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoModelForCausalLM, DynamicCache

from groundrule.decoding.prefill import Prefill, RecentPrefills
from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.runtime.loading import borrowed, load_network, load_tokenizer, plain_codec, shared, tune


class _Head(nn.Module):
    """The output layer, able to score each position's actual successor with one dot product.

    Those scores travel out behind the last position's logits, so whatever the model does to its logits after this
    layer (scaling, soft caps) is done to them too.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear
        self.weight, self.bias = linear.weight, linear.bias
        self.successors: torch.Tensor | None = None

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        if self.successors is None:
            logits: torch.Tensor = self.linear(hidden)
            return logits
        edges = torch.linalg.vecdot(hidden[0, :-1], self.weight[self.successors])
        if self.bias is not None:
            edges = edges + self.bias[self.successors]
        return torch.cat([self.linear(hidden[:, -1:]), edges[None, None]], dim=-1)


class Model:
    """A network and its tokenizer. Threads may share one: they take turns at each forward pass."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        head = network.get_output_embeddings() if network.can_generate() else None
        if not isinstance(head, nn.Linear) or network.config.is_encoder_decoder:
            raise GroundruleError(f"{type(network).__name__} isn't a causal language model with a linear output layer")
        if not tokenizer.is_fast:
            raise GroundruleError(f"{type(tokenizer).__name__} gives no offsets: use a tokenizer with a tokenizer.json")
        self._head = _Head(head)
        network.set_output_embeddings(self._head)
        self.network = tune(network)
        self.tokenizer = tokenizer
        self.codec = plain_codec(tokenizer)
        self.window: int = getattr(network.config.get_text_config(), "max_position_embeddings", None) or 2**20
        ends = network.generation_config.eos_token_id
        self.ends = frozenset({tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None})
        markers = [token.content for token in self.codec.get_added_tokens_decoder().values() if token.special]
        self._markers = re.compile("|".join(map(re.escape, markers)) or "(?!)")
        self._recent = RecentPrefills()
        self._lock = threading.Lock()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two models only if their token ids mean the same."""
        return hashlib.sha256(json.dumps(self.codec.get_vocab(), sort_keys=True).encode()).hexdigest()

    def apart(self) -> Self:
        """The same weights, with no memory of recent prompts."""
        twin = copy.copy(self)
        twin._recent = RecentPrefills()
        return twin

    def defuse(self, text: str) -> str:
        """Keep a user's text from being read as the template's markers. Its length stays the same."""
        return self._markers.sub(lambda marker: "‹" + marker[0][1:], text)

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.codec.encode(text, add_special_tokens=False).ids
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        return str(self.codec.decode(list(ids)))

    def require_room(self, ids: Sequence[int]) -> None:
        if len(ids) >= self.window:
            raise PromptTooLongError(f"the prompt takes {len(ids)} tokens, and the model reads {self.window}")

    def prefill(self, ids: Sequence[int], *, edges: bool = False) -> Prefill:
        """Read a prompt. What it shares with a recent one is reused, unless its edges are wanted."""
        cache, known = (None, 0) if edges else self._recent.longest_prefix(ids)
        if cache is None:
            cache = DynamicCache(config=self.network.config)
        logits = self._forward([ids[known:]], cache, keep=0 if edges else 1, successors=ids[1:] if edges else None)
        self._recent.add(ids, cache)
        vocabulary = len(self._head.weight)
        return Prefill(cache, logits[0, -1, :vocabulary], logits[0, -1, vocabulary:].tolist())

    def step(self, rows: Sequence[Sequence[int]], cache: Any) -> torch.Tensor:
        """Extend the cache by the same number of tokens in every row, and return the logits after each."""
        return self._forward(rows, cache, keep=0, successors=None)

    @torch.inference_mode()
    def _forward(
        self, rows: Sequence[Sequence[int]], cache: Any, keep: int, successors: Sequence[int] | None
    ) -> torch.Tensor:
        device = self.network.device
        with self._lock:
            self._head.successors = None if successors is None else torch.tensor(successors, device=device).long()
            output = self.network(torch.tensor(rows, device=device), cache=cache, use_cache=True, logits_to_keep=keep)
        logits: torch.Tensor = output.logits.float()
        return logits


@shared
def _named(name: str) -> Model:
    return Model(load_network(AutoModelForCausalLM, name), load_tokenizer(name))


def load_model(model: Any, tokenizer: Any = None) -> Model:
    """Get a model from a hub name, a folder or a loaded transformers model, which is left unchanged."""
    if isinstance(model, Model):
        return model
    if not isinstance(model, nn.Module):
        if tokenizer is not None:
            raise GroundruleError("tokenizer= goes with a loaded model; a name or folder brings its own")
        return _named(str(model))
    if tokenizer is None:
        name = getattr(model, "name_or_path", "")
        if not name:
            raise GroundruleError("this model wasn't loaded by name, so pass its tokenizer as tokenizer=")
        tokenizer = load_tokenizer(name)
    return Model(borrowed(model), tokenizer)
