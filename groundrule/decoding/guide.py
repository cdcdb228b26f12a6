"""What steers the decode loop."""

from collections.abc import Mapping, Sequence

import torch

from groundrule.decoding.graph import Graph


class Guide:
    """A guide that changes nothing. Both methods depend on the tokens alone, so rows can share one."""

    def steer(self, tokens: Sequence[int], logits: torch.Tensor) -> torch.Tensor:
        """The logits to choose from, after `tokens`. The argument must not be changed."""
        return logits

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        """A guess at what follows `tokens`. A wrong guess costs time and never changes the answer."""
        return []


class DraftingGuide(Guide):
    """Leaves the logits alone, and drafts from a graph."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def draft(self, tokens: Sequence[int], most: int) -> list[int]:
        return self.graph.draft(tokens, most)


def boosted(logits: torch.Tensor, bonus: Mapping[int, float]) -> torch.Tensor:
    if not bonus:
        return logits
    tokens = torch.tensor(list(bonus), device=logits.device)
    return logits.index_add(0, tokens, logits.new_tensor(list(bonus.values())))
