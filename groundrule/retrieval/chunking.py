"""Cutting a document into passages."""

from collections.abc import Callable, Iterator, Sequence

from groundrule.text import Span, block_sentences, with_openers
from groundrule.types import Passage

Measure = Callable[[str], float]

_LEAST_CAPACITY = 0.5  # the share of the window that a heading must leave for its text
_TRIMMED_SHARE = 0.25  # of a heading that is too long, at each try


def split_document(text: str, source: str, share_of_window: Measure) -> list[Passage]:
    """Passages that each lie under one heading and, with that heading, fit the embedder's window.

    One that begins inside a list or a table has the lead-in or the header at the end of its heading.

    Args:
        text: The document.
        source: Its name, which also begins each passage's id.
        share_of_window: How much of the embedder's window a text takes.
    """
    spans: list[tuple[str, int, int]] = []
    carried: tuple[Span, ...] = ()
    section = None
    room = 0.0
    for heading, block, openers in with_openers(text):
        label, capacity = _label(text, heading, openers, share_of_window)
        for (start, end), size in _pieces(text, (block.start, block.end), capacity, share_of_window):
            if section == heading and size <= room and openers[: len(carried)] == carried:
                last_label, last_start, _ = spans[-1]
                spans[-1] = (last_label, last_start, end)
            else:
                spans.append((label, start, end))
                section = heading
                carried = openers
                room = capacity
            room -= size
    if not spans and text.strip():  # nothing but headings
        for (start, end), _ in _pieces(text, (0, len(text)), 1, share_of_window):
            spans.append(("", start, end))

    passages = []
    for label, start, end in spans:
        passages.append(Passage(text[start:end], source, start, label, f"{source}#{start}"))
    return passages


def _label(text: str, heading: str, openers: Sequence[Span], measure: Measure) -> tuple[str, float]:
    """A passage's heading, less its beginning if it is too long, and the share of the window that it leaves."""
    parts = [heading]
    for start, end in openers:
        parts.append(" ".join(text[start:end].split()))
    label = " > ".join(part for part in parts if part)
    while True:
        capacity = 1 - measure(label)
        if capacity >= _LEAST_CAPACITY:
            return label, capacity
        label = label[int(len(label) * _TRIMMED_SHARE) + 1 :]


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
