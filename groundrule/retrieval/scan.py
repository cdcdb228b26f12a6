"""Searching with NumPy alone, by comparing a query with every vector."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray


class FullScan:
    """Stands in for `CellSearch` where FAISS can't be used. It reads the whole index at its first search.

    Args:
        centres: The centres of the cells, which another system may have drawn.
        read: Gives the numbers and the vectors in a range of cells.
    """

    def __init__(
        self,
        centres: NDArray[np.float32],
        read: Callable[[range], tuple[NDArray[np.int64], NDArray[np.float32]]],
    ) -> None:
        self._centres = centres
        self._read = read
        self._loaded: tuple[NDArray[np.int64], NDArray[np.float32]] | None = None

    def cells_of(self, matrix: NDArray[np.float32]) -> NDArray[np.int64]:
        """The cell that each row belongs in, so that FAISS can find it elsewhere."""
        return np.array([np.argmax(self._centres @ row) for row in matrix], np.int64)

    def unload(self, cells: Sequence[int]) -> None:
        """Forget what was read, if any `cells` have changed."""
        if cells:
            self._loaded = None

    def nearest(self, vector: NDArray[np.float32], k: int, members: NDArray[np.bool] | None) -> dict[int, float]:
        """The cosines of the `k` nearest, by number. If there are `members`, only the numbers that they mark count."""
        if self._loaded is None:
            self._loaded = self._read(range(len(self._centres)))
        numbers, matrix = self._loaded
        cosines = matrix @ vector[0]
        if members is None:
            return highest(numbers, cosines, k)
        accepted = np.isin(numbers, np.flatnonzero(members))
        return highest(numbers[accepted], cosines[accepted], k)


def highest(numbers: NDArray[np.int64], cosines: NDArray[np.float32], k: int) -> dict[int, float]:
    """The `k` highest `cosines`, by number."""
    best = np.argsort(-cosines)[:k]
    return dict(zip(numbers[best].tolist(), cosines[best].tolist(), strict=True))
