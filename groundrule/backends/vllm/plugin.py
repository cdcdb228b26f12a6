"""The server's side of guidance, apart from any one server's interface."""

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
    """One request's guide. It never raises, which would stop a whole batch: a fault leaves the tripwire in place."""

    def __init__(self, model: Tokenizer, packed: object) -> None:
        self._tripwire = wire.tripwire(model)
        self._guide: Guide | None = None
        try:
            self._guide = make_guide(model, wire.unpack(packed, model))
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
