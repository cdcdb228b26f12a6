"""Results as JSON, and as one HTML page that needs no script and no network."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, PackageLoader

from groundrule.evaluation.results import Results
from groundrule.text import Span

_ELIDED_FROM_LENGTH = 200
_KEPT_AT_EACH_END = 80


def write_report(results: Results, folder: Path) -> Path:
    """Write results.json and report.html, and return the page's path."""
    cases = []
    for case in results.cases:
        cases.append(
            {
                "question": case.question,
                "expected": case.expected,
                "groups": case.groups,
                "replies": case.replies,
            }
        )
    data = {
        "title": results.title,
        "summary": results.summary,
        "differences": results.differences,
        "groups": results.groups,
        "outcomes": results.outcomes,
        "cases": cases,
    }
    folder.mkdir(parents=True, exist_ok=True)
    as_json = json.dumps(data, default=asdict, ensure_ascii=False, indent=1)
    (folder / "results.json").write_text(as_json, "utf-8")

    templates = Environment(loader=PackageLoader("groundrule.evaluation", "."), autoescape=True)
    template = templates.get_template("report.html")
    page = folder / "report.html"
    page.write_text(template.render(results=results, marked=_marked, elided=_elided), "utf-8")
    return page


def _elided(pieces: Iterable[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """Keep only the ends of a long stretch between highlights."""
    for text, inside in pieces:
        if inside or len(text) < _ELIDED_FROM_LENGTH:
            yield text, inside
        else:
            yield f"{text[:_KEPT_AT_EACH_END]} … {text[-_KEPT_AT_EACH_END:]}", inside


def _marked(text: str, spans: Iterable[Span], shift: int = 0) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it lies in a span.

    The spans count from `shift` characters before the text.
    """
    shifted = []
    for start, end in spans:
        shifted.append((max(start - shift, 0), end - shift))
    position = 0
    for start, end in sorted(shifted):
        if end > position and start < len(text):
            yield text[position:start], False
            yield text[max(start, position) : end], True
            position = end
    yield text[position:], False
