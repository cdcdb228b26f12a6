"""The second stage: the passages to choose evidence from."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule import defaults, prompts
from groundrule.backends.base import Backend, Capabilities
from groundrule.chains.flattened.passages import locate
from groundrule.chains.flattened.pieces import read_pieces
from groundrule.chains.request import Request, Search
from groundrule.chains.rewriting import earlier_turns, rewrite
from groundrule.chains.understanding import own_words, understand
from groundrule.evidence.reranker import Reranker
from groundrule.evidence.selection import BUDGET
from groundrule.query import Query
from groundrule.subqueries import SubQuery, join_context
from groundrule.text import QUESTION_MARKS, sentences
from groundrule.types import Message, Passage, conversation

# The sources of facts that the app wrote into its prompt, and that the user gave earlier in the chat.
_PROMPT = "prompt"
_CONVERSATION = "conversation"


@dataclass(frozen=True)
class Rewriter:
    """What a capable model can do for a question.

    Args:
        backend: Rewords it.
        reranker: Its scores show when that is needed.
        joins: Whether a question is kept with its context. A policy may yet decline either alone.
    """

    backend: Backend
    reranker: Reranker | None
    joins: bool

    def finds_nothing(self, subquery: SubQuery, passages: Sequence[Passage]) -> bool:
        if self.reranker is None or not passages:
            return False
        texts = [f"{passage.heading}\n{passage.text}" for passage in passages[: defaults.PASSAGES]]
        return max(self.reranker.score(subquery.query, texts)) < self.reranker.thresholds.understood


def retrieve(request: Request, query: Query, rewriter: Rewriter | None) -> tuple[Query, Sequence[Passage]]:
    """The query with any rewrites of its sub-queries, and the passages for it, best first."""
    if not query.grounded:
        return query, _tool_results(query, request.template.retrieved)
    query, passages = find_passages(request, query, rewriter)
    if request.template.refines or query.structured:  # the app's words hold an earlier answer, or a schema
        return query, passages
    passages += _app_facts(query, request.template.retrieved)
    if rewriter:
        passages += _user_facts(query)
    return query, passages


def find_passages(request: Request, query: Query, rewriter: Rewriter | None) -> tuple[Query, list[Passage]]:
    """Search for each sub-query, so that one can't crowd out another's passages."""
    if rewriter and rewriter.joins:
        query = replace(query, subqueries=join_context(query.subqueries))
    search = None
    if request.passages is None:
        search = request.search
    all_are_read = not search and sum(len(passage.text) for passage in query.passages) <= BUDGET

    subqueries = []
    results = [list(query.passages)]
    for subquery in query.subqueries:
        found = list(query.passages)
        if search and subquery.kind != "chat":
            found = list(search(subquery.query))
        if subquery.text in request.rewrites:
            subquery = replace(subquery, rewrites=request.rewrites[subquery.text])
        elif rewriter and subquery.kind != "chat":
            follows_up = bool(earlier_turns(query))
            if follows_up or (not all_are_read and rewriter.finds_nothing(subquery, found)):
                subquery = rewrite(subquery, query, rewriter.backend)
        if search:
            results += [list(search(text)) for text in subquery.rewrites if text != subquery.query]
        results.append(found)
        subqueries.append(subquery)
    return replace(query, subqueries=subqueries), _in_turns(results)


def gather(request: str | Sequence[Message], search: Search) -> list[Passage]:
    """What `search` finds for a question or a conversation, with no model to reword it."""
    asked = Request(conversation(request), search=search)
    _, passages = find_passages(asked, understand(asked, Capabilities()), None)
    return passages


def _in_turns(results: Sequence[Sequence[Passage]]) -> list[Passage]:
    """The best of each search, then the second best of each, and so on."""
    ranked = itertools.chain.from_iterable(itertools.zip_longest(*results))
    return list(dict.fromkeys(filter(None, ranked)))


def _user_facts(query: Query) -> list[Passage]:
    told = []
    for turn in earlier_turns(query):
        if turn.role == "user":
            told += [turn.content[start:end] for start, end in sentences(turn.content)]
    facts = [sentence for sentence in told if not sentence.endswith(QUESTION_MARKS)]
    if not facts:
        return []
    return [Passage("\n\n".join(facts), _CONVERSATION, heading=prompts.EARLIER)]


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
