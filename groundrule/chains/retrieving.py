"""The second stage: the passages to choose evidence from."""

from collections.abc import Callable, Iterable, Sequence

from groundrule.backends.base import Capabilities
from groundrule.chains.flattened.passages import locate
from groundrule.chains.flattened.pieces import read_pieces
from groundrule.chains.request import Request
from groundrule.chains.understanding import own_words, understand
from groundrule.query import Query
from groundrule.subqueries import SubQuery
from groundrule.types import Message, Passage, conversation

_PROMPT = "prompt"  # the source of a fact that the app wrote into its prompt


def retrieve(request: Request, query: Query) -> Sequence[Passage]:
    if not query.grounded:
        return _tool_results(query, request.template.retrieved)
    passages = query.passages
    if request.passages is None and request.search:
        passages = _search_each(query.subqueries, request.search)
    if request.template.refines or query.structured:  # the app's words hold an earlier answer, or a schema
        return passages
    return [*passages, *_app_facts(query, request.template.retrieved)]


def retrieve_ahead(request: Request) -> list[Passage]:
    """What the request's `search` would find in the pipeline, for a caller that needs it sooner."""
    assert request.search
    return _search_each(understand(request, Capabilities()).subqueries, request.search)


def gather(request: str | Sequence[Message], search: Callable[[str], Iterable[Passage]]) -> list[Passage]:
    """The same, for a question or a conversation."""
    return retrieve_ahead(Request(conversation(request), search=search))


def _search_each(subqueries: Sequence[SubQuery], search: Callable[[str], Iterable[Passage]]) -> list[Passage]:
    """Search for each sub-query, so that one can't crowd out another's passages."""
    passages: list[Passage] = []
    for subquery in subqueries:
        if subquery.kind != "chat":
            passages += search(subquery.query)
    return list(dict.fromkeys(passages))


def _app_facts(query: Query, retrieved: Sequence[Passage]) -> list[Passage]:
    """The answer may be in the app's own words, such as opening hours or a second set of documents."""
    words = own_words(query)
    found = locate(words, retrieved)
    passages = [passage for _, passage in found]
    pieces = read_pieces(words, [span for span, _ in found])
    facts = [piece.text for piece in pieces if piece.is_likely("document")]
    if facts:
        passages.append(Passage("\n\n".join(facts), _PROMPT))
    return passages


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
