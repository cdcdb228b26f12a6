"""Guidance under which the answer can only be a path through the graph."""

import math
from collections.abc import Collection, Sequence

import torch

from groundrule.guidance.graph import Path, branches, heaviest_branch
from groundrule.guidance.guide import Guide

# A model's logits mostly say that it would rather restate the question, so the paths' own weights count for more.
_MODEL_SAY = 0.25


class QuoteGuide(Guide):
    def __init__(self, paths: Sequence[Path], ends: Collection[int]) -> None:
        self._paths, self._ends = paths, ends

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        # Others' loops may ask about tokens that have left every path: past the end, or in a wrong draft.
        allowed = {
            token: math.log(weight)
            for branch, weight in (branches(self._paths, tokens) or {None: 1.0}).items()
            for token in (self._ends if branch is None else (branch,))
        }
        steered = torch.full_like(logits, -math.inf)
        steered[list(allowed)] = _MODEL_SAY * logits[list(allowed)] + logits.new_tensor(list(allowed.values()))
        return steered

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        return heaviest_branch(self._paths, tokens, most)
