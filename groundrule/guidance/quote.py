"""Guidance under which the answer can only be a path through the graph."""

import math
from collections.abc import Collection, Sequence

import torch

from groundrule.guidance.graph import Path, branches, heaviest_branch
from groundrule.guidance.guide import Guide

# A model's logits mostly say that it would rather restate the question, so they count for less
# than the paths' own weights.
_MODEL_WEIGHT = 0.25


class QuoteGuide(Guide):
    """Allows only tokens that go on along a path, and a stop where one ends.

    Args:
        paths: What may be quoted.
        ends: The tokens that end a reply.
    """

    def __init__(self, paths: Sequence[Path], ends: Collection[int]) -> None:
        self._paths = paths
        self._ends = ends

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        weights = branches(self._paths, tokens)
        if not weights:
            # Other libraries' loops may ask about tokens past the end, or in a wrong draft.
            weights = {None: 1.0}

        log_weights = {}
        for token, weight in weights.items():
            if token is None:
                log_weights.update(dict.fromkeys(self._ends, math.log(weight)))
            else:
                log_weights[token] = math.log(weight)

        allowed = list(log_weights)
        priors = logits.new_tensor(list(log_weights.values()))
        steered = torch.full_like(logits, -math.inf)
        steered[allowed] = _MODEL_WEIGHT * logits[allowed] + priors
        return steered

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        return heaviest_branch(self._paths, tokens, most)
