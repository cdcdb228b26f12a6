"""Leads as paths of tokens, with a whole sentence to fall back on where no short span is convincing."""

import re
from collections.abc import Sequence

from groundrule.guidance.graph import Path
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.text import LIST_MARK
from groundrule.types import Evidence, Style, certainty

_MARKUP = re.compile(r"\||</\w+>")
# Below this chance for every lead, a whole sentence is the better quote.
_WEAK_LEAD = 0.1


def answer_paths(model: Tokenizer, evidence: Sequence[Evidence], style: Style) -> tuple[list[Path], list[Path]]:
    """Those that may open an answer, and those for inside one. A span is cut into other tokens after a space."""
    spans = _spans(evidence)
    forms = [(form, chance) for text, chance in spans for form in dict.fromkeys((text, text[0].upper() + text[1:]))]
    if style != "free" and spans:
        text, doubt = _sentence_lead(evidence)
        if style == "terse":
            forms.append((text, doubt))
        elif not _MARKUP.search(text):
            forms = [(text, 1.0)]
    return _paths(model, forms), _paths(model, [(f" {text}", chance) for text, chance in spans])


def quote_paths(model: Tokenizer, evidence: Sequence[Evidence]) -> list[Path]:
    quotes = _spans(evidence)
    if all(chance < _WEAK_LEAD for _, chance in quotes):
        quotes = [(_sentence_lead(evidence)[0], 1.0)]
    return _paths(model, [quote for quote in quotes if quote[1] > 0])


def _spans(evidence: Sequence[Evidence]) -> list[tuple[str, float]]:
    return [(each.passage.text[lead.start : lead.end], lead.chance) for each in evidence for lead in each.answer_spans]


def _paths(model: Tokenizer, texts: Sequence[tuple[str, float]]) -> list[Path]:
    return [Path(tuple(model.encode(model.defuse(text))), chance) for text, chance in texts]


def _sentence_lead(evidence: Sequence[Evidence]) -> tuple[str, float]:
    """The most promising sentence, verbatim, and the chance that the best span isn't the answer."""
    best = max(evidence, key=lambda sentence: sentence.answer_score)
    text, start = best.passage.text, best.start
    for before, end in best.needs[-1:]:
        if not text[end:start].strip(" "):  # the sentence that a pronoun refers to
            start = before
    if mark := LIST_MARK.match(text, start):
        start = mark.end()
    return text[start : best.end], 0.0 if _MARKUP.search(best.text) else max(1 - certainty(evidence), 0)
