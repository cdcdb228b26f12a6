"""What steers the decode loop."""

from collections.abc import Mapping, Sequence

import torch

# A draft is looked up by at most this many of the last tokens. A longer match gives a longer one.
_LONGEST_LOOKUP = 6
_DRAFTED_PER_MATCHED_TOKEN = 2


class Guide:
    """A guide that changes nothing.

    Both methods depend on the tokens alone, so several sequences can share one guide.
    """

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        """The logits to choose from, after `tokens`. The argument must not be changed."""
        return logits

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        """A guess at what follows `tokens`. A wrong guess costs time, and changes no answer."""
        return []


class DraftingGuide(Guide):
    """Leaves the logits alone, and drafts by prompt lookup.

    It guesses that the answer goes on as the prompt, or the answer itself, did before.

    Args:
        prompt: The prompt's tokens.
    """

    def __init__(self, prompt: Sequence[int]) -> None:
        self._prompt_characters = _as_characters(prompt)

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        if not tokens:
            return []
        past = self._prompt_characters + _as_characters(tokens)
        for matched in range(_LONGEST_LOOKUP, 0, -1):
            found = past.rfind(past[-matched:], 0, -1)
            if found >= 0:
                start = found + matched
                length = min(most, _DRAFTED_PER_MATCHED_TOKEN * matched)
                return list(map(ord, past[start : start + length]))
        return []


def boosted(logits: torch.Tensor, bonus: Mapping[int, float]) -> torch.Tensor:
    """The logits with each token's bonus added. The argument isn't changed."""
    if not bonus:
        return logits
    tokens = torch.tensor(list(bonus), device=logits.device)
    amounts = logits.new_tensor(list(bonus.values()))
    return logits.index_add(0, tokens, amounts)


def _as_characters(tokens: Sequence[int]) -> str:
    """A character for each token, so that tokens can be searched at the speed of `str`."""
    return "".join(map(chr, tokens))
