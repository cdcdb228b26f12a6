"""Guidance under which the answer can only be JSON that fits a schema."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import torch
from llguidance import LLMatcher, LLTokenizer

from groundrule.backends.local.model import Model
from groundrule.backends.tools import closed
from groundrule.errors import GroundruleError
from groundrule.guidance.guide import Guide, boosted
from groundrule.guidance.repeats import Loops

_LOOPING = 1000.0  # finite, since the schema may leave no other token


class SchemaGuide(Guide):
    def __init__(self, model: Model, prompt: Sequence[int], schema: Mapping[str, Any]) -> None:
        self._model, self._loops = model, Loops(prompt)
        spacing: Any = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
        grammar = LLMatcher.grammar_from_json_schema(closed(schema), defaults=spacing)
        self._matcher = LLMatcher(_vocabulary(model), grammar, log_level=0)
        self._read: list[int] = []
        self._go_to([])

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        self._go_to(tokens)
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        # Keys rightly come again and again, so loops are looked for only since the last quotation mark.
        quotes = (at for at in range(len(tokens), 0, -1) if '"' in self._model.decode(tokens[at - 1 : at]))
        logits = boosted(logits, dict.fromkeys(self._loops.closing(tokens[next(quotes, 0) :]), -_LOOPING))
        return logits.masked_fill(allowed[: len(logits)].to(logits.device) == 0, -math.inf)

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        self._go_to(tokens)
        return self._matcher.compute_ff_tokens()[:most]

    def _go_to(self, tokens: Sequence[int]) -> None:
        if list(tokens[: len(self._read)]) != self._read:
            self._matcher.reset()
            self._read = []
        self._matcher.consume_tokens(list(tokens[len(self._read) :]))
        self._read = list(tokens)
        if self._matcher.is_error():
            raise GroundruleError(f"the schema can't be enforced: {self._matcher.get_error().splitlines()[0]}")


@lru_cache(maxsize=4)
def _vocabulary(model: Model) -> LLTokenizer:
    return LLTokenizer(model.codec.to_str(), n_vocab=model.vocabulary, eos_token=sorted(model.ends))
