"""A forward pass, and the way to run one on any architecture: transformers' own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch
from torch import nn

from groundrule.runtime.loading import tune


@dataclass(frozen=True)
class ForwardPass:
    """Tokens to add to a cache, and the logits that are wanted for them.

    Args:
        sequences: The new tokens of each sequence in the cache. All have the same length.
        cache: The cache, which is extended in place.
        last: How many positions at the end of each sequence need logits.
        edges: Whether a lone sequence's last logits are to be followed by the logit that each
            earlier position gave to its successor.
    """

    sequences: Sequence[Sequence[int]]
    cache: Any
    last: int = 1
    edges: bool = False

    @property
    def width(self) -> int:
        """The number of new tokens in each sequence."""
        return len(self.sequences[0])

    @property
    def size(self) -> int:
        """The number of new tokens in all."""
        return len(self.sequences) * self.width

    @property
    def kept(self) -> int:
        """How many positions at the end of each sequence reach the output layer."""
        if self.edges:
            return self.width
        return self.last

    def ids_and_positions(self) -> tuple[list[int], list[int]]:
        """The new tokens of all its sequences in a row, and the place of each in its own sequence."""
        cached = self.cache.get_seq_length()
        ids = [token for tokens in self.sequences for token in tokens]
        return ids, list(range(cached, cached + self.width)) * len(self.sequences)


class Runner(Protocol):
    """Runs forward passes. Several may be run together if they come to `most_tokens` or fewer.

    The logits come back on the CPU, so that a GPU is waited for once a pass, and not at each token.
    """

    most_tokens: int

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]: ...


class Head(nn.Module):
    """The output layer, able to score each position's actual successor with one dot product.

    Those scores travel out behind the last position's logits, so whatever the model does to its
    logits after this layer (scaling, soft caps) is done to them too.

    Args:
        linear: The model's output layer.
        packed: A faster form of that layer, if there is one.
    """

    def __init__(self, linear: nn.Linear, packed: Any = None) -> None:
        super().__init__()
        self.linear = packed or linear
        self.weight = linear.weight
        self.bias = linear.bias
        # While this is set, `forward` scores the edges of these tokens.
        self.edge_tokens: Sequence[int] | None = None

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        if self.edge_tokens is not None:
            return self.with_edges(hidden, self.edge_tokens)
        logits: torch.Tensor = self.linear(hidden)
        return logits

    def with_edges(self, hidden: torch.Tensor, tokens: Sequence[int]) -> torch.Tensor:
        """The last position's logits, and then the logit of each token after the first."""
        successors = torch.tensor(tokens[1:], device=hidden.device).long()
        edges = torch.linalg.vecdot(hidden[0, :-1], self.weight[successors].to(hidden.dtype))
        if self.bias is not None:
            edges = edges + self.bias[successors]
        return torch.cat([self.linear(hidden[:, -1:]), edges[None, None]], dim=-1)


class StockRunner:
    """Runs one pass at a time, through the model's own `forward`.

    Args:
        network: Any causal language model. It is changed in place.
        exact: Whether a CPU must give the results of fp32 arithmetic.
    """

    most_tokens = 0

    def __init__(self, network: Any, *, exact: bool) -> None:
        self._head = Head(network.get_output_embeddings())
        network.set_output_embeddings(self._head)
        self._network = tune(network, exact=exact)

    def run(self, passes: Sequence[ForwardPass]) -> list[torch.Tensor]:
        (only,) = passes
        self._head.edge_tokens = only.sequences[0] if only.edges else None
        ids = torch.tensor(only.sequences, device=self._network.device)
        output = self._network(ids, cache=only.cache, use_cache=True, logits_to_keep=only.kept)
        return [output.logits.float().cpu()]
