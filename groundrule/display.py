"""Results as HTML for a notebook. Every value is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from groundrule.text import WORD, fold, words

_COLOURS = ("#ffe9a3", "#bfe8ff", "#cdf2c8", "#f6d0f0", "#ffd6bf")


@dataclass(frozen=True)
class Html:
    html: str

    def _repr_html_(self) -> str:
        return self.html


def highlight(text: str, citations: Iterable[Mapping[str, Any]]) -> Html:
    """An answer over its sources, with the words that it took from each in that source's colour."""
    answer: dict[int, str] = {}
    sources = []
    for number, cited in enumerate(citations):
        colour, quote = _COLOURS[number % len(_COLOURS)], cited["quote"]
        shared = set(words(quote)) & set(words(text[cited["start"] : cited["end"]]))
        taken = WORD.finditer(text, cited["start"], cited["end"])
        answer = {word.start(): colour for word in taken if fold(word[0]) in shared} | answer
        marked = _coloured(quote, {word.start(): colour for word in WORD.finditer(quote) if fold(word[0]) in shared})
        place = ", ".join(filter(None, [cited["source"], cited["heading"]]))
        sources.append(f"<li>{marked} <small>{escape(place)}</small></li>")
    return Html(f'<p style="white-space: pre-wrap">{_coloured(text, answer)}</p><ol>{"".join(sources)}</ol>')


def table(rows: Sequence[Sequence[str]], caption: str) -> str:
    """The first row is the header."""
    lines = [
        "".join(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in row)
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    ]
    return f"<table><caption>{escape(caption)}</caption>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _coloured(text: str, colours: Mapping[int, str]) -> str:
    """`colours` is by the offset at which a word starts."""
    pieces, done = [], 0
    for word in (word for word in WORD.finditer(text) if word.start() in colours):
        style = f"background: {colours[word.start()]}; color: black"
        pieces += [escape(text[done : word.start()]), f'<mark style="{style}">{escape(word[0])}</mark>']
        done = word.end()
    return "".join(pieces) + escape(text[done:])
