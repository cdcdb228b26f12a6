"""Running the steps that handle unjudged text with all of the caller's context, but unobserved."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tracers import context as tracing
from langsmith import tracing_context

from groundrule.integrations.langchain.provenance import Watcher

# The handlers that show no text.
_HARMLESS = (UsageMetadataCallbackHandler, Watcher)
# How a graph inside a LangGraph node reaches the outer graph's streams and checkpoints.
_OUTER_GRAPH = ("__pregel_stream", "__pregel_checkpointer")
_RUNTIME = "__pregel_runtime"


def _discard(chunk: Any) -> None:
    pass


def private_config(config: RunnableConfig, stream_writer: Callable[[Any], None] = _discard) -> RunnableConfig:
    """The config less all that would show text. A graph's custom stream goes to `stream_writer`."""
    callbacks = config.get("callbacks") or []
    handlers = getattr(callbacks, "inheritable_handlers", callbacks)
    configurable = {key: value for key, value in config.get("configurable", {}).items() if key not in _OUTER_GRAPH}
    if _RUNTIME in configurable:
        configurable[_RUNTIME] = configurable[_RUNTIME].override(stream_writer=stream_writer)

    private = config.copy()
    private["callbacks"] = [handler for handler in handlers if isinstance(handler, _HARMLESS)]  # type: ignore[union-attr]
    private["configurable"] = configurable
    private.pop("run_id", None)
    private.pop("run_name", None)
    return private


@contextmanager
def unobserved(config: RunnableConfig) -> Iterator[None]:
    """Runnables called inside take a `private_config` as their own, and reach no tracer."""
    with ExitStack() as stack:

        def hold(variable: ContextVar[Any], value: Any) -> None:
            stack.callback(variable.reset, variable.set(value))

        hold(var_child_runnable_config, config)
        hold(tracing.tracing_v2_callback_var, None)
        for variable, *_ in list(tracing._configure_hooks):  # such as that of `collect_runs()`
            if variable.get() is not None and not isinstance(variable.get(), _HARMLESS):
                hold(variable, None)
        stack.enter_context(tracing_context(enabled=False, parent=False))
        yield
