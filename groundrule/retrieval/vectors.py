"""Nearest vectors. They are stored cell by cell, and FAISS is given a cell when a search first needs it."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import faiss
import numpy as np
from numpy.typing import ArrayLike, NDArray

from groundrule.errors import GroundruleError
from groundrule.retrieval.clustering import cluster
from groundrule.retrieval.database import Database

Matrix = NDArray[np.float32]

EXACT_UP_TO = 30_000
_GROWTH = 3  # the cells are drawn again when the index has grown this many times over
_FEW = 2000
_CELL_SHIFT = 40


class Vectors:
    """Use it inside a transaction, and make a new one if the data was changed by anything else."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: set[int] = set()

    @cached_property
    def _faiss(self) -> Any:
        """A small index is one cell, so its search is exact."""
        size = self._database.get("dimensions")
        centres = faiss.IndexFlatIP(size)
        centres.add(_matrix([self._database.get("centres", bytes(4 * size))], size))
        return faiss.IndexIVFFlat(centres, size, centres.ntotal, faiss.METRIC_INNER_PRODUCT)

    def unit(self, vectors: ArrayLike, rows: int) -> Matrix:
        matrix = np.array(vectors, np.float32, order="C")
        expected = (rows, self._database.get("dimensions", matrix.shape[-1]))
        if matrix.shape != expected or not matrix.size:
            raise GroundruleError(f"the vectors have shape {matrix.shape}, and this index needs {expected}")
        if not np.isfinite(matrix).all():
            raise GroundruleError("a vector holds a value that isn't a finite number")
        faiss.normalize_L2(matrix)
        return matrix

    def add(self, numbers: Sequence[int], matrix: Matrix) -> None:
        self._database.set(dimensions=matrix.shape[1])
        cells = self._faiss.quantizer.assign(matrix, 1)[:, 0]
        places = (cells << _CELL_SHIFT | numbers).tolist()
        rows = ((places[at], numbers[at], matrix[at].astype("<f4").tobytes()) for at in np.argsort(places).tolist())
        self._database.executemany("INSERT INTO vectors VALUES (?, ?, ?)", rows)
        self._unload(cells.tolist())

    def remove(self, numbers: Sequence[int]) -> None:
        places = list(self._database.among("SELECT place FROM vectors WHERE number IN", numbers))
        self._database.executemany("DELETE FROM vectors WHERE place = ?", places)
        self._unload([place >> _CELL_SHIFT for (place,) in places])

    def get(self, numbers: Sequence[int]) -> Matrix:
        found = dict(self._database.among("SELECT number, vector FROM vectors WHERE number IN", numbers))
        return _matrix([found[number] for number in numbers], self._database.get("dimensions", 1))

    def regroup(self, count: int) -> None:
        """Draw the cells, if the index has outgrown those that it has."""
        database = self._database
        if count <= max(EXACT_UP_TO, _GROWTH * database.get("clustered", 0)):
            return
        numbers = np.array([number for (number,) in database.execute("SELECT number FROM vectors ORDER BY place")])
        centres, cells, probes = cluster(numbers, self.get)
        moves = zip((cells << _CELL_SHIFT | numbers).tolist(), numbers.tolist(), strict=True)
        database.executemany("UPDATE vectors SET place = ? WHERE number = ?", sorted(moves))
        database.set(centres=centres.astype("<f4").tobytes(), probes=probes, clustered=count)
        del self._faiss
        self._loaded.clear()

    def among(self, numbers: Sequence[int]) -> "Subset":
        return Subset(numbers, self.get(numbers) if len(numbers) <= _FEW else None)

    def nearest(self, vector: Matrix, k: int, subset: "Subset | None" = None) -> dict[int, float]:
        """The cosines of the `k` nearest, by number. There are fewer only if the subset has fewer."""
        if subset and subset.vectors is not None:
            cosines = subset.vectors @ vector[0]
            return {int(subset.numbers[at]): float(cosines[at]) for at in np.argsort(-cosines)[:k]}
        # The fewer that may match, the further out the nearest of them lie.
        share = len(subset.numbers) / self._database.get("count") if subset else 1
        probes = math.ceil(self._database.get("probes", 1) * max(k / 10, 1) ** 0.5 / share)
        while True:
            probes = min(probes, self._faiss.nlist)
            self._load(self._faiss.quantizer.assign(vector, probes)[0].tolist())
            parameters = faiss.SearchParametersIVF(nprobe=probes, sel=subset and subset.selector)
            cosines, numbers = self._faiss.search(vector, k, params=parameters)
            if numbers[0, -1] >= 0 or probes == self._faiss.nlist:
                return {n: cosine for n, cosine in zip(numbers[0].tolist(), cosines[0].tolist(), strict=True) if n >= 0}
            probes *= 4

    def _load(self, cells: Sequence[int]) -> None:
        for cell in set(cells) - self._loaded:
            bounds = (cell << _CELL_SHIFT, (cell + 1 << _CELL_SHIFT) - 1)
            query = "SELECT number, vector FROM vectors WHERE place BETWEEN ? AND ?"
            if rows := self._database.execute(query, bounds).fetchall():
                numbers = np.array([number for number, _ in rows], np.int64)
                codes = _matrix([vector for _, vector in rows], self._faiss.d).view(np.uint8)
                self._faiss.invlists.add_entries(cell, len(rows), faiss.swig_ptr(numbers), faiss.swig_ptr(codes))
            self._loaded.add(cell)

    def _unload(self, cells: Sequence[int]) -> None:
        for cell in self._loaded.intersection(cells):
            self._faiss.invlists.resize(cell, 0)
        self._loaded.difference_update(cells)


class Subset:
    """The passages that a filter accepts. When they are few, their vectors are at hand and are all compared."""

    def __init__(self, numbers: Sequence[int], vectors: Matrix | None) -> None:
        self.numbers, self.vectors = np.array(numbers, np.int64), vectors
        members = np.zeros(max(numbers, default=0) + 1, bool)
        members[self.numbers] = True
        self._bits = np.packbits(members, bitorder="little")  # FAISS keeps only a pointer to it
        self.selector = faiss.IDSelectorBitmap(self._bits)

    def __contains__(self, number: int) -> bool:
        return bool(self.selector.is_member(number))


def _matrix(blobs: Sequence[bytes], size: int) -> Matrix:
    return np.frombuffer(b"".join(blobs), "<f4").astype(np.float32, copy=False).reshape(-1, size)
