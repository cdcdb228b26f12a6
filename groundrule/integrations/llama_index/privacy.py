"""Running the steps that handle unjudged text, unseen by LlamaIndex's callbacks and instrumentation.

Its handlers belong to the whole process, with no switch for one call. So each list of them is given one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from llama_index.core import Settings
from llama_index.core.callbacks import TokenCountingHandler
from llama_index_instrumentation import root_manager

from groundrule.integrations.llama_index.provenance import Watcher

_HARMLESS = (TokenCountingHandler, Watcher)

_private = ContextVar("private", default=False)


class _Handlers(list[Any]):
    """A list that, in a private context, seems to hold only the handlers that show no text."""

    def __iter__(self) -> Iterator[Any]:
        for handler in super().__iter__():
            if not _private.get() or isinstance(handler, _HARMLESS):
                yield handler


@contextmanager
def unobserved(*components: Any) -> Iterator[None]:
    """`components` are retrievers, models and engines, which may have callback managers of their own."""
    for dispatcher in list(root_manager.dispatchers.values()):
        _add_switch(dispatcher, "event_handlers")
        _add_switch(dispatcher, "span_handlers")
    for component in (Settings, *components):
        _add_switch(getattr(component, "callback_manager", None), "handlers")
    token = _private.set(True)
    try:
        yield
    finally:
        _private.reset(token)


def _add_switch(owner: Any, name: str) -> None:
    if owner is not None and not isinstance(getattr(owner, name), _Handlers):
        setattr(owner, name, _Handlers(getattr(owner, name)))
