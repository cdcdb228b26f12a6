"""Work in other threads. It keeps the caller's context variables, and stops once nobody is waiting for it."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from contextvars import ContextVar, copy_context
from functools import partial

# One event for each caller above this work. Any of them may give up on it.
_abandoned: ContextVar[tuple[threading.Event, ...]] = ContextVar("abandoned", default=())


class Cancelled(BaseException):
    """Unwinds abandoned work. Like asyncio's own, it isn't an `Exception`, so nothing takes it for a fault."""


def stop_if_cancelled() -> None:
    """Long work calls this between its steps."""
    for event in _abandoned.get():
        if event.is_set():
            raise Cancelled


def in_background[T](call: Callable[[], T], abandoned: threading.Event | None = None) -> Future[T]:
    """Run `call` in a new thread, until it ends or `abandoned` is set.

    There is no pool: a forked child would wait for ever on a pool's lost threads, and its size would cap a batch.
    As a daemon, the thread can hang without holding up exit.
    """
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        if abandoned is not None:
            _abandoned.set((*_abandoned.get(), abandoned))
        try:
            stop_if_cancelled()
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


def run_within[T](seconds: float, call: Callable[[], T]) -> T:
    """The result of `call`, or else `TimeoutError`, after which the work stops at its next step."""
    abandoned = threading.Event()
    try:
        return in_background(call, abandoned).result(seconds)
    finally:
        abandoned.set()


async def off_loop[T](call: Callable[[], T]) -> T:
    """Await blocking work. Cancelling the task stops the work at its next step."""
    abandoned = threading.Event()
    try:
        return await asyncio.wrap_future(in_background(call, abandoned))
    except asyncio.CancelledError:
        abandoned.set()
        raise


def each_within[T](context: Callable[[], AbstractContextManager[object]], items: Iterator[T]) -> Iterator[T]:
    """Make each item inside a `context` of its own, which so never reaches whoever takes the items."""
    while True:
        with context():
            item = next(items, None)
        if item is None:
            return
        yield item


async def stepwise[T](items: Iterator[T]) -> AsyncGenerator[T]:
    """A blocking iterator as an async one."""
    while True:
        item = await off_loop(partial(next, items, None))
        if item is None:
            return
        yield item
