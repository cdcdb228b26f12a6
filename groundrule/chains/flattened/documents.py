"""Where a prompt's documents and question are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from groundrule.chains.flattened.passages import find_document_list, find_insert, locate, stands_alone, to_passages
from groundrule.chains.flattened.pieces import Piece, read_pieces
from groundrule.chains.flattened.regions import (
    Run,
    asks_for_answer,
    find_question,
    find_region,
    is_marked,
    stands_out,
    widen_question,
)
from groundrule.task import SLOT
from groundrule.text import Span, stems
from groundrule.types import Message, Passage

# With no sign of a template and no word of the question's, up to two sentences are a remark, and not documents.
MOST_FOR_A_REMARK = 6.0
LONGEST_COINCIDENCE = 40  # characters that a passage may share with the prompt by chance

_QUOTED = re.compile(r"""(["'])((?:(?!\1).)+)\1""")


@dataclass(frozen=True)
class FlattenedPrompt:
    """A prompt, taken apart.

    Attributes:
        messages: The app's messages, character for character, but with one `SLOT` where the documents stood.
        question: The asker's words, which still stand in one of those messages.
        passages: The documents.
        context: The text that they were taken from.
    """

    messages: tuple[Message, ...]
    question: str
    passages: tuple[Passage, ...]
    context: str = ""


def find_documents(
    messages: Sequence[Message],
    *,
    context: str | None = None,
    question: str | None = None,
    retrieved: Sequence[Passage] = (),
    marked_only: bool = False,
) -> FlattenedPrompt | None:
    """The documents in a system message or the last user message, or None if there are none.

    Args:
        messages: The conversation.
        context: The string that the app put into its template for the documents, if known. A blank one means that
            retrieval found nothing. One that isn't in the prompt is ignored.
        question: The string that it put in for the question, if known. One that isn't in the prompt is ignored.
        retrieved: What a retriever returned for this call. Those in the prompt keep their boundaries and sources.
        marked_only: Take for documents only what a label, a tag or `retrieved` marks as such.
    """
    texts = _app_texts(messages)
    if not texts:
        return None
    asking = next(iter(texts))
    question = (question or "").strip()
    if context is not None and not context.strip():
        if not any(question and question in text for text in texts.values()):
            question = _question_in(texts[asking], [])
        return FlattenedPrompt(_with_slot(messages, asking, (0, 0)), question, ())

    searched = dict(texts)
    if context:  # it may be in an earlier turn
        searched |= {at: message.content for at, message in enumerate(messages) if message.role == "user"}
    found = _find_context(searched, context) or _find_unknown(texts, question, retrieved, marked_only)
    if found is None:
        return None
    at, (start, end) = found
    slotted = _with_slot(messages, at, (start, end))
    if not any(question and question in slotted[number].content for number in texts):
        question = _question_in(texts[asking], [(start, end)] if at == asking else [])
    if not question:
        return None
    context = messages[at].content[start:end]
    return FlattenedPrompt(slotted, question, tuple(to_passages(context, retrieved)), context)


def _app_texts(messages: Sequence[Message]) -> dict[int, str]:
    """The last user message and then the system messages, by their place in the conversation."""
    users = [at for at, message in enumerate(messages) if message.role == "user"]
    systems = [at for at, message in enumerate(messages) if message.role == "system"]
    return {at: messages[at].content for at in [*users[-1:], *reversed(systems)]}


def _find_context(texts: dict[int, str], context: str | None) -> tuple[int, Span] | None:
    """The message and span of a context that is given, or whose syntax gives it away."""
    for at, text in texts.items():
        for wanted in (context, (context or "").strip() or find_document_list(text)):
            if wanted and wanted in text:
                start = find_insert(text, wanted)
                return at, (start, start + len(wanted))
    return None


def _find_unknown(
    texts: dict[int, str], question: str, retrieved: Sequence[Passage], marked_only: bool
) -> tuple[int, Span] | None:
    """The message and span that read most like documents."""
    best = None
    best_score = 0.0
    asking = next(iter(texts))
    asked_words: set[str] = set()
    for at, text in texts.items():
        known = _known_spans(text, question, retrieved)
        pieces = read_pieces(text, known)
        if at == asking:
            asked = _question_span(text, pieces, question)
            if asked:
                asked_words = stems(text[asked[0] : asked[1]])
                pieces = _set_aside(pieces, asked)
            elif not known:
                continue  # It is a text to work on, or all of it is the request.
        run = find_region(pieces)
        if run is None or run.score <= best_score:
            continue
        start, end = _span(pieces, run)
        if not is_marked(pieces, run):
            if marked_only or (at != asking and not stands_out(pieces, run)):
                continue
            templated = asks_for_answer([*pieces[: run.first], *pieces[run.stop :]])
            # On the question's own line, shared words are only the asker's situation.
            on_topic = "\n" in text and not asked_words.isdisjoint(stems(text[start:end]))
            if run.score <= MOST_FOR_A_REMARK and not templated and not on_topic:
                continue
        best, best_score = (at, (start, end)), run.score
    return best


def _known_spans(text: str, question: str, retrieved: Sequence[Passage]) -> list[Span]:
    """Where retrieved passages stand, but for those that are only some words of the question or of an instruction."""
    spans = []
    for (start, end), _ in locate(text, retrieved):
        quoted = text[start:end] in question and text.count(text[start:end]) == 1
        if not quoted and (end - start > LONGEST_COINCIDENCE or stands_alone(text, start, end)):
            spans.append((start, end))
    return spans


def _question_span(text: str, pieces: Sequence[Piece], question: str) -> Span | None:
    """Where the question stands. Documents may hold the words of a given one, so the likeliest place is tried first."""
    run = find_question(pieces)
    likeliest = _span(pieces, run) if run else None
    if not question:
        return likeliest
    start = text.find(question, *likeliest) if likeliest else -1
    if start < 0:
        start = text.rfind(question)
    return (start, start + len(question)) if start >= 0 else likeliest


def _question_in(text: str, known: Sequence[Span]) -> str:
    """The question in a message whose documents, if it has any, are known. All that isn't documents, failing that."""
    pieces = read_pieces(text, known)
    run = find_question(pieces)
    if run:
        start, end = _span(pieces, widen_question(pieces, run))
        quoted = _QUOTED.fullmatch(text, start, end)
        return quoted[2] if quoted else text[start:end]
    if known:
        start, end = known[0]
        return text[end:].strip() or text[:start].strip()
    return text.strip()


def _set_aside(pieces: Sequence[Piece], question: Span) -> list[Piece]:
    marked = []
    for piece in pieces:
        if piece.kind != "known" and piece.start < question[1] and question[0] < piece.end:
            piece = replace(piece, kind="asked")
        marked.append(piece)
    return marked


def _span(pieces: Sequence[Piece], run: Run) -> Span:
    return pieces[run.first].start, pieces[run.stop - 1].end


def _with_slot(messages: Sequence[Message], at: int, span: Span) -> tuple[Message, ...]:
    text = messages[at].content
    slotted = replace(messages[at], content=text[: span[0]] + SLOT + text[span[1] :])
    return (*messages[:at], slotted, *messages[at + 1 :])
