"""GRAD in its plain form: `z + alpha * g * max(z) / max(g)`."""

import math
from collections.abc import Sequence

import torch

from groundrule.guidance.graph import Graph
from groundrule.guidance.guide import DraftingGuide, boosted

_DEFAULT_ALPHA = 0.1


class PaperGuide(DraftingGuide):
    """Adds the edges out of the last token to the logits.

    The formula assumes positive logits. Where they aren't, it is changed so that no edge ever
    lowers a token.

    Args:
        graph: The graph, with the logits that were read along its paths.
        prompt: The prompt's tokens.
        alpha: The heaviest edge's bonus, as a share of the top logit. None means 0.1.
    """

    def __init__(self, graph: Graph, prompt: Sequence[int], alpha: float | None) -> None:
        super().__init__(prompt)
        self._graph = graph
        self._last_of_prompt = prompt[-1]
        self._alpha = _DEFAULT_ALPHA if alpha is None else alpha

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        last = tokens[-1] if tokens else self._last_of_prompt
        edges = self._graph.logits.get(last)
        if not edges:
            return logits

        top = float(logits.amax())
        if top <= 0:
            top -= float(logits.median())
        scale = self._alpha * top

        heaviest = max(edges.values())
        bonuses = {}
        for token, weight in edges.items():
            bonuses[token] = scale * _share(weight, heaviest)
        return boosted(logits, bonuses)


def _share(weight: float, heaviest: float) -> float:
    """An edge's weight beside the heaviest one's, from 0 to 1."""
    if heaviest > 0:
        return max(weight, 0) / heaviest
    return math.exp(weight - heaviest)
