"""The passages' vectors, stored cell by cell, and the nearest of them to a query."""

import sys
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from groundrule.errors import GroundruleError
from groundrule.retrieval.database import Database
from groundrule.retrieval.scan import FullScan, highest

if TYPE_CHECKING:
    from groundrule.retrieval.cells import CellSearch

Matrix = NDArray[np.float32]

# On macOS, the wheels of FAISS and torch each bundle LLVM's OpenMP, and a process with both crashes. To import FAISS
# is enough, and the other order crashes too (pytorch#149201, faiss-wheels#100, faiss#2317). So it isn't imported there.
USES_FAISS = sys.platform != "darwin"

EXACT_UP_TO = 30_000
_GROWTH = 3  # the cells are drawn again when the index has grown this many times over
_FEW = 2000  # a filter that accepts no more than this has all of their vectors compared
_CELL_SHIFT = 40  # a vector's place is its cell, shifted by this, and its number
_FLOAT_BYTES = 4


class Vectors:
    """The vectors in `database`, by passage number.

    It caches what it reads. Use it inside a transaction, and make a new one if anything else has changed the data.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def _search(self) -> CellSearch | FullScan:
        size = self._database.get("dimensions")
        centres = _matrix([self._database.get("centres", bytes(_FLOAT_BYTES * size))], size)
        read = partial(_read_cells, self._database)
        if not USES_FAISS:
            return FullScan(centres, read)
        from groundrule.retrieval.cells import CellSearch  # imported late, since it loads FAISS

        return CellSearch(self._database, centres, read)

    def unit(self, vectors: ArrayLike, rows: int) -> Matrix:
        """`vectors` at unit length, if there are `rows` of them and they suit this index."""
        matrix = np.array(vectors, np.float32, order="C")
        expected = (rows, self._database.get("dimensions", matrix.shape[-1]))
        if matrix.shape != expected or not matrix.size:
            raise GroundruleError(f"the vectors have shape {matrix.shape}, and this index needs {expected}")
        if not np.isfinite(matrix).all():
            raise GroundruleError("a vector holds a value that isn't a finite number")
        lengths = np.sqrt(np.vecdot(matrix, matrix, keepdims=True))
        np.divide(matrix, lengths, out=matrix, where=lengths > 0)
        return matrix

    def add(self, numbers: Sequence[int], matrix: Matrix) -> None:
        """Store the rows of `matrix` under `numbers`."""
        self._database.set(dimensions=matrix.shape[1])
        cells = self._search.cells_of(matrix)
        places = (cells << _CELL_SHIFT | numbers).tolist()
        order = np.argsort(places).tolist()
        rows = ((places[row], numbers[row], matrix[row].astype("<f4").tobytes()) for row in order)
        self._database.executemany("INSERT INTO vectors VALUES (?, ?, ?)", rows)
        self._search.unload(cells.tolist())

    def remove(self, numbers: Sequence[int]) -> None:
        """Remove the vectors under `numbers`."""
        places = list(self._database.among("SELECT place FROM vectors WHERE number IN", numbers))
        self._database.executemany("DELETE FROM vectors WHERE place = ?", places)
        if places:
            self._search.unload([place >> _CELL_SHIFT for (place,) in places])

    def get(self, numbers: Sequence[int]) -> Matrix:
        """The vectors under `numbers`, in that order."""
        found = dict(self._database.among("SELECT number, vector FROM vectors WHERE number IN", numbers))
        return _matrix([found[number] for number in numbers], self._database.get("dimensions", 1))

    def regroup(self, count: int) -> None:
        """Draw the cells, if an index of `count` passages has outgrown those that it has."""
        database = self._database
        if not USES_FAISS or count <= max(EXACT_UP_TO, _GROWTH * database.get("clustered", 0)):
            return
        from groundrule.retrieval.clustering import cluster  # imported late, since it loads FAISS

        numbers = np.array([number for (number,) in database.execute("SELECT number FROM vectors ORDER BY place")])
        centres, cells, probes = cluster(numbers, self.get)
        moves = zip((cells << _CELL_SHIFT | numbers).tolist(), numbers.tolist(), strict=True)
        database.executemany("UPDATE vectors SET place = ? WHERE number = ?", sorted(moves))
        database.set(centres=centres.astype("<f4").tobytes(), probes=probes, clustered=count)
        del self._search

    def among(self, numbers: Sequence[int]) -> Subset:
        """The passages under `numbers`, ready to be searched."""
        if len(numbers) <= _FEW:
            return Subset(numbers, self.get(numbers))
        return Subset(numbers, None)

    def nearest(self, vector: Matrix, k: int, subset: Subset | None = None) -> dict[int, float]:
        """The cosines of the `k` nearest to `vector`, by number. There are fewer only if `subset` has fewer."""
        if subset is None:
            return self._search.nearest(vector, k, None)
        if subset.vectors is None:
            return self._search.nearest(vector, k, subset.members)
        return highest(subset.numbers, subset.vectors @ vector[0], k)


class Subset:
    """The `numbers` that a filter accepts. When they are few, their `vectors` are at hand and are all compared."""

    def __init__(self, numbers: Sequence[int], vectors: Matrix | None) -> None:
        self.numbers = np.array(numbers, np.int64)
        self.vectors = vectors
        self.members = np.zeros(max(numbers, default=0) + 1, bool)
        self.members[self.numbers] = True

    def __contains__(self, number: int) -> bool:
        return number < len(self.members) and bool(self.members[number])


def _read_cells(database: Database, cells: range) -> tuple[NDArray[np.int64], Matrix]:
    """The numbers and the vectors in `cells`."""
    query = "SELECT number, vector FROM vectors WHERE place >= ? AND place < ?"
    rows = database.execute(query, (cells.start << _CELL_SHIFT, cells.stop << _CELL_SHIFT)).fetchall()
    numbers = np.array([number for number, _ in rows], np.int64)
    return numbers, _matrix([vector for _, vector in rows], database.get("dimensions"))


def _matrix(blobs: Sequence[bytes], size: int) -> Matrix:
    return np.frombuffer(b"".join(blobs), "<f4").astype(np.float32, copy=False).reshape(-1, size)
