"""Cutting a document into passages."""

from collections.abc import Callable, Iterator

from groundrule.text import Span, block_sentences, with_openers
from groundrule.types import Passage

Measure = Callable[[str], float]


def split_document(text: str, source: str, share_of_window: Measure) -> list[Passage]:
    """Passages that each lie under one heading and, with that heading, fit the embedder's window.

    One that begins inside a list or a table has the lead-in or the header at the end of its heading.
    """
    spans: list[tuple[str, int, int]] = []
    carried: tuple[Span, ...] = ()
    section, room = None, 0.0
    for heading, block, openers in with_openers(text):
        label = " > ".join(filter(None, [heading, *(" ".join(text[start:end].split()) for start, end in openers)]))
        while (full := 1 - share_of_window(label)) < 0.5:
            label = label[len(label) // 4 + 1 :]
        for (start, end), size in _pieces(text, block, full, share_of_window):
            if section == heading and size <= room and openers[: len(carried)] == carried:
                spans[-1] = (spans[-1][0], spans[-1][1], end)
            else:
                spans.append((label, start, end))
                section, carried, room = heading, openers, full
            room -= size
    if not spans and text.strip():  # nothing but headings
        spans = [("", *span) for span, _ in _pieces(text, (0, len(text)), 1, share_of_window)]
    return [Passage(text[start:end], source, start, heading, f"{source}#{start}") for heading, start, end in spans]


def _pieces(text: str, span: Span, room: float, measure: Measure) -> Iterator[tuple[Span, float]]:
    """A block whole if it fits, else its sentences, else halves of those."""
    start, end = span
    size = measure(text[start:end])
    if size <= room or end - start < 2:
        yield span, size
        return
    smaller = list(block_sentences(text, span))
    if len(smaller) == 1:
        middle = (start + end) // 2
        middle = text.rfind(" ", start + 1, middle) + 1 or middle
        smaller = [(start, middle), (middle, end)]
    for piece in smaller:
        yield from _pieces(text, piece, room, measure)
