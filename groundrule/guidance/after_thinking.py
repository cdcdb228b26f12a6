"""Guidance that waits until a thinking model has finished its reasoning."""

from collections.abc import Sequence

import torch

from groundrule import thinking
from groundrule.guidance.guide import DraftingGuide, Guide
from groundrule.runtime.tokenizer import Tokenizer

_PROMPT_END = 4  # tokens


class AfterThinking(DraftingGuide):
    """Shows another guide only the answer's own tokens.

    Args:
        guide: Steers the answer.
        tokenizer: It has a token for each of the tags around the reasoning.
        prompt: The prompt's tokens.
    """

    def __init__(self, guide: Guide, tokenizer: Tokenizer, prompt: Sequence[int]) -> None:
        super().__init__(prompt)
        self._guide = guide
        self._tokenizer = tokenizer
        self._opening = tokenizer.backend.token_to_id(thinking.OPENING)
        self._closing = tokenizer.backend.token_to_id(thinking.CLOSING)
        self._opened = opens_thinking(tokenizer, prompt)

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        answer = self._answer(tokens)
        if answer is None or (not answer and self._precedes_answer(int(logits.argmax()))):
            return logits
        return self._guide.steer(answer, logits)

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        answer = self._answer(tokens)
        if answer is None:
            return super().draft(tokens, most)
        return self._guide.draft(answer, most)

    def _answer(self, tokens: Sequence[int]) -> Sequence[int] | None:
        """None while the model is thinking."""
        if not self._opened and self._opening not in tokens[:1]:
            return tokens
        if self._closing not in tokens:
            return None
        start = tokens.index(self._closing) + 1
        while start < len(tokens) and self._precedes_answer(tokens[start]):
            start += 1
        return tokens[start:]

    def _precedes_answer(self, token: int) -> bool:
        return token == self._opening or self._tokenizer.decode([token]).isspace()


def can_think(tokenizer: Tokenizer) -> bool:
    return tokenizer.backend.token_to_id(thinking.CLOSING) is not None


def opens_thinking(tokenizer: Tokenizer, prompt: Sequence[int]) -> bool:
    """Whether the template has begun the reasoning for the model."""
    return tokenizer.decode(prompt[-_PROMPT_END:]).rstrip().endswith(thinking.OPENING)
