"""Searching with FAISS, which is given a cell's vectors when a search first needs them."""

import math
from collections.abc import Callable, Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

from groundrule.retrieval.clustering import NEIGHBOURS
from groundrule.retrieval.database import Database

_WIDENING = 4  # a search that finds too few visits this many times the cells


class CellSearch:
    """Visits the cells that are nearest to a query. A small index is one cell, so its search is exact.

    Args:
        database: It holds the number of passages, and of cells to visit.
        centres: The cells' centres.
        read: Gives the numbers and the vectors in a range of cells.
    """

    def __init__(
        self,
        database: Database,
        centres: NDArray[np.float32],
        read: Callable[[range], tuple[NDArray[np.int64], NDArray[np.float32]]],
    ) -> None:
        count, size = centres.shape
        quantizer = faiss.IndexFlatIP(size)
        quantizer.add(centres)
        self._faiss = faiss.IndexIVFFlat(quantizer, size, count, faiss.METRIC_INNER_PRODUCT)
        self._database = database
        self._read = read
        self._loaded: set[int] = set()

    def cells_of(self, matrix: NDArray[np.float32]) -> NDArray[np.int64]:
        """The cell that each row belongs in."""
        cells: NDArray[np.int64] = self._faiss.quantizer.assign(matrix, 1)[:, 0]
        return cells

    def unload(self, cells: Sequence[int]) -> None:
        """Forget what was read of `cells`, since they have changed."""
        for cell in self._loaded.intersection(cells):
            self._faiss.invlists.resize(cell, 0)
        self._loaded.difference_update(cells)

    def nearest(self, vector: NDArray[np.float32], k: int, members: NDArray[np.bool] | None) -> dict[int, float]:
        """The cosines of the `k` nearest, by number. If there are `members`, only the numbers that they mark count."""
        # The more that are wanted, and the fewer that may match, the further out the last of them lies.
        reach = math.sqrt(max(k / NEIGHBOURS, 1))
        selector = None
        if members is not None:
            reach *= self._database.get("count") / np.count_nonzero(members)
            bits = np.packbits(members, bitorder="little")  # FAISS keeps only a pointer to it
            selector = faiss.IDSelectorBitmap(bits)
        probes = math.ceil(self._database.get("probes", 1) * reach)
        while True:
            probes = min(probes, self._faiss.nlist)
            self._load(self._faiss.quantizer.assign(vector, probes)[0].tolist())
            parameters = faiss.SearchParametersIVF(nprobe=probes, sel=selector)
            cosines, numbers = self._faiss.search(vector, k, params=parameters)
            found = numbers >= 0  # FAISS pads a short result with -1
            if found.all() or probes == self._faiss.nlist:
                return dict(zip(numbers[found].tolist(), cosines[found].tolist(), strict=True))
            probes *= _WIDENING

    def _load(self, cells: Sequence[int]) -> None:
        for cell in set(cells) - self._loaded:
            numbers, matrix = self._read(range(cell, cell + 1))
            if len(numbers):
                codes = matrix.view(np.uint8)
                self._faiss.invlists.add_entries(cell, len(numbers), faiss.swig_ptr(numbers), faiss.swig_ptr(codes))
            self._loaded.add(cell)
