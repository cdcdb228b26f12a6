"""Putting many short questions to a chat model."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial

from groundrule.background import in_background, stop_if_cancelled
from groundrule.errors import ServerError
from groundrule.thinking import without_thinking
from groundrule.types import Answer, Message

Chat = Callable[[Sequence[Message]], Answer]

_AT_ONCE = 16
_NUMBERED_LINE = re.compile(r"[ *-]*(?P<number>\d{1,4})\**[.:)]\**(?P<reply>.*)")


def ask_all[Q, T](ask: Callable[[Q], T], questions: Sequence[Q], at_once: int = _AT_ONCE) -> list[Future[T]]:
    """Once a server has failed after its retries, the other questions aren't sent to wait on it too."""
    replies: list[Future[T]] = []
    for number, question in enumerate(questions):
        if number >= at_once and isinstance(replies[number - at_once].exception(), ServerError):
            replies.append(replies[number - at_once])
        else:
            stop_if_cancelled()
            replies.append(in_background(partial(ask, question)))
    return replies


def numbered(items: Sequence[str]) -> str:
    """Each item on a line of its own, so that none can pass for another."""
    return "\n".join(f"{number}. {' '.join(item.split())}" for number, item in enumerate(items, start=1))


def read_numbered(reply: Answer, count: int) -> list[str]:
    """What a reply says of each of `count` items. It is empty where that is missing, cut off or said two ways."""
    lines = without_thinking(reply.text).splitlines()
    if reply.finish_reason != "stop":
        lines = lines[:-1]
    said: dict[int, set[str]] = {}
    for line in lines:
        match = _NUMBERED_LINE.fullmatch(line)
        if match:
            said.setdefault(int(match["number"]), set()).add(match["reply"].strip(" *"))
    replies = []
    for number in range(1, count + 1):
        versions = said.get(number, set())
        replies.append(versions.pop() if len(versions) == 1 else "")
    return replies
