"""The first stage: what is asked, where the documents are, and how the app wants it answered."""

import re
from collections.abc import Sequence
from dataclasses import replace

from groundrule.backends.base import Capabilities
from groundrule.chains.flattened.documents import find_documents
from groundrule.chains.flattened.instructions import Purpose, read_purpose
from groundrule.chains.flattened.passages import with_labels
from groundrule.chains.flattened.pieces import read_pieces
from groundrule.chains.request import Request
from groundrule.errors import GroundruleError
from groundrule.names import Vocabulary
from groundrule.query import Query
from groundrule.subqueries import SubQuery, read_question
from groundrule.task import SLOT
from groundrule.types import Message, Passage, conversation

_TEMPLATE_LABELS = ("documents", "question", "answer")
_JSON_OBJECT = re.compile(r'\{\s*"[^"\n]+"\s*:')  # a schema or an example, as output parsers write them


def understand(request: Request, capabilities: Capabilities) -> Query:
    messages = conversation(request.messages)
    template = request.template
    if request.passages is not None or request.search:
        query = _read(messages, template.question)
        return _grounded(query, request.passages or (), read_purpose(own_words(query)))

    # An app or an agent may yet find the answer elsewhere, so its prompt isn't cut down.
    if capabilities.retrieves or request.callable_tools or messages[-1].role == "tool":
        return _read(messages, None)
    found = find_documents(
        messages,
        context=template.context,
        question=template.question,
        retrieved=template.retrieved,
        marked_only=template.question_only,
    )
    if found is None:
        return _read(messages, None)

    query = _read(found.messages, found.question)
    if template.refines:  # the earlier answer may cover some of the question, so none of it is dropped
        whole = SubQuery(query.question, query.standalone)
        return replace(query, subqueries=[whole], passages=found.passages, grounded=True)
    purpose = read_purpose(own_words(query))
    if purpose == "other":
        return replace(query, messages=messages)
    query = _grounded(query, found.passages, purpose)
    if query.styled:
        return replace(query, passages=with_labels(found.context, found.passages))
    return query


def own_words(query: Query) -> str:
    """The app's system prompt, and its template less the documents and the question."""
    pieces = []
    question_turn = query.question_turn
    for at, message in enumerate(query.messages):
        if at == question_turn:
            before, _, after = message.content.rpartition(query.question)
            pieces += [before, after]
        elif message.role == "system" or SLOT in message.content:
            pieces.append(message.content)
    return "\n".join(pieces).replace(SLOT, "\n\n").strip()


def bare_instructions(query: Query) -> list[str]:
    """Those of the app's labels and sentences that only instruct, with no name or number in them."""
    found = []
    for piece in read_pieces(own_words(query)):
        instructs = piece.kind in _TEMPLATE_LABELS or piece.is_likely("instruction")
        if instructs and not any(Vocabulary("").unknown(piece.text)):
            found.append(piece.text)
    return found


def _grounded(query: Query, passages: Sequence[Passage], purpose: Purpose) -> Query:
    structured = bool(_JSON_OBJECT.search(own_words(query)))
    styled = structured or purpose != "answer"
    return replace(query, passages=passages, grounded=True, styled=styled, structured=structured)


def _read(messages: Sequence[Message], question: str | None) -> Query:
    """Unless the `question` is known, it is the last user message."""
    turns = [message.content for message in messages if message.role == "user"]
    if not turns and messages[-1].role != "system":
        raise GroundruleError("there is no user message to answer")
    *earlier, last = turns or [messages[-1].content]
    question = question or last
    if not any(question in message.content for message in messages if message.role in ("user", "system")):
        return Query(messages, last, [SubQuery(last, question)], styled=True)  # it rewords what was asked
    subqueries = read_question(question, [turn for turn in earlier if SLOT not in turn])
    return Query(messages, question, subqueries, compound=len(subqueries) > 1, styled=True)
