"""A causal language model, ready for the decode loop."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoModelForCausalLM

from groundrule.backends.connection import is_url
from groundrule.backends.local.fused import FusedRunner, can_fuse
from groundrule.backends.local.prefix_cache import Prefill, PrefixCache
from groundrule.backends.local.runner import ForwardPass, StockRunner
from groundrule.backends.local.scheduler import Scheduler
from groundrule.errors import GroundruleError
from groundrule.runtime.caches import is_plain, new_cache
from groundrule.runtime.loading import borrowed, load_network, shared
from groundrule.runtime.tokenizer import Tokenizer


class Model(Tokenizer):
    """A network and its tokenizer. Threads may share one: passes that wait at the same time run as one."""

    def __init__(self, network: Any, tokenizer: Any, *, exact: bool = True) -> None:
        head = network.get_output_embeddings() if network.can_generate() else None
        if not isinstance(head, nn.Linear) or network.config.is_encoder_decoder:
            raise GroundruleError(f"{type(network).__name__} isn't a causal language model with a linear output layer")
        window = getattr(network.config.get_text_config(), "max_position_embeddings", None)
        super().__init__(tokenizer, network.generation_config.eos_token_id, window)
        self.vocabulary = len(head.weight)
        self.repetition_penalty = network.generation_config.repetition_penalty or 1
        self._config, self._recent = network.config, PrefixCache(network.num_parameters())
        self._runner = (FusedRunner if can_fuse(network) else StockRunner)(network.eval(), exact=exact)
        self._batcher = Scheduler(self._runner)

    def without_prefix_cache(self) -> Self:
        """The same weights, with no memory of recent prompts."""
        twin = copy.copy(self)
        twin._recent = PrefixCache(0)
        return twin

    def prefill(self, ids: Sequence[int], *, edges: bool = False, draft: Sequence[int] = ()) -> Prefill:
        """Read a prompt, and a guess at how its answer begins. Without `edges`, a recent prompt's start is reused."""
        cache, known = (None, 0) if edges else self._recent.longest_prefix(ids)
        if cache is None:
            cache = new_cache(self._config)
        if edges or not is_plain(cache):
            draft = ()
        # In pieces, a long prompt needs less memory, and doesn't hold up other callers.
        piece = len(ids) if edges else self._runner.most_tokens or len(ids)
        *earlier, last = [ids[start : start + piece] for start in range(known, len(ids), piece)]
        for tokens in earlier:
            self._batcher.forward(ForwardPass([tokens], cache))
        (logits,) = self._batcher.forward(ForwardPass([[*last, *draft]], cache, 1 + len(draft), edges))
        self._recent.add(ids, cache)
        return Prefill(cache, logits[:, : self.vocabulary], logits[0, self.vocabulary :].tolist(), draft)

    def step(self, rows: Sequence[Sequence[int]], cache: Any) -> torch.Tensor:
        """Extend the cache by the same number of tokens in every row, and return the logits after each."""
        return self._batcher.forward(ForwardPass(rows, cache, len(rows[0])))


@shared
def _named(name: str, exact: bool) -> Model:
    return Model(load_network(AutoModelForCausalLM, name), name, exact=exact)


def load_model(model: Any, tokenizer: Any = None, *, exact: bool = True) -> Model:
    """Get a model from a hub name, a folder or a loaded transformers model, which is left unchanged."""
    if isinstance(model, Model):
        return model
    if is_url(model) or isinstance(model, Tokenizer):
        raise GroundruleError("this needs a local model, and can't use one on a server")
    if not isinstance(model, nn.Module):
        if tokenizer is not None:
            raise GroundruleError("tokenizer= goes with a loaded model; a name or folder brings its own")
        return _named(str(model), exact)
    if tokenizer is None and not (tokenizer := getattr(model, "name_or_path", "")):
        raise GroundruleError("this model wasn't loaded by name, so pass its tokenizer as tokenizer=")
    return Model(borrowed(model), tokenizer, exact=exact)
