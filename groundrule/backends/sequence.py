"""One candidate answer while it is being written."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from tokenizers.decoders import DecodeStream
from transformers import RepetitionPenaltyLogitsProcessor

from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import FinishReason, Options

# Further candidates are sampled at least this warmly, or they would all repeat the first.
_VARIETY = 0.7


class TokenSequence:
    """Chooses tokens, turns them into text, and knows when to stop."""

    def __init__(self, model: Tokenizer, prompt: Sequence[int], options: Options) -> None:
        self.tokens: list[int] = []
        self.finish_reason: FinishReason | None = None
        self.room = min(options.max_tokens, model.window - len(prompt))
        self._model, self._prompt, self.options = model, prompt, options
        self._text = ""
        self._stream = DecodeStream(skip_special_tokens=True)
        self._random = random.Random(options.seed)

    @property
    def text(self) -> str:
        """The text that is certain so far: whole characters, less an ending that may turn into a stop string."""
        if self.finish_reason:
            return self._text
        starts = (stop[:size] for stop in self.options.stop for size in range(1, len(stop)))
        held = max((len(start) for start in starts if self._text.endswith(start)), default=0)
        return self._text[: len(self._text) - held]

    def penalise(self, logits: torch.Tensor) -> torch.Tensor:
        """Apply the repetition penalty that the model ships with, as transformers' `generate` does."""
        penalty = self._model.repetition_penalty
        if penalty == 1:
            return logits
        seen: Any = torch.tensor([[*self._prompt, *self.tokens]], device=logits.device)
        batch: Any = logits[None]
        penalised: torch.Tensor = RepetitionPenaltyLogitsProcessor(float(penalty))(seen, batch)[0]
        return penalised

    def choose(self, logits: torch.Tensor) -> int:
        """Add the next token. A sample takes exactly one random number, so drafts and batches can't change it."""
        if self.options.temperature:
            cumulative = (logits.double() / self.options.temperature).softmax(-1).cumsum(-1)
            token = int(torch.searchsorted(cumulative, cumulative[-1] * self._random.random(), right=True))
        else:
            token = int(logits.argmax())
        self.add(token)
        return token

    def add(self, token: int) -> None:
        self.tokens.append(token)
        if token in self._model.ends:
            self.finish_reason = "stop"
            return
        self._text += self._stream.step(self._model.codec, token) or ""
        stops = [at for stop in self.options.stop if (at := self._text.find(stop)) >= 0]
        if stops:
            self._text, self.finish_reason = self._text[: min(stops)], "stop"
        elif len(self.tokens) >= self.room:
            self.finish_reason = "length"


def candidate_sequences(
    model: Tokenizer, prompt: Sequence[int], options: Options, numbers: range
) -> list[TokenSequence]:
    model.require_room(prompt)
    return [TokenSequence(model, prompt, _varied(options, number) if number else options) for number in numbers]


def _varied(options: Options, number: int) -> Options:
    seed = None if options.seed is None else hash((options.seed, number))
    return replace(options, temperature=max(options.temperature, _VARIETY), seed=seed)
