"""The one decode loop. Invoking, streaming and best-of-N all come from it."""

from collections.abc import Iterator, Sequence

import torch

from groundrule.backends.local.model import Model
from groundrule.backends.local.prefix_cache import Prefill
from groundrule.backends.sequence import TokenSequence
from groundrule.guidance.guide import Guide
from groundrule.runtime.machine import release_workers

# Tokens checked in one pass, over all rows. With packed weights, a pass of this size costs about 1.5 passes of one.
DRAFT_TOKENS = 12


def decode(model: Model, prefill: Prefill, guide: Guide, rows: Sequence[TokenSequence]) -> Iterator[None]:
    """Write every row from one prefill, pausing after each forward pass.

    The cache holds the first `cached` tokens of each live row. A row whose draft took it further than the others
    feeds its lead again in the next pass, so the cache stays a rectangle and needs no mask.
    """
    cache = prefill.cache
    drafting = cache.is_croppable and not any(cache.is_linear)
    if drafting:
        cache.activate_past_recording()
    for row in rows:
        _advance(row, guide, prefill.logits, prefill.draft)
    cached = min(len(row.tokens) for row in rows) - 1
    if prefill.draft:
        cache.crop(cached - len(prefill.draft))
    release_workers()
    yield
    slots, size = dict.fromkeys(rows, 0), 1
    while live := [row for row in slots if not row.finish_reason]:
        if len(live) != size or len(live) != len(slots):
            cache.reorder_cache(torch.tensor([slots[row] for row in live]))
        slots, size = {row: slot for slot, row in enumerate(live)}, len(live)

        most = max(DRAFT_TOKENS // size - 1, 2) if drafting else 0
        fed = [(row.tokens[cached:] + guide.draft(row.tokens, most))[: most + 1] for row in live]
        width = min(max(map(len, fed)), live[0].room - cached - 1)
        fed = [(tokens + [0] * width)[:width] for tokens in fed]
        for row, tokens, logits in zip(live, fed, model.step(fed, cache), strict=True):
            known = len(row.tokens) - cached
            _advance(row, guide, logits[known - 1 :], tokens[known:])

        kept = min([width] + [len(row.tokens) - 1 - cached for row in live if not row.finish_reason])
        cached += kept
        if drafting:
            cache.crop(kept - width)
        release_workers()
        yield


def _advance(row: TokenSequence, guide: Guide, logits: torch.Tensor, draft: Sequence[int]) -> None:
    """Choose tokens for as long as they agree with the draft that the later logits assume."""
    for scores, guess in zip(logits, [*draft, None], strict=False):
        token = row.choose(guide.steer(row.tokens, row.penalise(scores)))
        if row.finish_reason or token != guess:
            return
