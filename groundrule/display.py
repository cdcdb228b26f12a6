"""Results as HTML for a notebook. Every value is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from groundrule.text import WORD, fold, words

_COLOURS = ("#ffe9a3", "#bfe8ff", "#cdf2c8", "#f6d0f0", "#ffd6bf")


@dataclass(frozen=True)
class Html:
    """Markup that a notebook displays.

    Args:
        html: The markup, already escaped.
    """

    html: str

    def _repr_html_(self) -> str:
        return self.html


def highlight(text: str, citations: Iterable[Mapping[str, Any]]) -> Html:
    """An answer over its sources, with the words that it took from each in that source's colour."""
    answer_colours: dict[int, str] = {}
    sources = ""
    for number, citation in enumerate(citations):
        colour = _COLOURS[number % len(_COLOURS)]
        quote = citation["quote"]
        start = citation["start"]
        end = citation["end"]
        shared = set(words(quote)) & set(words(text[start:end]))
        for word in WORD.finditer(text, start, end):
            if fold(word[0]) in shared:
                answer_colours.setdefault(word.start(), colour)
        quote_colours = {}
        for word in WORD.finditer(quote):
            if fold(word[0]) in shared:
                quote_colours[word.start()] = colour
        place = ", ".join(filter(None, [citation["source"], citation["heading"]]))
        sources += f"<li>{_coloured(quote, quote_colours)} <small>{escape(place)}</small></li>"
    answer = _coloured(text, answer_colours)
    return Html(f'<p style="white-space: pre-wrap">{answer}</p><ol>{sources}</ol>')


def table(rows: Sequence[Sequence[str]], caption: str) -> str:
    """An HTML table. The first row is the header."""
    pieces = [f"<table><caption>{escape(caption)}</caption>"]
    tag = "th"
    for row in rows:
        pieces.append("<tr>")
        for cell in row:
            pieces.append(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>')
        pieces.append("</tr>")
        tag = "td"
    pieces.append("</table>")
    return "".join(pieces)


def _coloured(text: str, colours: Mapping[int, str]) -> str:
    """`colours` is by the offset at which a word starts."""
    pieces = []
    position = 0
    for word in WORD.finditer(text):
        if word.start() not in colours:
            continue
        style = f"background: {colours[word.start()]}; color: black"
        pieces.append(escape(text[position : word.start()]))
        pieces.append(f'<mark style="{style}">{escape(word[0])}</mark>')
        position = word.end()
    pieces.append(escape(text[position:]))
    return "".join(pieces)
