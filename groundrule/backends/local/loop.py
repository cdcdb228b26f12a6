"""The one decode loop. Invoking, streaming and best-of-N all come from it."""

from collections.abc import Iterator, Sequence

import torch

from groundrule.backends.sequence import TokenSequence
from groundrule.guidance.guide import Guide
from groundrule.runtime.machine import release_workers
from groundrule.runtime.model import Model
from groundrule.runtime.prefix_cache import Prefill

# Tokens checked in one pass, over all sequences. With packed weights, a pass of this size costs
# about 1.5 passes of one token.
DRAFT_TOKENS = 12
# However many sequences share a pass, each may draft this many tokens.
_SHORTEST_DRAFT_LIMIT = 2
_PADDING = 0


def decode(model: Model, prefill: Prefill, guide: Guide, sequences: Sequence[TokenSequence]) -> Iterator[None]:
    """Write every sequence from one prefill, pausing after each forward pass."""
    batch = _Batch(model, prefill, guide, sequences)
    release_workers()
    yield
    while batch.drop_finished():
        batch.step()
        release_workers()
        yield


class _Batch:
    """The running sequences and their cache. Each takes its first tokens from the prefill.

    The cache holds the prompt and the same number of tokens of each sequence. One whose draft took
    it further than the others feeds its extra tokens again in the next pass. So the cache stays a
    rectangle, and needs no mask.
    """

    def __init__(self, model: Model, prefill: Prefill, guide: Guide, sequences: Sequence[TokenSequence]) -> None:
        self._model = model
        self._guide = guide
        self._cache = prefill.cache
        self._can_draft = self._cache.is_croppable and not any(self._cache.is_linear)
        if self._can_draft:
            self._cache.activate_past_recording()

        self._running = list(sequences)
        # Each running sequence's index in the cache. At first, all share the prefill's one entry.
        self._slots = [0] * len(sequences)
        self._cache_size = 1

        for sequence in sequences:
            self._advance(sequence, prefill.logits, prefill.draft)
        self._cached_tokens = min(len(sequence.tokens) for sequence in sequences) - 1
        if prefill.draft:
            rejected = len(prefill.draft) - self._cached_tokens
            self._cache.crop(-rejected)

    def drop_finished(self) -> bool:
        """Give each unfinished sequence its own entry in the cache. False if there is none."""
        running = []
        slots = []
        for sequence, slot in zip(self._running, self._slots, strict=True):
            if not sequence.finish_reason:
                running.append(sequence)
                slots.append(slot)
        if not running:
            return False
        if slots != list(range(self._cache_size)):
            self._cache.reorder_cache(torch.tensor(slots))
        self._running = running
        self._cache_size = len(running)
        self._slots = list(range(len(running)))
        return True

    def step(self) -> None:
        """Run one forward pass, and keep as much of each draft as the model agrees with."""
        inputs = self._next_inputs()
        width = len(inputs[0])
        pasts = [[*sequence.prompt, *sequence.tokens[: self._cached_tokens]] for sequence in self._running]
        all_logits = self._model.step(inputs, self._cache, pasts)

        kept = width
        for sequence, tokens, logits in zip(self._running, inputs, all_logits, strict=True):
            draft_start = len(sequence.tokens) - self._cached_tokens
            self._advance(sequence, logits[draft_start - 1 :], tokens[draft_start:])
            if not sequence.finish_reason:
                # Its newest token hasn't been through the model.
                kept = min(kept, len(sequence.tokens) - 1 - self._cached_tokens)

        self._cached_tokens += kept
        if self._can_draft:
            rejected = width - kept
            self._cache.crop(-rejected)

    def _next_inputs(self) -> list[list[int]]:
        """Each sequence's uncached tokens and then its draft, cut or padded to one width."""
        draft_limit = 0
        if self._can_draft:
            draft_limit = max(DRAFT_TOKENS // len(self._running) - 1, _SHORTEST_DRAFT_LIMIT)

        inputs = []
        for sequence in self._running:
            uncached = sequence.tokens[self._cached_tokens :]
            inputs.append(uncached + self._guide.draft(sequence.tokens, draft_limit))

        tokens_left = self._running[0].max_tokens - self._cached_tokens - 1
        room = self._model.room(len(self._running[0].prompt) + self._cached_tokens)
        width = min(max(map(len, inputs)), draft_limit + 1, tokens_left, room)
        for tokens in inputs:
            del tokens[width:]
            tokens.extend([_PADDING] * (width - len(tokens)))
        return inputs

    def _advance(self, sequence: TokenSequence, logits: torch.Tensor, draft: Sequence[int]) -> None:
        """Choose tokens for as long as they agree with the draft that the later logits assume."""
        for scores, guess in zip(logits, [*draft, None], strict=False):
            scores = sequence.penalise(scores)
            scores = self._guide.steer(sequence.tokens, scores)
            token = sequence.choose(scores)
            if sequence.finish_reason or token != guess:
                return
