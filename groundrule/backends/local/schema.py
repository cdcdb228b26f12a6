"""Guidance under which the answer can only be JSON that fits a schema."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import torch
from llguidance import LLMatcher, LLTokenizer

from groundrule.backends.tools import closed
from groundrule.errors import GroundruleError
from groundrule.guidance.guide import Guide, boosted
from groundrule.guidance.repeats import RepeatDetector
from groundrule.runtime.loading import LOADED_MODELS
from groundrule.runtime.model import Model

_REPEAT_PENALTY = 1000.0  # finite, since the schema may leave no other token
_SPACING: Any = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


class SchemaGuide(Guide):
    """Allows only the tokens that keep the answer within a schema, and drafts those it forces.

    Args:
        model: The local model.
        prompt: The prompt's tokens.
        schema: The JSON schema.
    """

    def __init__(self, model: Model, prompt: Sequence[int], schema: Mapping[str, Any]) -> None:
        self._model = model
        self._repeats = RepeatDetector(prompt)
        grammar = LLMatcher.grammar_from_json_schema(closed(schema), defaults=_SPACING)
        self._matcher = LLMatcher(_vocabulary(model), grammar, log_level=0)
        self._read: list[int] = []
        self._go_to([])

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        self._go_to(tokens)
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        forbidden = allowed[: len(logits)].to(logits.device) == 0
        # Keys rightly come again and again, so repeats count only within the current value.
        repeating = self._repeats.repeating_tokens(self._since_last_quotation_mark(tokens))
        logits = boosted(logits, dict.fromkeys(repeating, -_REPEAT_PENALTY))
        return logits.masked_fill(forbidden, -math.inf)

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        self._go_to(tokens)
        return self._matcher.compute_ff_tokens()[:most]

    def _since_last_quotation_mark(self, tokens: Sequence[int]) -> Sequence[int]:
        for at in reversed(range(len(tokens))):
            if '"' in self._model.decode([tokens[at]]):
                return tokens[at + 1 :]
        return tokens

    def _go_to(self, tokens: Sequence[int]) -> None:
        """Put the matcher in the state that follows `tokens`."""
        if list(tokens[: len(self._read)]) != self._read:
            self._matcher.reset()
            self._read = []
        self._matcher.consume_tokens(list(tokens[len(self._read) :]))
        self._read = list(tokens)
        if self._matcher.is_error():
            cause = self._matcher.get_error().splitlines()[0]
            raise GroundruleError(f"the schema can't be enforced: {cause}")


@lru_cache(maxsize=LOADED_MODELS)
def _vocabulary(model: Model) -> LLTokenizer:
    definition = model.backend.to_str()
    return LLTokenizer(definition, n_vocab=model.vocabulary, eos_token=sorted(model.ends))
