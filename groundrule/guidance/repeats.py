"""Noticing that an answer has begun to go round in circles."""

from collections import Counter
from collections.abc import Sequence

_RUN = 8


class Loops:
    def __init__(self, prompt: Sequence[int]) -> None:
        self._quotable = Counter(zip(*(prompt[at:] for at in range(_RUN)), strict=False))

    def closing(self, tokens: Sequence[int]) -> list[int]:
        """Tokens that would write a run for the third time, unless the prompt has it that often."""
        last = tuple(tokens[1 - _RUN :])
        ends = range(_RUN - 1, len(tokens))
        seen = Counter(
            tokens[at] for at in ends if tokens[at - 1] == last[-1] and tuple(tokens[at - len(last) : at]) == last
        )
        return [token for token, count in seen.items() if count >= max(2, self._quotable[(*last, token)])]
