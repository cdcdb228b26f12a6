"""A causal language model, ready for the decode loop."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoModelForCausalLM, DynamicCache

from groundrule.decoding.batching import Batcher
from groundrule.decoding.codec import Codec
from groundrule.decoding.prefill import Prefill, RecentPrefills
from groundrule.errors import GroundruleError, PromptTooLongError
from groundrule.runtime.loading import borrowed, load_network, load_tokenizer, shared, tune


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


class Model(Codec):
    """A network and its tokenizer. Threads may share one: passes that wait at the same time run as one."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        head = network.get_output_embeddings() if network.can_generate() else None
        if not isinstance(head, nn.Linear) or network.config.is_encoder_decoder:
            raise GroundruleError(f"{type(network).__name__} isn't a causal language model with a linear output layer")
        super().__init__(tokenizer, network.generation_config)
        self._head = _Head(head)
        network.set_output_embeddings(self._head)
        self.network = tune(network)
        self.vocabulary = len(head.weight)
        self.window: int = getattr(network.config.get_text_config(), "max_position_embeddings", None) or 2**20
        self._recent = RecentPrefills()
        self._batcher = Batcher(self.network)

    def apart(self) -> Self:
        """The same weights, with no memory of recent prompts."""
        twin = copy.copy(self)
        twin._recent = RecentPrefills()
        return twin

    def require_room(self, ids: Sequence[int]) -> None:
        if len(ids) >= self.window:
            raise PromptTooLongError(f"the prompt takes {len(ids)} tokens, and the model reads {self.window}")

    def prefill(self, ids: Sequence[int], *, edges: bool = False) -> Prefill:
        """Read a prompt. What it shares with a recent one is reused, unless its edges are wanted."""
        cache, known = (None, 0) if edges else self._recent.longest_prefix(ids)
        if cache is None:
            cache = DynamicCache(config=self.network.config)
        logits = self._with_edges(ids, cache) if edges else self._batcher.forward([ids[known:]], cache, last_only=True)
        self._recent.add(ids, cache)
        return Prefill(cache, logits[0, -1, : self.vocabulary], logits[0, -1, self.vocabulary :].tolist())

    def step(self, rows: Sequence[Sequence[int]], cache: Any) -> torch.Tensor:
        """Extend the cache by the same number of tokens in every row, and return the logits after each."""
        return self._batcher.forward(rows, cache, last_only=False)

    def _with_edges(self, ids: Sequence[int], cache: Any) -> torch.Tensor:
        with self._batcher.lock:
            self._head.successors = torch.tensor(ids[1:], device=self.network.device).long()
            try:
                return self._batcher.alone([ids], cache, last_only=False)
            finally:
                self._head.successors = None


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
