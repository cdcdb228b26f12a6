"""A bounded cache of results that are computed in batches."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class BatchCache(Generic[K, T]):
    """A bounded cache that threads can share, filled a batch at a time."""

    def __init__(self, size: int, keep: Callable[[T], bool] = lambda _: True) -> None:
        self._size, self._keep = size, keep
        self._values: OrderedDict[K, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, keys: Sequence[K], compute: Callable[[list[K]], Sequence[T]]) -> list[T]:
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(missing, compute(missing), strict=True))
        with self._lock:
            for key in filter(lambda key: self._keep(found[key]), found):
                self._values[key] = found[key]
                self._values.move_to_end(key)
            while len(self._values) > self._size:
                self._values.popitem(last=False)
        return [found[key] for key in keys]
