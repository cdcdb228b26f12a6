"""Sharing the machine's cores and memory. Every call into a C library in the project is in this file."""

import ctypes
import platform
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import torch

T = TypeVar("T")

_computing = threading.RLock()
# torch's own library gives access to those that it was linked with.
_linked = ctypes.CDLL(torch._C.__file__) if platform.libc_ver()[0] == "glibc" else None


@contextmanager
def computing(*, then_release: bool = True) -> Iterator[None]:
    """Held for each forward pass. One pass already uses every core, and two at once only fight over them."""
    if not _computing.acquire(blocking=False):
        release_workers()
        _computing.acquire()
    try:
        with torch.inference_mode():
            yield
        if then_release:
            release_workers()
    finally:
        _computing.release()


def batches(items: Iterable[T], size: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """Consecutive items, in groups small enough for one pass. An item larger than `most` goes alone."""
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

    Each thread that computes keeps its own. Once they outnumber the cores, GNU OpenMP puts all to sleep after every
    operation, which slows a pass by about a third.
    """
    if pause := getattr(_linked, "omp_pause_resource_all", None):
        pause(1)


def return_memory() -> None:
    """Left to itself, glibc keeps the memory of the layers that packing has replaced."""
    if _linked:
        _linked.malloc_trim(0)
