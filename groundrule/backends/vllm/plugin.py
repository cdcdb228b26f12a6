"""The server's side of guidance, independent of any one server's interface."""

import logging
import math
from collections.abc import Sequence

import torch

from groundrule.backends.vllm import wire
from groundrule.guidance.guide import Guide
from groundrule.guidance.spec import make_guide
from groundrule.runtime.tokenizer import Tokenizer

_log = logging.getLogger(__name__)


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
