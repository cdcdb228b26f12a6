"""A model on any OpenAI-compatible server."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from groundrule.backends.base import Capabilities
from groundrule.backends.chat_model import finish_reason, in_parallel
from groundrule.backends.connection import Connection
from groundrule.errors import ServerError
from groundrule.task import Task
from groundrule.types import Answer, Message

_LIKELIEST_WORDS = 10
_UNSUPPORTED = (400, 403, 422)  # how servers turn down a request for log-probabilities


class ChatServer:
    """A chat model on a server, as a generator or as either judge.

    Args:
        url: The API's base, then `#` and the model's name if the server has several.
        api_key: By default, `GROUNDRULE_API_KEY`.
        timeout: The seconds for which the server may stay silent.
        max_retries: For a request that fails before its reply begins.
        **options: Such as `max_tokens` and `temperature`. They go with each request for a candidate.
    """

    capabilities = Capabilities(writes_blocks=True)

    def __init__(
        self,
        url: str,
        *,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int | None = None,
        **options: Any,
    ) -> None:
        self._connection = Connection(url, api_key, timeout, max_retries)
        self._options = options
        self._offers_odds = True

    def generate(self, task: Task, numbers: range) -> Iterator[Answer | Exception]:
        return in_parallel(partial(self.reply, task.prompt(), **self._options), numbers)

    def reply(self, messages: Sequence[Message], **options: Any) -> Answer:
        """The model's reply to `messages`, under these `options` alone."""
        with self._connection.faults():
            completion = self._complete(messages, options)
            choice = completion.choices[0]
            return Answer(
                _text(choice.message.content),
                finish_reason=finish_reason(choice.finish_reason),
                input_tokens=getattr(completion.usage, "prompt_tokens", None) or 0,
                output_tokens=getattr(completion.usage, "completion_tokens", None) or 0,
            )

    def first_word_odds(self, messages: Sequence[Message]) -> dict[str, float]:
        """The chance of each likely first word of the reply, or nothing if the server won't say."""
        chances: dict[str, float] = defaultdict(float)
        if not self._offers_odds:
            return chances
        options = {"max_tokens": 1, "logprobs": True, "top_logprobs": _LIKELIEST_WORDS}
        try:
            with self._connection.faults():
                given = self._complete(messages, options).choices[0].logprobs
                if given and given.content:
                    for word in given.content[0].top_logprobs:
                        chances[word.token.strip().lower()] += math.exp(word.logprob)
        except ServerError as error:
            if error.status not in _UNSUPPORTED:
                raise
        self._offers_odds = bool(chances)
        return chances

    def _complete(self, messages: Sequence[Message], options: dict[str, Any]) -> Any:
        turns: list[Any] = []
        for message in messages:
            role = message.role
            if role == "tool":  # the server is given no tools, so a past result goes as plain text
                role = "user"
            turns.append({"role": role, "content": message.content})
        completions = self._connection.client.chat.completions
        return completions.create(model=self._connection.name, messages=turns, extra_body=options)


def _text(content: Any) -> str:
    """Some servers give a list of parts, with the reasoning among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return str(content or "")
