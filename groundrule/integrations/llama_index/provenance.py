"""The nodes behind a context. A synthesizer flattens them before a model sees them, so we watch it."""

import inspect
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from llama_index.core.instrumentation.span_handlers import NullSpanHandler
from llama_index.core.response_synthesizers import BaseSynthesizer
from llama_index.core.schema import NodeWithScore
from llama_index_instrumentation import get_dispatcher

# A streamed answer is written only when it is read, which may be after other queries have begun.
_KEPT_QUERIES = 4

_synthesized: ContextVar[tuple[tuple[str, Sequence[NodeWithScore]], ...]] = ContextVar("synthesized", default=())


class Watcher(NullSpanHandler):
    """It only remembers, for the current thread or task, and shows nothing to anyone."""

    def span_enter(
        self, id_: str, bound_args: inspect.BoundArguments, instance: Any = None, *_: Any, **__: Any
    ) -> None:
        arguments = bound_args.arguments
        if isinstance(instance, BaseSynthesizer) and "nodes" in arguments and "query" in arguments:
            latest = (str(arguments["query"]), arguments["nodes"])
            _synthesized.set((latest, *_synthesized.get())[:_KEPT_QUERIES])


get_dispatcher().add_span_handler(Watcher())


def nodes_in(context: str, question: str) -> list[NodeWithScore]:
    """Those of the nodes for `question` that stand whole in `context`."""
    for asked, nodes in _synthesized.get():
        found = [node for node in nodes if asked == question and node.get_content().strip() in context]
        if found:
            return found
    return []
