"""Running a back end over a request's tasks, and joining their answers."""

import math
import time
from collections.abc import Generator, Sequence
from dataclasses import replace

from groundrule.backends.base import Backend
from groundrule.background import stop_if_cancelled
from groundrule.errors import GroundruleError
from groundrule.task import Task
from groundrule.text import sentences
from groundrule.types import Answer, Message, Options

Candidates = list[Answer | Exception]


class Clock:
    """The seconds for an answer. Unless started sooner, they run from a back end's first event, once it has loaded."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout or math.inf
        self._started: float | None = None

    def check(self) -> None:
        """Start the clock, or raise if the time is up."""
        stop_if_cancelled()
        self._started = self._started or time.monotonic()
        if time.monotonic() - self._started > self._timeout:
            raise TimeoutError(f"the answer took longer than {self._timeout:g} seconds")


def generate(backend: Backend, tasks: Sequence[Task], numbers: range, clock: Clock) -> Generator[str, None, Candidates]:
    """Yield the first candidate's text for the first task in pieces, and return the candidates."""
    first, *others = tasks
    candidates = yield from _run(backend, first, numbers, clock)
    for task in others:
        used = max((each.output_tokens for each in candidates if isinstance(each, Answer)), default=0)
        options = replace(task.options, max_tokens=max(task.options.max_tokens - used, 1))
        more = finish(_run(backend, replace(task, options=options), numbers, clock))
        candidates = [_joined(before, after) for before, after in zip(candidates, more, strict=True)]
    return candidates


def finish(steps: Generator[str, None, Candidates]) -> Candidates:
    """The candidates, for a caller that doesn't stream."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            candidates: Candidates = end.value
            return candidates


def plain_reply(backend: Backend, messages: Sequence[Message], max_tokens: int) -> Answer:
    """The model's own reply, with no evidence or guidance."""
    options = Options(guidance="off")
    if not backend.capabilities.is_chat_model:  # one of those may think first, or have another name for the limit
        options = replace(options, max_tokens=max_tokens)
    (answer,) = finish(generate(backend, [Task(messages, options=options)], range(1), Clock()))
    if isinstance(answer, Exception):
        raise answer
    return answer


def _run(backend: Backend, task: Task, numbers: range, clock: Clock) -> Generator[str, None, Candidates]:
    candidates: Candidates = []
    for event in backend.generate(task, numbers):
        clock.check()
        if isinstance(event, str):
            yield event
        else:
            candidates.append(event)
    if len(candidates) != len(numbers):
        raise GroundruleError(f"the back end gave {len(candidates)} answers, and was asked for {len(numbers)}")
    return candidates


def _joined(before: Answer | Exception, after: Answer | Exception) -> Answer | Exception:
    """The text of `before` stays as it is, since it may have been streamed."""
    if isinstance(before, Exception):
        return before
    if isinstance(after, Exception):
        return after
    if before.finish_reason != "stop":
        return before
    text = before.text
    added = after.text.strip()
    if not _sentences(added) <= _sentences(text):  # two sub-queries may have the same answer
        text = f"{as_sentence(text)} {added}"
    return Answer(
        text,
        guided=before.guided or after.guided,
        finish_reason=after.finish_reason,
        input_tokens=before.input_tokens + after.input_tokens,
        output_tokens=before.output_tokens + after.output_tokens,
    )


def _sentences(text: str) -> set[str]:
    return {text[start:end].rstrip(".") for start, end in sentences(text)}


def as_sentence(text: str) -> str:
    if text[-1:].isalnum():
        return f"{text}."
    return text
