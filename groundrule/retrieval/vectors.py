"""Nearest vectors. They are stored cell by cell, and FAISS is given a cell when a search first needs it."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import faiss
import numpy as np
from numpy.typing import ArrayLike, NDArray

from groundrule.errors import GroundruleError
from groundrule.retrieval.clustering import NEIGHBOURS, cluster
from groundrule.retrieval.database import Database

Matrix = NDArray[np.float32]

EXACT_UP_TO = 30_000
_GROWTH = 3  # the cells are drawn again when the index has grown this many times over
_FEW = 2000  # a filter that accepts no more than this has all of their vectors compared
_CELL_SHIFT = 40  # a vector's place is its cell, shifted by this, and its number
_WIDENING = 4  # a search that finds too few visits this many times the cells
_FLOAT_BYTES = 4


class Vectors:
    """The vectors in `database`, by passage number.

    It caches what it reads. Use it inside a transaction, and make a new one if anything else has changed the data.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: set[int] = set()

    @cached_property
    def _faiss(self) -> Any:
        """A small index is one cell, so its search is exact."""
        size = self._database.get("dimensions")
        centres = faiss.IndexFlatIP(size)
        centres.add(_matrix([self._database.get("centres", bytes(_FLOAT_BYTES * size))], size))
        return faiss.IndexIVFFlat(centres, size, centres.ntotal, faiss.METRIC_INNER_PRODUCT)

    def unit(self, vectors: ArrayLike, rows: int) -> Matrix:
        """`vectors` at unit length, if there are `rows` of them and they suit this index."""
        matrix = np.array(vectors, np.float32, order="C")
        expected = (rows, self._database.get("dimensions", matrix.shape[-1]))
        if matrix.shape != expected or not matrix.size:
            raise GroundruleError(f"the vectors have shape {matrix.shape}, and this index needs {expected}")
        if not np.isfinite(matrix).all():
            raise GroundruleError("a vector holds a value that isn't a finite number")
        faiss.normalize_L2(matrix)
        return matrix

    def add(self, numbers: Sequence[int], matrix: Matrix) -> None:
        """Store the rows of `matrix` under `numbers`."""
        self._database.set(dimensions=matrix.shape[1])
        cells = self._faiss.quantizer.assign(matrix, 1)[:, 0]
        places = (cells << _CELL_SHIFT | numbers).tolist()
        order = np.argsort(places).tolist()
        rows = ((places[row], numbers[row], matrix[row].astype("<f4").tobytes()) for row in order)
        self._database.executemany("INSERT INTO vectors VALUES (?, ?, ?)", rows)
        self._unload(cells.tolist())

    def remove(self, numbers: Sequence[int]) -> None:
        """Remove the vectors under `numbers`."""
        places = list(self._database.among("SELECT place FROM vectors WHERE number IN", numbers))
        self._database.executemany("DELETE FROM vectors WHERE place = ?", places)
        self._unload([place >> _CELL_SHIFT for (place,) in places])

    def get(self, numbers: Sequence[int]) -> Matrix:
        """The vectors under `numbers`, in that order."""
        found = dict(self._database.among("SELECT number, vector FROM vectors WHERE number IN", numbers))
        return _matrix([found[number] for number in numbers], self._database.get("dimensions", 1))

    def regroup(self, count: int) -> None:
        """Draw the cells, if an index of `count` passages has outgrown those that it has."""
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

    def among(self, numbers: Sequence[int]) -> Subset:
        """The passages under `numbers`, ready to be searched."""
        if len(numbers) <= _FEW:
            return Subset(numbers, self.get(numbers))
        return Subset(numbers, None)

    def nearest(self, vector: Matrix, k: int, subset: Subset | None = None) -> dict[int, float]:
        """The cosines of the `k` nearest to `vector`, by number. There are fewer only if `subset` has fewer."""
        if subset and subset.vectors is not None:
            cosines = subset.vectors @ vector[0]
            best = np.argsort(-cosines)[:k]
            return dict(zip(subset.numbers[best].tolist(), cosines[best].tolist(), strict=True))

        # The more that are wanted, and the fewer that may match, the further out the last of them lies.
        reach = math.sqrt(max(k / NEIGHBOURS, 1))
        selector = None
        if subset:
            reach *= self._database.get("count") / len(subset.numbers)
            selector = subset.selector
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
            query = "SELECT number, vector FROM vectors WHERE place >= ? AND place < ?"
            rows = self._database.execute(query, (cell << _CELL_SHIFT, (cell + 1) << _CELL_SHIFT)).fetchall()
            if rows:
                numbers = np.array([number for number, _ in rows], np.int64)
                codes = _matrix([vector for _, vector in rows], self._faiss.d).view(np.uint8)
                self._faiss.invlists.add_entries(cell, len(rows), faiss.swig_ptr(numbers), faiss.swig_ptr(codes))
            self._loaded.add(cell)

    def _unload(self, cells: Sequence[int]) -> None:
        for cell in self._loaded.intersection(cells):
            self._faiss.invlists.resize(cell, 0)
        self._loaded.difference_update(cells)


class Subset:
    """The `numbers` that a filter accepts. When they are few, their `vectors` are at hand and are all compared."""

    def __init__(self, numbers: Sequence[int], vectors: Matrix | None) -> None:
        self.numbers = np.array(numbers, np.int64)
        self.vectors = vectors
        members = np.zeros(max(numbers, default=0) + 1, bool)
        members[self.numbers] = True
        self._bits = np.packbits(members, bitorder="little")  # FAISS keeps only a pointer to it
        self.selector = faiss.IDSelectorBitmap(self._bits)

    def __contains__(self, number: int) -> bool:
        return bool(self.selector.is_member(number))


def _matrix(blobs: Sequence[bytes], size: int) -> Matrix:
    return np.frombuffer(b"".join(blobs), "<f4").astype(np.float32, copy=False).reshape(-1, size)
