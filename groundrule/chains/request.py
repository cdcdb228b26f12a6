"""What every entry point gives the pipeline."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from groundrule.types import Message, Passage, Tool

Search = Callable[[str], Iterable[Passage]]
Documents = Sequence[Passage] | Search | None


@dataclass(frozen=True)
class TemplateValues:
    """What an adapter knows about a prompt into which an app may have flattened its documents.

    Args:
        context: The text that the app put in for the documents.
        question: The text that it put in for the question.
        retrieved: The passages that its retriever found.
        refines: The prompt asks to improve an earlier answer by these documents.
        question_only: The app put in nothing but the question, so all else is its own words.
    """

    context: str | None = None
    question: str | None = None
    retrieved: Sequence[Passage] = ()
    refines: bool = False
    question_only: bool = False


@dataclass(frozen=True)
class Request:
    """The documents are the `passages`, or else what `search` finds, or else those in the messages.

    Args:
        messages: The conversation.
        passages: The documents to answer from.
        search: Gives the passages for a query.
        rewrites: Those that were made of each sub-query's text, if the passages were retrieved ahead.
        template: What is known of how the messages were made.
        options: The fields of `Options` that differ for this call.
        abstention: Rewords the abstention for this call.
        schema: The JSON schema that the answer must fit.
        tools: The tools that the model may call.
        tool_choice: "auto", "any", "none" or a tool's name.
        user: Who is asking, as the app knows it. Only a policy reads it.
    """

    messages: Sequence[Message]
    passages: Sequence[Passage] | None = None
    search: Search | None = None
    rewrites: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    template: TemplateValues = TemplateValues()
    options: Mapping[str, Any] = field(default_factory=dict)
    abstention: str | None = None
    schema: Mapping[str, Any] | None = None
    tools: Sequence[Tool] = ()
    tool_choice: str = "auto"
    user: Mapping[str, Any] | str | None = None

    def over(self, documents: Documents) -> Self:
        """The same request, to be answered from these passages or from what this function finds."""
        if callable(documents):
            return replace(self, search=documents)
        return replace(self, passages=documents)

    @property
    def callable_tools(self) -> Sequence[Tool]:
        if self.tool_choice == "none":
            return ()
        return self.tools

    @property
    def wants_prose(self) -> bool:
        """Whether the answer is for a person, and not JSON or a step of an agent."""
        return self.schema is None and not self.callable_tools
