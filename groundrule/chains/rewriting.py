"""Having the generator put a follow-up, a misspelt question or one in another language into plain English."""

from collections.abc import Sequence
from dataclasses import replace

from groundrule import prompts
from groundrule.backends.base import Backend
from groundrule.chains.generating import plain_reply
from groundrule.query import Query
from groundrule.subqueries import SubQuery
from groundrule.task import SLOT
from groundrule.text import has_question_mark
from groundrule.types import Message

_MOST_TOKENS = 96
_TURNS_READ = 4
_CHARACTERS_A_TURN = 400
_LONGEST_MESSAGE = 1000
_MOST_REWRITES = 4


def rewrite(subquery: SubQuery, query: Query, backend: Backend) -> SubQuery:
    """The sub-query with its `rewrites`."""
    messages = [Message("system", prompts.REWRITE)]
    for example, rewritten in prompts.REWRITE_EXAMPLES:
        messages += [Message("user", example), Message("assistant", rewritten)]
    earlier_parts = query.subqueries[: query.subqueries.index(subquery)]
    turns = earlier_turns(query) + [Message("user", part.text) for part in earlier_parts]
    messages.append(Message("user", _transcript(turns, subquery.text)))

    answer = plain_reply(backend, messages, _MOST_TOKENS)
    # Any other line is an answer.
    questions = [line.strip() for line in answer.text.splitlines() if has_question_mark(line)]
    if earlier_parts:  # the model goes on to repeat them
        del questions[1:]
    return replace(subquery, rewrites=tuple(questions[:_MOST_REWRITES]))


def earlier_turns(query: Query) -> list[Message]:
    """What the user and the assistant said before the question."""
    turns = []
    for message in query.messages[: query.question_turn]:
        if message.role in ("user", "assistant") and message.content and SLOT not in message.content:
            turns.append(message)
    return turns


def _transcript(turns: Sequence[Message], question: str) -> str:
    lines = []
    for turn in turns[-_TURNS_READ:]:
        lines.append(f"{turn.role.capitalize()}: {_shortened(turn.content)}")
    return "\n".join([*lines, f"Message: {question[-_LONGEST_MESSAGE:]}"])


def _shortened(text: str) -> str:
    """A turn's topic is at its start, and any question of its own at its end."""
    if len(text) <= _CHARACTERS_A_TURN:
        return text
    half = _CHARACTERS_A_TURN // 2
    return f"{text[:half]} ... {text[-half:]}"
