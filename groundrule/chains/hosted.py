"""A model on any OpenAI-compatible server, as a generator and as either judge."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from groundrule.backends.connection import Connection
from groundrule.chains.generators import ChatGenerator, Completion
from groundrule.errors import ServerError
from groundrule.policy.judges.base import JudgeInput, Verdict
from groundrule.policy.judges.chat import ChatJudge
from groundrule.policy.policy import Policy
from groundrule.policy.screening import Task
from groundrule.types import Message

_LIKELIEST = 10


class ChatServer:
    """`url` is the API's base, then `#` and the model's name if the server has several. `timeout` is in seconds.

    Further keywords, such as `max_tokens` and `temperature`, go with each request for a candidate.
    """

    def __init__(
        self,
        url: str,
        *,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int | None = None,
        **options: Any,
    ) -> None:
        self._connection, self._options = Connection(url, api_key, timeout, max_retries), options
        self._judge = ChatJudge(self._reply, self._odds)
        self._offers_odds = True

    def draw(self, task: Task, numbers: range) -> list[Completion | BaseException]:
        return ChatGenerator(lambda messages: self._reply(messages, **self._options)).draw(task, numbers)

    def check(self, policy: Policy, views: Sequence[JudgeInput]) -> list[Verdict]:
        return self._judge.check(policy, views)

    def rate(self, views: Sequence[JudgeInput]) -> list[float]:
        return self._judge.rate(views)

    def _reply(self, messages: Sequence[Message], **options: Any) -> str:
        with self._connection.faults():
            return str(self._choice(messages, **options).message.content or "")

    def _odds(self, messages: Sequence[Message]) -> dict[str, float]:
        """The chance of each likely first word of the reply, or nothing if the server won't say."""
        chances: dict[str, float] = defaultdict(float)
        try:
            with self._connection.faults():
                asked = {"max_tokens": 1, "logprobs": True, "top_logprobs": _LIKELIEST}
                given = self._choice(messages, **asked).logprobs if self._offers_odds else None
                for each in given.content[0].top_logprobs if given and given.content else ():
                    chances[each.token.strip().lower()] += math.exp(each.logprob)
        except ServerError as error:
            if error.status not in (400, 422):
                raise
        self._offers_odds = bool(chances)
        return chances

    def _choice(self, messages: Sequence[Message], **options: Any) -> Any:
        # A past tool result goes as plain text, since the server is given no tools.
        turns: Any = [{"role": "user" if m.role == "tool" else m.role, "content": m.content} for m in messages]
        reply = self._connection.client.chat.completions.create(
            model=self._connection.name, messages=turns, extra_body=options
        )
        return reply.choices[0]
