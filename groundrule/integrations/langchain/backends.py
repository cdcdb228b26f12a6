"""LangChain's models and chains as our back ends and judges."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from langchain_core.language_models import BaseLanguageModel
from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable
from langchain_core.runnables.base import RunnableBindingBase

from groundrule.backends.base import Backend
from groundrule.backends.chat_model import AppBackend, as_transcript
from groundrule.chains.grad import Grad
from groundrule.integrations.langchain.chat import ChatGrad
from groundrule.integrations.langchain.chat_backend import chat_backend, screened_config
from groundrule.integrations.langchain.convert import from_messages, to_answer
from groundrule.policy.judges.chat import ChatJudge
from groundrule.types import Answer, Message

QUESTION_KEYS = ("question", "input", "query")
HISTORY_KEYS = ("messages", "history", "chat_history")
_ANSWER_KEYS = ("answer", "output", "result")


def as_generator(llm: Runnable[Any, Any] | Backend, given: Any) -> Grad | Backend:
    """`given` is the call's input, whose other keys an existing chain may need."""
    if not isinstance(llm, Runnable):
        return llm
    *wrappers, model = layers(llm)
    if not isinstance(model, BaseLanguageModel):
        return AppBackend(partial(_ask_app, llm, given))
    bound: dict[str, Any] = {}
    for wrapper in wrappers:
        bound = getattr(wrapper, "kwargs", {}) | bound
    only_bindings = all(isinstance(wrapper, RunnableBindingBase) for wrapper in wrappers)
    if isinstance(model, ChatGrad) and only_bindings and bound.keys() <= model.options.keys():
        return model.model_copy(update=bound).grad
    return chat_backend(llm)


def layers(runnable: Any) -> list[Any]:
    """A runnable, and those inside it if it is a binding, a list of fallbacks or configurable."""
    for name in ("bound", "runnable", "default"):
        inner = getattr(runnable, name, None)
        if isinstance(inner, Runnable):
            return [runnable, *layers(inner)]
    return [runnable]


def with_chat_judges(options: Mapping[str, Any]) -> dict[str, Any]:
    options = dict(options)
    for name in ("judge", "helpfulness"):
        if isinstance(options.get(name), Runnable):
            options[name] = ChatJudge(partial(_judge_reply, options[name]))
    return options


def _judge_reply(judge: Runnable[Any, Any], messages: Sequence[Message]) -> Answer:
    return _read_output(judge.invoke(from_messages(messages), screened_config()))


def _ask_app(app: Runnable[Any, Any], given: Any, messages: Sequence[Message]) -> Answer:
    return _read_output(app.invoke(_app_input(app, given, messages)))


def _app_input(app: Runnable[Any, Any], given: Any, messages: Sequence[Message]) -> Any:
    """The conversation in the shape that the app declares, or else as one text."""
    schema = app.get_input_jsonschema()
    if schema.get("type") == "array":
        return from_messages(messages)
    declared = schema.get("properties", {})
    asking = [key for key in QUESTION_KEYS if key in declared]
    if not asking and "messages" not in declared:
        return as_transcript(messages)

    inputs = dict(given) if isinstance(given, Mapping) else {}
    if asking:
        *messages, question = messages
        inputs |= dict.fromkeys(asking, question.content)
    keys = [key for key in HISTORY_KEYS if key in declared or key in inputs]
    if messages and not keys:
        keys = ["chat_history"]
    return inputs | dict.fromkeys(keys, from_messages(messages))


def _read_output(output: Any) -> Answer:
    if isinstance(output, Mapping):
        replies = [output[key] for key in _ANSWER_KEYS if key in output] or output.get("messages", [])[-1:]
        output = next(iter(replies), None)
    if isinstance(output, str):
        return Answer(output)
    if isinstance(output, BaseMessage):
        return to_answer(output)
    raise TypeError('expected text, a message, or a dict with "answer"')
