"""Letting a forked child go on using its parent's models.

A child has only the thread that forked. It would wait for ever on a lock that another one held.
"""

import os
import threading
import weakref
from collections.abc import Callable
from typing import Protocol

_CAN_FORK = hasattr(os, "register_at_fork")  # Windows can't


class SharedByThreads(Protocol):
    """Something with locks or queues."""

    def reset_thread_state(self) -> None:
        """Replace them with new ones."""


_to_reset: weakref.WeakSet[SharedByThreads] = weakref.WeakSet()


def reset_in_forked_children(owner: SharedByThreads) -> None:
    """Have `owner` reset in each child that is forked while it lives."""
    _to_reset.add(owner)


def before_forking(call: Callable[[], None]) -> None:
    """Have `call` run in any thread that is about to fork."""
    if _CAN_FORK:
        os.register_at_fork(before=call)


class ForkSafeLock:
    """Holds a reentrant `lock`, which a forked child finds free."""

    def __init__(self) -> None:
        self.reset_thread_state()
        reset_in_forked_children(self)

    def reset_thread_state(self) -> None:
        self.lock = threading.RLock()


def _reset_all() -> None:
    for owner in _to_reset:
        owner.reset_thread_state()


if _CAN_FORK:
    os.register_at_fork(after_in_child=_reset_all)
