"""Answer spans as paths of tokens, with a whole sentence to use where no span is convincing.

A policy may withhold parts of a passage, so a path holds only words that `Evidence.text` shows.
"""

import re
from collections.abc import Sequence

from groundrule.guidance.graph import Path
from groundrule.markdown import LIST_MARK
from groundrule.runtime.tokenizer import Tokenizer
from groundrule.types import Evidence, Style, certainty

_MARKUP = re.compile(r"\||</\w+>")
# Below this chance for every span, a whole sentence is the better quote.
_WEAK_SPAN = 0.1


def answer_paths(tokenizer: Tokenizer, evidence: Sequence[Evidence], style: Style) -> tuple[list[Path], list[Path]]:
    """The paths that may open an answer, and those for inside one.

    They differ because a span is cut into other tokens after a space.
    """
    openings = []
    inner = []
    for text, chance in _spans(evidence):
        openings.append(_path(tokenizer, text, chance))
        capitalised = text[0].upper() + text[1:]
        if capitalised != text:
            openings.append(_path(tokenizer, capitalised, chance))
        inner.append(_path(tokenizer, f" {text}", chance))

    if openings and style != "free":
        sentence, weight = _sentence_opening(evidence)
        if style == "terse":
            openings.append(_path(tokenizer, sentence, weight))
        elif not _MARKUP.search(sentence):
            openings = [_path(tokenizer, sentence, 1.0)]
    return openings, inner


def quote_paths(tokenizer: Tokenizer, evidence: Sequence[Evidence]) -> list[Path]:
    """What may be quoted: the answer spans, or the best sentence if they are all weak."""
    spans = _spans(evidence)
    if all(chance < _WEAK_SPAN for _, chance in spans):
        sentence, _ = _sentence_opening(evidence)
        return [_path(tokenizer, sentence, 1.0)]
    paths = []
    for text, chance in spans:
        if chance > 0:
            paths.append(_path(tokenizer, text, chance))
    return paths


def _spans(evidence: Sequence[Evidence]) -> list[tuple[str, float]]:
    """The text and the chance of each answer span that its sentence shows."""
    spans = []
    for sentence in evidence:
        for span in sentence.answer_spans:
            text = sentence.passage.text[span.start : span.end]
            if text in sentence.text:
                spans.append((text, span.chance))
    return spans


def _path(tokenizer: Tokenizer, text: str, weight: float) -> Path:
    tokens = tokenizer.encode(tokenizer.defuse(text))
    return Path(tuple(tokens), weight)


def _sentence_opening(evidence: Sequence[Evidence]) -> tuple[str, float]:
    """The best sentence, verbatim, and the chance that the best span isn't the answer."""
    best = max(evidence, key=lambda sentence: sentence.answer_score)
    text = _antecedent(best, evidence) + best.text
    list_mark = LIST_MARK.match(text)
    if list_mark:
        text = text[list_mark.end() :]
    if _MARKUP.search(best.text):
        return text, 0.0
    return text, max(1 - certainty(evidence), 0)


def _antecedent(sentence: Evidence, evidence: Sequence[Evidence]) -> str:
    """The sentence that a pronoun refers to and the spaces after it, if it is in the evidence."""
    if not sentence.needs:
        return ""
    start, end = sentence.needs[-1]
    gap = sentence.passage.text[end : sentence.start]
    if gap.strip(" "):  # it is on another line, as a table's header is
        return ""
    for other in evidence:
        if other.passage == sentence.passage and (other.start, other.end) == (start, end):
            return other.text + gap
    return ""
