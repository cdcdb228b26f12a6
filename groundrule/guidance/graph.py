"""The token graph: tokens are nodes, and each pair of neighbours in the evidence is an edge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

LONGEST_MATCH = 4


@dataclass(frozen=True)
class Path:
    """A run of tokens, such as a sentence or an answer span.

    Args:
        tokens: The run.
        weight: A sentence's relevance, or a span's chance of being the answer.
        logits: What the model gave to each token but the first, if that was read.
    """

    tokens: tuple[int, ...]
    weight: float = 1.0
    logits: tuple[float, ...] = ()


@dataclass(frozen=True)
class Edge:
    """One place where the graph goes on from the last token written.

    Args:
        path: The path that holds the edge.
        at: The position in it of the token that comes next.
        matched: How many of the last tokens written agree with the path.
    """

    path: Path
    at: int
    matched: int

    @property
    def token(self) -> int:
        return self.path.tokens[self.at]


class Graph:
    """Keeps every edge with its place in a path, so that a walk can go on from it.

    Args:
        paths: The runs of tokens whose neighbours are the edges.
    """

    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = tuple(paths)
        self._after: dict[int, list[tuple[Path, int]]] = defaultdict(list)
        for path in self.paths:
            for at, token in enumerate(path.tokens[:-1], start=1):
                self._after[token].append((path, at))

    @cached_property
    def logits(self) -> dict[int, dict[int, float]]:
        """The paper's table: `logits[u][v]` sums the logit of `v` wherever it follows `u`.

        Where no logits were read, as on a server, each place counts as 1.
        """
        table: dict[int, dict[int, float]] = {}
        for token, places in self._after.items():
            successors: dict[int, float] = defaultdict(float)
            for path, at in places:
                if path.logits:
                    successors[path.tokens[at]] += path.logits[at - 1]
                else:
                    successors[path.tokens[at]] += 1
            table[token] = successors
        return table

    def edges(self, tokens: Sequence[int]) -> Iterator[Edge]:
        """The edges out of the last token."""
        if not tokens:
            return
        for path, at in self._after.get(tokens[-1], ()):
            longest = min(at, len(tokens), LONGEST_MATCH)
            matched = 1
            while matched < longest and path.tokens[at - 1 - matched] == tokens[-1 - matched]:
                matched += 1
            yield Edge(path, at, matched)


def branches(paths: Iterable[Path], tokens: Sequence[int]) -> dict[int | None, float]:
    """Of the paths that begin with `tokens`, the weight that goes on to each token.

    The key None has the weight of those that end there.
    """
    weights: dict[int | None, float] = defaultdict(float)
    walked = tuple(tokens)
    for path in paths:
        if path.tokens == walked:
            weights[None] += path.weight
        elif path.tokens[: len(walked)] == walked:
            weights[path.tokens[len(walked)]] += path.weight
    return weights


def heaviest_branch(paths: Sequence[Path], tokens: Sequence[int], most: int) -> list[int]:
    """Up to `most` tokens that follow `tokens` if the heaviest branch is taken at every fork."""
    walk = list(tokens)
    for _ in range(most):
        weights = branches(paths, walk)
        token = max(weights, key=weights.__getitem__, default=None)
        if token is None:
            break
        walk.append(token)
    return walk[len(tokens) :]
