"""A request as it was understood."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from groundrule.errors import GroundruleError
from groundrule.subqueries import SubQuery
from groundrule.types import Message, Passage


@dataclass(frozen=True)
class Query:
    """What is asked, and how.

    Args:
        messages: The caller's conversation. Documents that it held have given way to a slot.
        question: The words in those messages that ask.
        subqueries: The things that the question asks, or those of them that a policy permits.
        passages: The documents that came with the request or inside its prompt.
        grounded: The answer must come from documents. If not, the prompt is left as it is.
        styled: The app has said how the answer should look.
        structured: A program will parse the answer, so it can't be an abstention in prose.
        compound: The question asks several things.
    """

    messages: Sequence[Message]
    question: str
    subqueries: Sequence[SubQuery]
    passages: Sequence[Passage] = ()
    grounded: bool = False
    styled: bool = False
    structured: bool = False
    compound: bool = False

    def asking(self, subqueries: Sequence[SubQuery]) -> Self:
        """The same conversation, with only these sub-queries in place of its question."""
        if list(subqueries) == list(self.subqueries):
            return self
        question = " ".join(subquery.text for subquery in subqueries)
        messages = list(self.messages)
        at = self.question_turn
        before, _, after = messages[at].content.rpartition(self.question)
        messages[at] = replace(messages[at], content=before + question + after)
        return replace(self, messages=messages, question=question, subqueries=subqueries)

    @property
    def question_turn(self) -> int:
        """The place of the message that holds the question."""
        for at in reversed(range(len(self.messages))):
            message = self.messages[at]
            if message.role in ("user", "system") and self.question in message.content:
                return at
        raise GroundruleError("the question isn't in the messages")

    @property
    def standalone(self) -> str:
        """The question as it reads without the conversation."""
        return " ".join(subquery.query for subquery in self.subqueries)

    @property
    def in_plain_words(self) -> str:
        """The same, with any rewrites of it."""
        searches: list[str] = []
        for subquery in self.subqueries:
            searches += subquery.searches
        return " ".join(searches)
