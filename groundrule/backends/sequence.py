"""One candidate answer while it is being written."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from tokenizers.decoders import DecodeStream
from transformers import RepetitionPenaltyLogitsProcessor

from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import LOWEST_RESAMPLING_TEMPERATURE, FinishReason, Options


class TokenSequence:
    """Chooses tokens, turns them into text, and knows when to stop.

    Args:
        tokenizer: The generator's tokenizer, with its end tokens and its window.
        prompt: The prompt's tokens.
        options: The temperature, seed, stop strings and most tokens.
    """

    def __init__(self, tokenizer: Tokenizer, prompt: Sequence[int], options: Options) -> None:
        self.tokens: list[int] = []
        self.finish_reason: FinishReason | None = None
        self.options = options
        self.max_tokens = min(options.max_tokens, tokenizer.window - len(prompt))
        self._tokenizer = tokenizer
        self.prompt = prompt
        self._text = ""
        self._stream = DecodeStream(skip_special_tokens=True)
        self._random = random.Random(options.seed)

    @property
    def text(self) -> str:
        """The text that is certain: whole characters, less what may turn into a stop string."""
        if self.finish_reason:
            return self._text
        held_back = 0
        for stop in self.options.stop:
            for size in range(1, len(stop)):
                if self._text.endswith(stop[:size]):
                    held_back = max(held_back, size)
        return self._text[: len(self._text) - held_back]

    def penalise(self, logits: torch.Tensor) -> torch.Tensor:
        """Apply the repetition penalty that the model ships with, as `generate` does."""
        penalty = self._tokenizer.repetition_penalty
        if penalty == 1:
            return logits
        seen: Any = torch.tensor([[*self.prompt, *self.tokens]], device=logits.device)
        batch: Any = logits[None]
        penalised: torch.Tensor = RepetitionPenaltyLogitsProcessor(float(penalty))(seen, batch)[0]
        return penalised

    def choose(self, logits: torch.Tensor) -> int:
        """Add the next token, and return it.

        A sample takes exactly one random number, so drafts and batches can't change it.
        """
        if self.options.temperature:
            scores = logits.numpy().astype(np.float64)  # torch would wake its threads for this one row
            cumulative = np.exp((scores - scores.max()) / self.options.temperature).cumsum()
            drawn = cumulative[-1] * self._random.random()
            token = int(cumulative.searchsorted(drawn, side="right"))
        else:
            token = int(logits.argmax())
        self.add(token)
        return token

    def add(self, token: int) -> None:
        """Add a token that has been chosen, and finish if it ends the answer."""
        self.tokens.append(token)
        if token in self._tokenizer.ends:
            self.finish_reason = "stop"
            return
        self._text += self._stream.step(self._tokenizer.backend, token) or ""
        stop_positions = []
        for stop in self.options.stop:
            if stop in self._text:
                stop_positions.append(self._text.index(stop))
        if stop_positions:
            self._text = self._text[: min(stop_positions)]
            self.finish_reason = "stop"
        elif len(self.tokens) >= self.max_tokens:
            self.finish_reason = "length"


def candidate_sequences(
    tokenizer: Tokenizer, prompt: Sequence[int], options: Options, numbers: range
) -> list[TokenSequence]:
    """An empty sequence for each candidate. Number 0 has the options as given."""
    tokenizer.require_room(prompt)
    sequences = []
    for number in numbers:
        sequences.append(TokenSequence(tokenizer, prompt, _candidate_options(options, number)))
    return sequences


def _candidate_options(options: Options, number: int) -> Options:
    if number == 0:
        return options
    seed = options.seed
    if seed is not None:
        seed = hash((seed, number))
    temperature = max(options.temperature, LOWEST_RESAMPLING_TEMPERATURE)
    return replace(options, temperature=temperature, seed=seed)
