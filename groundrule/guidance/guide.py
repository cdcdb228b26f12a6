"""What steers the decode loop."""

from collections.abc import Mapping, Sequence

import torch

_LONGEST_MATCH = 6


class Guide:
    """A guide that changes nothing. Both methods depend on the tokens alone, so rows can share one."""

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        """The logits to choose from, after `tokens`. The argument must not be changed."""
        return logits

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        """A guess at what follows `tokens`. A wrong guess costs time and never changes the answer."""
        return []


class DraftingGuide(Guide):
    """Leaves the logits alone, and guesses that the answer goes on as the prompt, or the answer itself, did before."""

    def __init__(self, prompt: Sequence[int]) -> None:
        self._past = "".join(map(chr, prompt))  # a character for each token, to search at the speed of `str`

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        past = self._past + "".join(map(chr, tokens))
        for matched in range(_LONGEST_MATCH if tokens else 0, 0, -1):
            if (at := past.rfind(past[-matched:], 0, -1)) >= 0:
                return list(map(ord, past[at + matched : at + matched + min(most, 2 * matched)]))
        return []


def boosted(logits: torch.Tensor, bonus: Mapping[int, float]) -> torch.Tensor:
    if not bonus:
        return logits
    tokens = torch.tensor(list(bonus), device=logits.device)
    return logits.index_add(0, tokens, logits.new_tensor(list(bonus.values())))
