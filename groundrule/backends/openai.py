"""A model on any OpenAI-compatible server."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from groundrule.backends.chat_model import CHAT_MODEL, ChatBackend
from groundrule.backends.connection import Connection
from groundrule.backends.openai_format import as_turns, read_chunks, read_completion, request_fields
from groundrule.errors import ServerError
from groundrule.task import Task
from groundrule.types import LOWEST_RESAMPLING_TEMPERATURE, Answer, Message

_LIKELIEST_WORDS = 10
_BAD_REQUEST = 400
_UNSUPPORTED = (_BAD_REQUEST, 403, 422)  # how servers turn down a request for log-probabilities
# What a model may refuse, and the word in its complaint. The first has a newer name, and the others can be left out.
_DISPENSABLE = {"max_tokens": "max_completion_tokens", "temperature": "temperature", "stream_options": "stream_options"}


class ChatServer:
    """A chat model on a server, as a generator or as either judge.

    Args:
        url: The API's base, then `#` and the model's name if the server has several.
        api_key: By default, `GROUNDRULE_API_KEY`.
        timeout: The seconds for which the server may stay silent.
        max_retries: For a request that fails before its reply begins.
        **options: Such as `max_tokens` and `temperature`. They go with each request for a candidate.
    """

    capabilities = CHAT_MODEL

    def __init__(
        self,
        url: str,
        *,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int | None = None,
        **options: Any,
    ) -> None:
        self.connection = Connection(url, api_key, timeout, max_retries)
        self._options = options
        self._offers_odds = True
        self._refused: set[str] = set()

    def generate(self, task: Task, numbers: range) -> Iterator[str | Answer | Exception]:
        if numbers != range(1) and self._options.get("temperature") == 0:  # or all would be the same
            temperature = max(task.options.temperature, LOWEST_RESAMPLING_TEMPERATURE)
            task = replace(task, options=replace(task.options, temperature=temperature))
        return ChatBackend(self._write).generate(task, numbers)

    def reply(self, messages: Sequence[Message], **options: Any) -> Answer:
        """The model's reply to `messages`, under these `options` alone."""
        with self.connection.faults():
            return read_completion(self._complete(messages, options))

    def first_word_odds(self, messages: Sequence[Message]) -> dict[str, float]:
        """The chance of each likely first word of the reply, or nothing if the server won't say."""
        chances: dict[str, float] = defaultdict(float)
        if not self._offers_odds:
            return chances
        options = {"max_tokens": 1, "logprobs": True, "top_logprobs": _LIKELIEST_WORDS}
        try:
            with self.connection.faults():
                given = self._complete(messages, options).choices[0].logprobs
                if given and given.content:
                    for word in given.content[0].top_logprobs:
                        chances[word.token.strip().lower()] += math.exp(word.logprob)
        except ServerError as error:
            if error.status not in _UNSUPPORTED:
                raise
        self._offers_odds = bool(chances)
        return chances

    def _write(self, task: Task) -> Iterator[str | Answer]:
        options = self._options | request_fields(task)
        if not task.streaming:
            yield self.reply(task.prompt(), **options)
            return
        options["stream_options"] = {"include_usage": True}
        event = None
        with self.connection.faults(), self._complete(task.prompt(), options, stream=True) as chunks:
            for event in read_chunks(chunks):
                yield event
        if not isinstance(event, Answer):
            raise self.connection.fault("cut off its reply")

    def _complete(self, messages: Sequence[Message], options: dict[str, Any], *, stream: bool = False) -> Any:
        """Send a request, and again without any option that the model turns out not to take."""
        request: dict[str, Any] = {"messages": as_turns(messages, with_tools="tools" in options)}
        if stream:
            request["stream"] = True
        while True:
            sent = self._acceptable(options)
            try:
                with self.connection.faults():
                    completions = self.connection.client.chat.completions
                    return completions.create(model=self.connection.name, extra_body=sent, **request)
            except ServerError as error:
                refused = {name for name, word in _DISPENSABLE.items() if name in sent and word in str(error)}
                if error.status != _BAD_REQUEST or not refused:
                    raise
                self._refused |= refused

    def _acceptable(self, options: dict[str, Any]) -> dict[str, Any]:
        sent = {name: value for name, value in options.items() if name not in self._refused}
        if "max_tokens" in options and "max_tokens" in self._refused:
            sent["max_completion_tokens"] = options["max_tokens"]
        return sent
