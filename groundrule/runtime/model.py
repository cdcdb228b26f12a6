"""A causal language model, ready for the decode loop."""

import copy
import logging
import sys
from collections.abc import Sequence
from typing import Any, Self

import torch
from torch import nn
from transformers import AutoModelForCausalLM

from groundrule.background import stop_if_cancelled
from groundrule.errors import GroundruleError
from groundrule.files import is_url
from groundrule.runtime.caches import fork, is_plain, new_cache
from groundrule.runtime.checkpoint import checksum
from groundrule.runtime.fused import FusedRunner, why_not_fused
from groundrule.runtime.loading import borrowed, device, find_checkpoint, load_network, map_network, shared
from groundrule.runtime.machine import batches, computing
from groundrule.runtime.prefix_cache import Prefill, PrefixCache
from groundrule.runtime.quantization import Quantizer, quantize, suits_eight_bits
from groundrule.runtime.runner import ForwardPass, Runner, StockRunner
from groundrule.runtime.scheduler import Scheduler
from groundrule.runtime.stored_weights import StoredWeights
from groundrule.runtime.tokenizer import Tokenizer

_log = logging.getLogger(__name__)


class Model(Tokenizer):
    """A network and its tokenizer. Threads may share one: passes that wait together run as one.

    Args:
        network: A transformers causal language model, which is changed in place. To keep yours as
            it is, use `load_model`.
        tokenizer: A hub name, a folder or a loaded tokenizer.
        exact: Whether a CPU must give the results of fp32 arithmetic.
        quantizer: Gives the layers in 8 bits, if the model is to run so.
    """

    def __init__(self, network: Any, tokenizer: Any, *, exact: bool = True, quantizer: Quantizer = quantize) -> None:
        head = network.get_output_embeddings() if network.can_generate() else None
        if not isinstance(head, nn.Linear) or network.config.is_encoder_decoder:
            raise GroundruleError(f"{type(network).__name__} isn't a causal language model with a linear output layer")
        window = getattr(network.config.get_text_config(), "max_position_embeddings", None)
        super().__init__(tokenizer, network.generation_config.eos_token_id, window)
        self.vocabulary = len(head.weight)
        self.repetition_penalty = network.generation_config.repetition_penalty or 1
        self._config = network.config
        self._first_window = _first_window(network.config) or sys.maxsize
        self._parameters = network.num_parameters()
        self._prefix_cache = PrefixCache(self._parameters)
        self.checksum = checksum(network)
        self._runner = _make_runner(network.eval(), exact, quantizer)
        self._scheduler = Scheduler(self._runner)

    def with_own_prefix_cache(self) -> Self:
        """The same weights, remembering only the prompts that this twin reads."""
        twin = copy.copy(self)
        twin._prefix_cache = PrefixCache(self._parameters)
        return twin

    def prefill(self, ids: Sequence[int], *, edges: bool = False, draft: Sequence[int] = (), last: int = 1) -> Prefill:
        """Read a prompt and a `draft` of how its answer begins, with logits from the prompt's `last` tokens on.

        With `edges`, the logit of each prompt token is read too. Without, the start of a recent
        prompt is reused, unless either is longer than the model's first window.
        """
        is_rescaled = len(ids) > self._first_window
        unscored = ids[:-last]
        cache = None
        start = 0
        if not edges and not is_rescaled:
            cache, start = self._prefix_cache.longest_prefix(unscored)
        if cache is None:
            cache = new_cache(self._config)
        if edges or not is_plain(cache):
            draft = ()
        if not is_rescaled:
            draft = draft[: self._first_window - len(ids)]

        # In pieces, a long prompt needs less memory, lets other callers in, and can be cancelled.
        piece = self._runner.most_tokens
        if piece and not edges:
            while len(unscored) - start >= piece:
                self._scheduler.forward(ForwardPass([ids[start : start + piece]], cache))
                start += piece
                stop_if_cancelled()

        last_pass = ForwardPass([[*ids[start:], *draft]], cache, last + len(draft), edges)
        (output,) = self._scheduler.forward(last_pass)
        remembered = None
        if not is_rescaled:
            remembered = self._prefix_cache.add(ids, cache)
        logits = output[:, : self.vocabulary]
        edge_logits = output[0, self.vocabulary :].tolist()
        return Prefill(cache, logits, edge_logits, draft, remembered)

    def step(self, sequences: Sequence[Sequence[int]], cache: Any, pasts: Sequence[Sequence[int]] = ()) -> torch.Tensor:
        """Add the same number of tokens to each cached sequence, and give the logits after each.

        `pasts` are the tokens in the cache. They are read again if this step outgrows the model's first window.
        """
        width = len(sequences[0])
        if pasts and len(pasts[0]) <= self._first_window < len(pasts[0]) + width:
            cache.reset()
            sequences = [[*past, *tokens] for past, tokens in zip(pasts, sequences, strict=True)]
        return self._scheduler.forward(ForwardPass(sequences, cache, width))

    def room(self, cached: int) -> int:
        """How many tokens may follow `cached` ones in one pass, and each get the logits that it would get alone."""
        if cached < self._first_window:
            return self._first_window - cached
        return sys.maxsize

    def prefix_for_states(self, ids: Sequence[int], depth: int) -> Any:
        """A cache of the first `depth` layers, for `states` to read texts after."""
        assert isinstance(self._runner, FusedRunner)
        cache = new_cache(self._config)
        for start in range(0, len(ids), self._runner.most_tokens):
            stop_if_cancelled()
            with computing():
                self._runner.states([ForwardPass([ids[start : start + self._runner.most_tokens]], cache)], depth)
        return cache

    def states(self, cache: Any, texts: Sequence[Sequence[int]], depth: int, last: int) -> torch.Tensor:
        """For each text after the prefix in `cache`, the states of its `last` tokens at `depth` layers.

        The cache is left as it is, and no text sees another.
        """
        assert isinstance(self._runner, FusedRunner)
        states = []
        for batch in batches(texts, len, self._runner.most_tokens):
            stop_if_cancelled()
            passes = [ForwardPass([text], fork(cache), last) for text in batch]
            with computing():
                states.append(self._runner.states(passes, depth))
        return torch.cat(states).view(len(texts), last, -1).float().cpu()


def _first_window(config: Any) -> int | None:
    """With long rope, as in Phi-3, the length past which all positions are scaled anew, so that a cache is void."""
    rope = getattr(config.get_text_config(), "rope_parameters", None) or {}
    if rope.get("rope_type") == "longrope":
        return int(rope["original_max_position_embeddings"])
    return None


def _make_runner(network: Any, exact: bool, quantizer: Quantizer) -> Runner:
    problem = why_not_fused(network)
    if problem is None:
        if not exact and network.device.type == "cpu" and suits_eight_bits(network.config):
            return FusedRunner(network, exact=False, quantizer=quantizer)
        return FusedRunner(network, exact=exact)
    name = type(network).__name__
    _log.info("%s runs through transformers' own forward pass, since %s", name, problem)
    return StockRunner(network, exact=exact)


def _load(name: str, exact: bool) -> Model:
    checkpoint = find_checkpoint(AutoModelForCausalLM, name)
    if checkpoint and not exact and device() == "cpu" and suits_eight_bits(checkpoint.config):
        network = map_network(checkpoint)
        return Model(network, name, exact=False, quantizer=StoredWeights(checkpoint, network).quantize)
    return Model(load_network(AutoModelForCausalLM, name, checkpoint), name, exact=exact)


_named = shared(_load)


def load_model(model: Any, tokenizer: Any = None, *, exact: bool = True) -> Model:
    """A model from a hub name, a folder or a loaded transformers model, which stays unchanged."""
    if isinstance(model, Model):
        return model
    if is_url(model) or isinstance(model, Tokenizer):
        raise GroundruleError("this needs a local model, and can't use one on a server")
    if not isinstance(model, nn.Module):
        if tokenizer is not None:
            raise GroundruleError("tokenizer= goes with a loaded model; a name or folder brings its own")
        return _named(str(model), exact)
    if tokenizer is None:
        tokenizer = getattr(model, "name_or_path", "")
        if not tokenizer:
            raise GroundruleError("this model wasn't loaded by name, so pass its tokenizer as tokenizer=")
    return Model(borrowed(model), tokenizer, exact=exact)
