"""The token graph: tokens are nodes, and each pair of neighbours in the evidence is an edge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

LONGEST_MATCH = 4


@dataclass(frozen=True)
class Path:
    """A run of tokens. `logits[i]` is what the model gave `tokens[i + 1]` there, where that was read."""

    tokens: tuple[int, ...]
    weight: float = 1.0
    logits: tuple[float, ...] = ()


@dataclass(frozen=True)
class Edge:
    """One place where the graph leads on to `path.tokens[at]`, having matched the last `matched` tokens."""

    path: Path
    at: int
    matched: int

    @property
    def token(self) -> int:
        return self.path.tokens[self.at]


class Graph:
    """Keeps every edge with its place in a path, so that a walk can go on from it."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = tuple(paths)
        self._after: dict[int, list[tuple[Path, int]]] = defaultdict(list)
        for path in self.paths:
            for at, token in enumerate(path.tokens[:-1], start=1):
                self._after[token].append((path, at))

    @cached_property
    def logits(self) -> dict[int, dict[int, float]]:
        """The paper's table: `logits[u][v]` sums the logit of `v` over every place where it follows `u`.

        Where no logits were read, as on a server, each place counts as 1.
        """
        table: dict[int, dict[int, float]] = {}
        for token, places in self._after.items():
            row = table[token] = defaultdict(float)
            for path, at in places:
                row[path.tokens[at]] += path.logits[at - 1] if path.logits else 1
        return table

    def edges(self, tokens: Sequence[int]) -> Iterator[Edge]:
        """The edges out of the last token."""
        for path, at in self._after.get(tokens[-1], ()) if tokens else ():
            matched, most = 1, min(at, len(tokens), LONGEST_MATCH)
            while matched < most and path.tokens[at - 1 - matched] == tokens[-1 - matched]:
                matched += 1
            yield Edge(path, at, matched)


def branches(paths: Iterable[Path], tokens: Sequence[int]) -> dict[int | None, float]:
    """Of the paths that begin with `tokens`, the weight that goes on to each token. None stands for ending there."""
    weights: dict[int | None, float] = defaultdict(float)
    walked = tuple(tokens)
    for path in paths:
        if path.tokens[: len(walked)] == walked:
            weights[path.tokens[len(walked)] if len(path.tokens) > len(walked) else None] += path.weight
    return weights


def heaviest_branch(paths: Sequence[Path], tokens: Sequence[int], most: int) -> list[int]:
    """What follows `tokens` if the heaviest branch is taken at every fork."""
    walk = list(tokens)
    while len(walk) - len(tokens) < most and (weights := branches(paths, walk)):
        if (token := max(weights, key=weights.__getitem__)) is None:
            break
        walk.append(token)
    return walk[len(tokens) :]
