"""The second stage: the passages to choose evidence from."""

from collections.abc import Callable, Iterable, Sequence

from groundrule.backends.base import Capabilities
from groundrule.chains.request import Request
from groundrule.chains.understanding import understand
from groundrule.query import Query
from groundrule.subqueries import SubQuery
from groundrule.types import Message, Passage, conversation


def retrieve(request: Request, query: Query) -> Sequence[Passage]:
    if request.passages is None and request.search:
        return search_each(query.subqueries, request.search)
    if query.grounded:
        return query.passages
    return _tool_results(query, request.template.retrieved)


def search_each(subqueries: Sequence[SubQuery], search: Callable[[str], Iterable[Passage]]) -> list[Passage]:
    """Search for each sub-query, so that one can't crowd out another's passages."""
    passages: list[Passage] = []
    for subquery in subqueries:
        if subquery.kind != "chat":
            passages += search(subquery.query)
    return list(dict.fromkeys(passages))


def gather(request: str | Sequence[Message], search: Callable[[str], Iterable[Passage]]) -> list[Passage]:
    """What the pipeline would retrieve for a question or a conversation, for methods that it is compared with."""
    query = understand(Request(conversation(request), search=search), Capabilities())
    return search_each(query.subqueries, search)


def _tool_results(query: Query, retrieved: Sequence[Passage]) -> list[Passage]:
    """An agent's evidence: the retrieved passages in each result, or else the result, named by its tool."""
    tools = {}
    passages = []
    for message in query.messages:
        for call in message.calls:
            tools[call.id] = call.name
        if message.role == "tool":
            known = [passage for passage in retrieved if passage.text in message.content]
            passages += known or [Passage(message.content, tools.get(message.call_id, "tool"))]
    return passages
