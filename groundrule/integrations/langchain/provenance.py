"""What went into a prompt. A chain flattens its documents before a model sees them, so we watch it do so.

A callback handler notes each run's retrieved documents and template variables, and forgets them when
the outermost run ends. So one call never learns of another's documents.
"""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.documents import Document
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tracers.context import register_configure_hook

from groundrule.chains.request import TemplateValues
from groundrule.integrations.langchain.convert import to_passages
from groundrule.types import Message

_CONTEXT_KEYS = ("context", "context_str", "documents", "docs", "summaries")
_QUESTION_KEYS = ("question", "input", "query", "query_str")
_LOOSE_SEARCHES = 4


@dataclass(frozen=True)
class _Call:
    """What one outermost run has done so far. The latest comes last."""

    searches: list[Sequence[Document]] = field(default_factory=list)
    queries: list[str] = field(default_factory=list)
    variables: list[Mapping[str, Any]] = field(default_factory=list)


# For a script that searches, fills its template and calls the model as three calls of their own.
# It is replaced and never changed, since tasks and threads may inherit it.
_loose: ContextVar[_Call] = ContextVar("loose", default=_Call())  # noqa: B039


class Watcher(BaseCallbackHandler):
    """It only remembers, and shows nothing to anyone."""

    run_inline = True

    def __init__(self) -> None:
        self._calls: dict[UUID, _Call] = {}

    @property
    def ignore_llm(self) -> bool:
        return True

    @property
    def ignore_chat_model(self) -> bool:
        return True

    def call_of(self, config: RunnableConfig | None) -> _Call | None:
        parent = getattr(ensure_config(config).get("callbacks"), "parent_run_id", None)
        return self._calls.get(parent)  # type: ignore[arg-type]

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        is_template = details.get("run_type") == "prompt" and isinstance(inputs, Mapping)
        call = self._calls.get(parent_run_id)  # type: ignore[arg-type]
        if is_template and call:
            call.variables.append(inputs)
        elif is_template:
            loose = _loose.get()
            _loose.set(_Call(loose.searches, loose.queries, [inputs]))
        else:
            self._calls[run_id] = call or _take_loose()

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, parent_run_id: UUID | None = None, **_: Any
    ) -> None:
        self.on_chain_start(serialized, input_str, run_id=run_id, parent_run_id=parent_run_id)

    def on_retriever_start(
        self, serialized: Any, query: str, *, run_id: UUID, parent_run_id: UUID | None = None, **_: Any
    ) -> None:
        call = self._calls.get(parent_run_id)  # type: ignore[arg-type]
        if call:
            call.queries.append(query)
            self._calls[run_id] = call

    def on_retriever_end(self, documents: Sequence[Document], *, run_id: UUID, **_: Any) -> None:
        _note(self._calls.pop(run_id, None), documents)

    def _forget(self, outcome: Any, *, run_id: UUID, **_: Any) -> None:
        self._calls.pop(run_id, None)

    on_chain_end = on_chain_error = on_tool_end = on_tool_error = on_retriever_error = _forget  # type: ignore[assignment]


_WATCHER = Watcher()
register_configure_hook(ContextVar("groundrule", default=_WATCHER), inheritable=True)


def note_search(documents: Sequence[Document]) -> None:
    """For our own store, which an app may search without a retriever."""
    _note(_WATCHER.call_of(None), documents)


def template_values(messages: Sequence[Message], config: RunnableConfig | None) -> TemplateValues:
    """What is known of how these messages were made, in the call that `config` belongs to."""
    call = _WATCHER.call_of(config) or _take_loose()
    prompt = "\n".join(message.content for message in messages)
    variables: Mapping[str, Any] = next((each for each in reversed(call.variables) if _made(each, prompt)), {})
    question = _question(variables, call.queries)

    for value in variables.values():
        if value and isinstance(value, list) and all(isinstance(each, Document) for each in value):
            return TemplateValues(str(value), question, to_passages(value))

    documents: dict[str, Document] = {}
    for search in reversed(call.searches):
        for document in search:
            if isinstance(document, Document) and document.page_content.strip() in prompt:
                documents.setdefault(document.page_content, document)
    context = _context(variables, list(documents), question)
    question_only = list(variables.values()) == [question] and not documents and "\n" not in (question or "")
    return TemplateValues(context, question, to_passages(documents.values()), question_only=question_only)


def _note(call: _Call | None, documents: Sequence[Document]) -> None:
    if call:
        call.searches.append(documents)
    else:
        _loose.set(_Call([*_loose.get().searches, documents][-_LOOSE_SEARCHES:]))


def _take_loose() -> _Call:
    loose = _loose.get()
    _loose.set(_Call())
    return _Call(list(loose.searches), [], list(loose.variables))


def _made(variables: Mapping[str, Any], prompt: str) -> bool:
    """Whether a template with these variables may have given the prompt. It needn't use them all."""
    return any(isinstance(value, str) and value.strip() and value in prompt for value in variables.values())


def _question(variables: Mapping[str, Any], queries: Sequence[str]) -> str | None:
    named = [variables.get(key) for key in _QUESTION_KEYS]
    searched = [value for value in variables.values() if isinstance(value, str) and value in queries]
    return next((value for value in [*named, *searched] if isinstance(value, str) and value.strip()), None)


def _context(variables: Mapping[str, Any], documents: Sequence[str], question: str | None) -> str | None:
    texts = {key: value for key, value in variables.items() if isinstance(value, str) and value != question}
    for text in texts.values():
        if documents and all(document.strip() in text for document in documents):
            return text
    for key in _CONTEXT_KEYS:
        if key in texts:
            return texts[key]
        if variables.get(key) == []:
            return ""
    return None
