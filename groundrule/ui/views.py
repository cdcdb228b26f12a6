"""An answer as the page shows it. Text is cut here, since a browser counts characters in another way."""

from itertools import groupby
from typing import Any

from groundrule import Answer, Citation, Index


def answer_view(answer: Answer, index: Index | None) -> dict[str, Any]:
    """Its `parts`, with the numbers of their `sources`. With an `index`, each source comes in its passage."""
    sources: dict[tuple[str, int], dict[str, str]] = {}
    parts: list[dict[str, Any]] = []
    position = 0
    for (start, end), citations in groupby(answer.citations, key=lambda citation: (citation.start, citation.end)):
        numbers = []
        for citation in citations:
            place = (citation.source, citation.source_start)
            if place not in sources:
                sources[place] = _source(citation, index)
            numbers.append(list(sources).index(place))
        parts.append({"text": answer.text[position:start], "sources": []})
        parts.append({"text": answer.text[max(start, position) : end], "sources": numbers})
        position = end
    parts.append({"text": answer.text[position:], "sources": []})

    warnings = list(getattr(answer, "errors", ()))
    if answer.unsupported:
        warnings.append(f"Not in the sources: {', '.join(answer.text[start:end] for start, end in answer.unsupported)}")
    if answer.finish_reason != "stop":
        warnings.append("The answer was cut off.")
    return {"text": answer.text, "parts": parts, "sources": list(sources.values()), "warnings": warnings}


def _source(citation: Citation, index: Index | None) -> dict[str, str]:
    view = {"file": citation.source, "heading": citation.heading, "before": "", "quote": citation.quote, "after": ""}
    if index is not None:
        for passage in index.get([citation.passage_id]):
            view["before"] = passage.text[: citation.source_start - passage.start]
            view["after"] = passage.text[citation.source_end - passage.start :]
    return view
