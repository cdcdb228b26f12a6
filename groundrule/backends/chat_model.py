"""Anything that turns messages into a reply, as a back end."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from groundrule.backends.base import Capabilities, require_whole_json
from groundrule.background import in_background
from groundrule.task import Task
from groundrule.thinking import CLOSING, answer_so_far, split_thinking
from groundrule.types import Answer, FinishReason, Message

Chat = Callable[[Sequence[Message]], Answer]

CHAT_MODEL = Capabilities(writes_blocks=True, is_chat_model=True)

# Providers' words for a reply that didn't end by itself.
_CUT_OFF: dict[str, FinishReason] = {
    "length": "length",
    "max_tokens": "length",
    "max_output_tokens": "length",
    "model_length": "length",
    "model_context_window_exceeded": "length",
    "incomplete": "length",
    "abort": "length",
    "error": "length",
    "content_filter": "content_filter",
    "content_filtered": "content_filter",
    "guardrail_intervened": "content_filter",
    "refusal": "content_filter",
    "safety": "content_filter",
    "recitation": "content_filter",
    "prohibited_content": "content_filter",
}
FINISH_KEYS = ("normalized_finish_reason", "finish_reason", "stop_reason", "stopReason", "done_reason", "status")


def finish_reason(*reported: object) -> FinishReason:
    """Our word for what a provider reported, under any of `FINISH_KEYS`."""
    for reason in reported:
        word = str(reason).rpartition(".")[2].lower()  # it may be a member of an enum
        if word in _CUT_OFF:
            return _CUT_OFF[word]
    return "stop"


@dataclass
class ChatBackend:
    """A chat model. For a task, `write` yields its answer, after the text in pieces if the task is streaming."""

    write: Callable[[Task], Iterable[str | Answer]]
    capabilities: Capabilities = CHAT_MODEL

    def generate(self, task: Task, numbers: range) -> Iterator[str | Answer | Exception]:
        if task.streaming:
            return self._events(task)
        return in_parallel(partial(self._answer, task), numbers)

    def _answer(self, task: Task) -> Answer:
        return next(event for event in self._events(task) if isinstance(event, Answer))

    def _events(self, task: Task) -> Iterator[str | Answer]:
        written = ""
        sent = 0
        for event in self.write(task):
            if isinstance(event, str):
                written += event
                text = answer_so_far(written)
                yield text[sent:]
                sent = len(text)
                continue
            require_whole_json(task, event)
            reasoning, text = split_thinking(event.text, opened=not sent and CLOSING in event.text)
            yield replace(event, text=text, reasoning=event.reasoning or reasoning)


@dataclass
class AppBackend:
    """An existing RAG app, which `ask` gives the conversation. It gets no instruction or evidence."""

    ask: Chat
    capabilities: Capabilities = Capabilities(retrieves=True)

    def generate(self, task: Task, numbers: range) -> Iterator[Answer | Exception]:
        return in_parallel(partial(self.ask, task.messages), numbers)


def in_parallel(call: Callable[[], Answer], numbers: range) -> Iterator[Answer | Exception]:
    """Call once for each number. A call that fails costs only its own candidate."""
    futures = [in_background(call) for _ in numbers]
    for future in futures:
        try:
            yield future.result()
        except Exception as error:
            yield error


def as_transcript(messages: Sequence[Message]) -> str:
    """A conversation for an app that takes one text. A lone question stays as it is."""
    *history, last = messages
    lines = [f"{message.role.capitalize()}: {message.content}" for message in history]
    return "\n\n".join([*lines, last.content])
