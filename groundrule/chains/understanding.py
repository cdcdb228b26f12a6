"""The first stage: what is asked, where the documents are, and how the app wants it answered."""

from collections.abc import Sequence
from dataclasses import replace

from groundrule.backends.base import Capabilities
from groundrule.chains.flattened.documents import find_documents
from groundrule.chains.flattened.instructions import read_purpose
from groundrule.chains.flattened.pieces import read_pieces
from groundrule.chains.request import Request
from groundrule.errors import GroundruleError
from groundrule.names import Vocabulary
from groundrule.query import Query
from groundrule.subqueries import read_question
from groundrule.task import SLOT
from groundrule.types import Message, conversation

_TEMPLATE_LABELS = ("documents", "question", "answer")


def understand(request: Request, capabilities: Capabilities) -> Query:
    messages = conversation(request.messages)
    template = request.template
    if request.passages is not None or request.search:
        query = _read(messages, template.question)
        styled = read_purpose(_instructions(query)) != "answer"
        return replace(query, passages=request.passages or (), grounded=True, styled=styled)

    # An app or an agent may yet find the answer elsewhere, so its prompt isn't cut down.
    is_agent = capabilities.retrieves or request.callable_tools or messages[-1].role == "tool"
    if is_agent or template.question_only:
        return _read(messages, None)
    found = find_documents(messages, context=template.context, question=template.question, retrieved=template.retrieved)
    if found is None:
        return _read(messages, None)

    query = _read(found.messages, found.question)
    purpose = read_purpose(_instructions(query))
    if template.refines:
        purpose = "styled"
    if purpose == "other":
        return replace(query, messages=messages)
    return replace(query, passages=found.passages, grounded=True, styled=purpose == "styled")


def bare_instructions(query: Query) -> list[str]:
    """Those of the app's labels and sentences that only instruct, with no name or number in them."""
    found = []
    for piece in read_pieces(_instructions(query).replace(SLOT, "\n\n")):
        instructs = piece.kind in _TEMPLATE_LABELS or piece.is_likely("instruction")
        if instructs and not any(Vocabulary("").unknown(piece.text)):
            found.append(piece.text)
    return found


def _read(messages: Sequence[Message], question: str | None) -> Query:
    """Unless the `question` is known, it is the last user message."""
    turns = [message.content for message in messages if message.role == "user"]
    if question is None:
        if not turns and messages[-1].role != "system":
            raise GroundruleError("there is no user message to answer")
        question = (turns or [messages[-1].content])[-1]
    subqueries = read_question(question, turns[:-1])
    return Query(messages, question, subqueries, compound=len(subqueries) > 1, styled=True)


def _instructions(query: Query) -> str:
    """The app's own words: its system prompt, and its template less the question."""
    pieces = []
    for at, message in enumerate(query.messages):
        if at == query.question_turn:
            before, _, after = message.content.rpartition(query.question)
            pieces += [before, after]
        elif message.role == "system" or SLOT in message.content:
            pieces.append(message.content)
    return "\n".join(pieces).strip()
