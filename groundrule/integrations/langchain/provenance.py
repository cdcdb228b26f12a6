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
from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tracers.context import register_configure_hook

from groundrule.chains.request import TemplateValues
from groundrule.integrations.langchain.convert import to_passages
from groundrule.types import Message

_CONTEXT_KEYS = ("context", "context_str", "documents", "docs", "summaries")
_QUESTION_KEYS = ("question", "input", "query", "query_str")
_LOOSE_STEPS = 4


@dataclass(frozen=True)
class _Search:
    query: str
    documents: Sequence[Document]


@dataclass(frozen=True)
class _Filling:
    """The `variables` that a template uses, and the `prompt` that it made of them."""

    variables: Mapping[str, Any]
    prompt: PromptValue


_Step = _Search | _Filling


@dataclass
class _Call:
    """An outermost run: the `runs` inside it, and the `steps` that they and the script before it took."""

    root: UUID | None
    loose: Sequence[_Step]
    runs: set[UUID | None] = field(default_factory=set)
    steps: list[_Step] = field(default_factory=list)
    inputs: dict[UUID, Any] = field(default_factory=dict)


# For a script that searches, fills its template and calls the model as three calls of their own.
_loose: ContextVar[tuple[_Step, ...]] = ContextVar("loose", default=())


class Watcher(BaseCallbackHandler):
    """It only remembers, and shows nothing to anyone."""

    run_inline = True

    def __init__(self) -> None:
        self._calls: dict[UUID | None, _Call] = {}

    @property
    def ignore_llm(self) -> bool:
        return True

    @property
    def ignore_chat_model(self) -> bool:
        return True

    def call_of(self, config: RunnableConfig | None) -> _Call | None:
        return self._calls.get(getattr(ensure_config(config).get("callbacks"), "parent_run_id", None))

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        call = self._start(run_id, parent_run_id)
        if details.get("run_type") == "prompt" and isinstance(inputs, Mapping):
            call.inputs[run_id] = _used_variables(serialized, inputs)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        call = self._end(run_id)
        if call and run_id in call.inputs and isinstance(outputs, PromptValue):
            _note(call, _Filling(call.inputs.pop(run_id), outputs), run_id)

    def on_retriever_start(
        self, serialized: Any, query: str, *, run_id: UUID, parent_run_id: UUID | None = None, **_: Any
    ) -> None:
        self._start(run_id, parent_run_id).inputs[run_id] = query

    def on_retriever_end(self, documents: Sequence[Document], *, run_id: UUID, **_: Any) -> None:
        call = self._end(run_id)
        if call:
            _note(call, _Search(call.inputs.pop(run_id), documents), run_id)

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, parent_run_id: UUID | None = None, **_: Any
    ) -> None:
        self._start(run_id, parent_run_id)

    def _on_other_end(self, outcome: Any, *, run_id: UUID, **_: Any) -> None:
        self._end(run_id)

    on_chain_error = on_tool_end = on_tool_error = on_retriever_error = _on_other_end  # type: ignore[assignment]

    def _start(self, run_id: UUID, parent_run_id: UUID | None) -> _Call:
        call = self._calls.get(parent_run_id) or _Call(run_id, _take_loose())
        call.runs.add(run_id)
        self._calls[run_id] = call
        return call

    def _end(self, run_id: UUID) -> _Call | None:
        """A run that is cancelled may never report its end, so all go when the outermost does."""
        call = self._calls.pop(run_id, None)
        if call and call.root == run_id:
            for inner in list(call.runs):
                self._calls.pop(inner, None)
        return call


_WATCHER = Watcher()
register_configure_hook(ContextVar("groundrule", default=_WATCHER), inheritable=True)


def note_search(query: str, documents: Sequence[Document]) -> None:
    """For our own store, which an app may search without a retriever."""
    _note(_WATCHER.call_of(None) or _Call(None, _take_loose()), _Search(query, documents), None)


def template_values(messages: Sequence[Message], config: RunnableConfig | None) -> TemplateValues:
    """What is known of how these messages were made, in the call that `config` belongs to."""
    call = _WATCHER.call_of(config) or _Call(None, _take_loose())
    prompt = "\n".join(message.content for message in messages)
    # A pool's thread may have searched for another caller, so a loose search must be for this question.
    loose = [step for step in call.loose if isinstance(step, _Filling) or step.query in prompt]
    variables: Mapping[str, Any] = {}
    searches = []
    for step in [*loose, *call.steps]:
        if isinstance(step, _Search):
            searches.append(step)
        elif all(str(message.text) in prompt for message in step.prompt.to_messages()):
            variables = step.variables
    question = _question(variables, searches)

    for value in variables.values():
        if value and isinstance(value, list) and all(isinstance(each, Document) for each in value):
            return TemplateValues(str(value), question, to_passages(value))

    documents: dict[str, Document] = {}
    for search in reversed(searches):
        for document in search.documents:
            if isinstance(document, Document) and document.page_content.strip() in prompt:
                documents.setdefault(document.page_content, document)
    return TemplateValues(
        _context(variables, list(documents), question),
        question,
        to_passages(documents.values()),
        question_only=list(variables.values()) == [question],
    )


def _note(call: _Call, step: _Step, run_id: UUID | None) -> None:
    """A step that was a call of its own is kept for the script's next."""
    if call.root == run_id:
        _loose.set((*call.loose, step)[-_LOOSE_STEPS:])
    else:
        call.steps.append(step)


def _take_loose() -> Sequence[_Step]:
    loose = _loose.get()
    _loose.set(())
    return loose


def _used_variables(serialized: Any, inputs: Mapping[str, Any]) -> dict[str, Any]:
    template = (serialized or {}).get("kwargs", {})
    used = {name: inputs.get(name) for name in template.get("input_variables", inputs)}
    for name, default in template.get("partial_variables", {}).items():
        if isinstance(default, str):
            used[name] = inputs.get(name, default)
    return used


def _question(variables: Mapping[str, Any], searches: Sequence[_Search]) -> str | None:
    """The variable with a question's name, or else the one that was searched for."""
    queries = [search.query for search in searches]
    named = [variables.get(key) for key in _QUESTION_KEYS]
    searched = [value for value in variables.values() if isinstance(value, str) and value in queries]
    for value in [*named, *searched]:
        if isinstance(value, str) and value.strip():
            return value
    return None


def _context(variables: Mapping[str, Any], documents: Sequence[str], question: str | None) -> str | None:
    """The variable that holds all of the retrieved documents, or else the one with a context's name."""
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
