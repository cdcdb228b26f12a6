"""A forward pass, and the way to run one on any architecture: transformers' own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch
from torch import nn

from groundrule.runtime.loading import tune


@dataclass(frozen=True)
class ForwardPass:
    """Rows of equal length to add to a cache. Logits are wanted for the `last` few positions of each.

    With `edges`, a lone row's last logits are followed by the one that each earlier position gave to its successor.
    """

    rows: Sequence[Sequence[int]]
    cache: Any
    last: int = 1
    edges: bool = False

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def kept(self) -> int:
        """How many positions at the end of each row reach the output layer."""
        return len(self.rows[0]) if self.edges else self.last


class Runner(Protocol):
    most_tokens: int  # that several passes may come to, and still be run together

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]: ...


class Head(nn.Module):
    """The output layer, able to score each position's actual successor with one dot product.

    Those scores travel out behind the last position's logits, so whatever the model does to its logits after this
    layer (scaling, soft caps) is done to them too.
    """

    def __init__(self, linear: nn.Linear, packed: Any = None) -> None:
        super().__init__()
        self.linear = packed or linear
        self.weight, self.bias = linear.weight, linear.bias
        self.row: Sequence[int] | None = None

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.linear(hidden) if self.row is None else self.with_edges(hidden, self.row)
        return logits

    def with_edges(self, hidden: torch.Tensor, row: Sequence[int]) -> torch.Tensor:
        successors = torch.tensor(row[1:], device=hidden.device).long()
        edges = torch.linalg.vecdot(hidden[0, :-1], self.weight[successors].to(hidden.dtype))
        if self.bias is not None:
            edges = edges + self.bias[successors]
        return torch.cat([self.linear(hidden[:, -1:]), edges[None, None]], dim=-1)


class StockRunner:
    most_tokens = 0

    def __init__(self, network: Any, *, exact: bool) -> None:
        self._head = Head(network.get_output_embeddings())
        network.set_output_embeddings(self._head)
        self._network = tune(network, exact=exact)

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        (only,) = passes
        self._head.row = only.rows[0] if only.edges else None
        ids = torch.tensor(only.rows, device=self._network.device)
        return [self._network(ids, cache=only.cache, use_cache=True, logits_to_keep=only.kept).logits.float()]
