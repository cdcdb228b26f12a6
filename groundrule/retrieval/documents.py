"""Finding the user's files and cutting them into passages."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from groundrule.errors import GroundruleError
from groundrule.text import block_sentences, sections
from groundrule.types import Passage, Span

SUFFIXES = (".md", ".markdown", ".txt")

Measure = Callable[[str], float]


def find_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and the text and Markdown files under the folders named, less hidden ones."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            raise GroundruleError(f"{path} doesn't exist")
        files = [path]
        if path.is_dir():
            files = [file for file in sorted(path.rglob("*")) if file.is_file()]
            files = [file for file in files if not any(part[0] == "." for part in file.relative_to(path).parts)]
        files = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not files:
            raise GroundruleError(f"found no text or Markdown file ({', '.join(SUFFIXES)}) at {path}")
        found = {file.resolve(): file for file in files} | found
    return sorted(found.values())


def split_document(text: str, source: str, share_of_window: Measure) -> list[Passage]:
    """Passages that each lie under one heading and, with that heading, fit the embedder's window."""
    spans: list[tuple[str, int, int]] = []
    room = 0.0
    for heading, block in sections(text):
        full = max(1 - share_of_window(heading), 0.5)
        for (start, end), size in _pieces(text, block, full, share_of_window):
            if spans and spans[-1][0] == heading and size <= room:
                spans[-1] = (heading, spans[-1][1], end)
            else:
                spans.append((heading, start, end))
                room = full
            room -= size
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
