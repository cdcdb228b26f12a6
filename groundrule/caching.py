"""A bounded cache of results that are computed in batches."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence

from groundrule.forking import ForkSafeLock


class BatchCache[K: Hashable, T]:
    """Threads can share it.

    Args:
        size: The most results to hold. The least recently used go first.
        keep: Says which results may be held. By default, all.
    """

    def __init__(self, size: int, keep: Callable[[T], bool] | None = None) -> None:
        self._size = size
        self._keep = keep
        self._values: OrderedDict[K, T] = OrderedDict()
        self._access = ForkSafeLock()

    def get(self, keys: Sequence[K], compute: Callable[[list[K]], Sequence[T]]) -> list[T]:
        """A result for each key. `compute` is called once, on those that are missing."""
        with self._access.lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        missing = [key for key in dict.fromkeys(keys) if key not in found]
        if missing:
            found.update(zip(missing, compute(missing), strict=True))
        with self._access.lock:
            for key, value in found.items():
                if self._keep is None or self._keep(value):
                    self._values[key] = value
                    self._values.move_to_end(key)
            while len(self._values) > self._size:
                self._values.popitem(last=False)
        return [found[key] for key in keys]
