"""The server's side of guidance, independent of any one server's interface."""

import logging
import math
from collections.abc import Sequence
from typing import Any

import torch

from groundrule.backends.vllm import wire
from groundrule.errors import GroundruleError
from groundrule.guidance.guide import Guide
from groundrule.guidance.spec import make_guide
from groundrule.runtime.loading import gives_offsets
from groundrule.runtime.tokenizer import Tokenizer

_log = logging.getLogger(__name__)


def server_tokenizer(tokenizer: Any, ends: int | list[int] | None) -> Tokenizer:
    """The tokenizer that a server has loaded, as guidance needs it. vLLM gives Mistral's models one that won't do."""
    if not gives_offsets(tokenizer):
        problem = f"guidance needs a Hugging Face tokenizer, and the server's is {type(tokenizer).__name__}"
        raise GroundruleError(f"{problem}: start it with --tokenizer-mode hf, or without this plugin")
    return Tokenizer(tokenizer, ends)


class Steering:
    """One request's guide.

    It never raises, which would stop a whole batch: a fault leaves the tripwire in place.

    Args:
        tokenizer: The server's tokenizer.
        packed: What the client sent, which should be the result of `wire.pack`.
    """

    def __init__(self, tokenizer: Tokenizer, packed: object) -> None:
        self._tripwire = wire.tripwire(tokenizer)
        self._guide: Guide | None = None
        try:
            self._guide = make_guide(tokenizer, wire.unpack(packed, tokenizer))
        except Exception as error:
            _log.error("a request can't be guided: %s", error)

    def __call__(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        if self._guide is None:
            return logits
        unbiased = logits.clone()
        unbiased[self._tripwire] = -math.inf
        try:
            return self._guide.steer(tokens, unbiased)
        except Exception as error:
            _log.error("a request can't be guided: %r", error)
            return logits
