"""GRAD in its plain form: `z + alpha * g * max(z) / max(g)`."""

import math
from collections.abc import Sequence

import torch

from groundrule.guidance.graph import Graph
from groundrule.guidance.guide import DraftingGuide, boosted


class PaperGuide(DraftingGuide):
    """The formula assumes positive logits. Where they aren't, it is changed so that no edge ever lowers a token."""

    def __init__(self, graph: Graph, prompt: Sequence[int], alpha: float | None) -> None:
        super().__init__(prompt)
        self._graph, self._last_of_prompt = graph, prompt[-1]
        self._alpha = 0.1 if alpha is None else alpha

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        edges = self._graph.logits.get(tokens[-1] if tokens else self._last_of_prompt)
        if not edges:
            return logits
        top, heaviest = float(logits.amax()), max(edges.values())
        scale = self._alpha * (top if top > 0 else top - float(logits.median()))
        shares = {v: max(g, 0) / heaviest if heaviest > 0 else math.exp(g - heaviest) for v, g in edges.items()}
        return boosted(logits, {token: scale * share for token, share in shares.items()})
