"""Dividing a large index into cells, and measuring how many of them a search has to visit."""

import math
from collections.abc import Callable, Sequence

import faiss
import numpy as np
from numpy.typing import NDArray

_SAMPLES_A_CELL = 32
_CELLS_A_ROOT = 2  # times the square root of the number of vectors
_ITERATIONS = 8
# This many trial searches, each for this many neighbours, have to find this share of them.
_TRIALS = 200
NEIGHBOURS = 10
_RECALL = 0.99
# The trials are passages, and a question lies further from its neighbours than a passage does.
_MARGIN = 1.5
_FEWEST_PROBES = 8
_CHUNK = 20_000


def cluster(
    numbers: NDArray[np.int64], read: Callable[[Sequence[int]], NDArray[np.float32]]
) -> tuple[NDArray[np.float32], NDArray[np.int64], int]:
    """The cells' centres, each vector's cell, and the cells to visit. `read` gives the vectors of some `numbers`."""
    count = _CELLS_A_ROOT * math.isqrt(len(numbers))
    shuffled = np.random.default_rng(0).permutation(numbers)
    sample = read(shuffled[: _TRIALS + count * _SAMPLES_A_CELL].tolist())
    trials = sample[:_TRIALS]
    means = faiss.Kmeans(sample.shape[1], count, niter=_ITERATIONS, spherical=True, min_points_per_centroid=1)
    if len(sample) >= _TRIALS + count:
        sample = sample[_TRIALS:]
    means.train(sample)

    cells = np.empty(len(numbers), np.int64)
    nearest = faiss.ResultHeap(len(trials), NEIGHBOURS + 1, keep_max=True)
    for start in range(0, len(numbers), _CHUNK):
        chunk = read(numbers[start : start + _CHUNK].tolist())
        cells[start : start + _CHUNK] = means.index.assign(chunk, 1)[:, 0]
        cosines, found = faiss.knn(trials, chunk, NEIGHBOURS + 1, faiss.METRIC_INNER_PRODUCT)
        nearest.add_result(cosines, found + start)
    nearest.finalize()

    turns = np.argsort(means.index.assign(trials, count), axis=1)  # when each trial would reach each cell
    needed = np.take_along_axis(turns, cells[nearest.I[:, 1:]], axis=1) + 1
    probes = math.ceil(_MARGIN * np.quantile(needed, _RECALL))
    return means.centroids, cells, max(probes, _FEWEST_PROBES)
