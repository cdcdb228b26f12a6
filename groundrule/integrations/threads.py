"""Blocking work, kept off the event loop."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")

# These threads mostly wait, for a shared pass or for a server. The loop's own few would cap the size of a batch.
_POOL = ThreadPoolExecutor(256, "groundrule")


async def off_loop(call: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_POOL, copy_context().run, call, *arguments)


async def stepwise(items: Iterator[T]) -> AsyncGenerator[T, None]:
    """One step at a time, so that cancelling the task stops the computing."""
    while (item := await off_loop(next, items, None)) is not None:
        yield item
