"""Sharing the machine's cores and memory. The project's calls into C libraries are all here."""

import ctypes
import platform
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import torch

from groundrule.forking import ForkSafeLock, before_forking

_OMP_PAUSE_SOFT = 1

_computing = ForkSafeLock()
# torch's own library gives access to those that it was linked with. On any system but Linux, no call is made.
_linked = ctypes.CDLL(torch._C.__file__) if platform.libc_ver()[0] == "glibc" else None


@contextmanager
def computing(*, then_release: bool = True) -> Iterator[None]:
    """Held for each forward pass. One already uses every core, and two only fight over them."""
    lock = _computing.lock
    if not lock.acquire(blocking=False):
        release_workers()
        lock.acquire()
    try:
        with torch.inference_mode():
            yield
        if then_release:
            release_workers()
    finally:
        lock.release()


def batches[T](items: Iterable[T], size: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """Consecutive items, in groups of at most `most` in size. A larger item goes alone."""
    batch: list[T] = []
    for item in items:
        if batch and sum(map(size, batch)) + size(item) > most:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def release_workers() -> None:
    """Dismiss this thread's OpenMP workers, before it may fall idle.

    Each thread that computes keeps its own. Once they outnumber the cores, GNU OpenMP puts all to
    sleep after every operation, which slows a pass by about a third.
    """
    pause = getattr(_linked, "omp_pause_resource_all", None)
    if pause:
        pause(_OMP_PAUSE_SOFT)


def return_memory() -> None:
    """Left to itself, glibc keeps the memory of the layers that packing has replaced."""
    if _linked:
        _linked.malloc_trim(0)


# GNU OpenMP would have a child wait for the forking thread's workers, which aren't copied.
before_forking(release_workers)
