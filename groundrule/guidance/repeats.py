"""Noticing that an answer has begun to repeat itself."""

from collections import Counter
from collections.abc import Sequence

_NGRAM = 8
_ALLOWED_TIMES = 2


class RepeatDetector:
    """Lets an n-gram come twice, or as often as the prompt has it.

    Args:
        prompt: The prompt's tokens.
    """

    def __init__(self, prompt: Sequence[int]) -> None:
        shifted = [prompt[at:] for at in range(_NGRAM)]
        self._times_in_prompt = Counter(zip(*shifted, strict=False))

    def repeating_tokens(self, tokens: Sequence[int]) -> list[int]:
        """The tokens that would write an n-gram once too often."""
        context = tuple(tokens[1 - _NGRAM :])
        successors: Counter[int] = Counter()
        for at in range(_NGRAM - 1, len(tokens)):
            # Comparing one token first saves making a tuple at nearly every position.
            if tokens[at - 1] == context[-1] and tuple(tokens[at - len(context) : at]) == context:
                successors[tokens[at]] += 1

        repeating = []
        for token, times in successors.items():
            if times >= max(_ALLOWED_TIMES, self._times_in_prompt[(*context, token)]):
                repeating.append(token)
        return repeating
