"""Which evidence each sentence of an answer rests on, and how firmly. It works on any model's text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from groundrule.markdown import without_addresses
from groundrule.text import sentences, stems, words
from groundrule.types import Evidence

# A word taken from the question shows less about where an answer came from than a new word does.
_ECHO_WEIGHT = 0.25
# What else speaks for a source, counted in words that it covers.
_ANSWER_SPAN_MERIT = 3
_VERBATIM_MERIT = 0.3
_RELEVANCE_MERIT = 0.2
_OWN_WORDS_MERIT = 0.5  # for having them itself, and not only in a sentence that it leans on
_LEAST_GAIN = 2  # for a further source that brings no number


@dataclass(frozen=True)
class Claim:
    """One sentence of an answer.

    Args:
        start: Where it begins in the answer.
        end: Where it ends there.
        support: From 0 to 1.
        sources: The evidence to cite for it. An unsupported claim has none.
        refuted: It mustn't be released. Its `sources` are then what it misstates, and may be quoted instead.
    """

    start: int
    end: int
    support: float
    sources: Sequence[Evidence] = ()
    refuted: bool = False


@runtime_checkable
class Verifier(Protocol):
    """Checks an answer against the evidence that its model read."""

    def verify(self, question: str, answer: str, evidence: Sequence[Evidence]) -> Sequence[Claim]: ...


@dataclass(frozen=True)
class WordOverlapVerifier:
    """A sentence's support is the share of its content words that the evidence holds.

    Args:
        threshold: The least support at which a sentence is cited.
    """

    threshold: float = 0.5

    def verify(self, question: str, answer: str, evidence: Sequence[Evidence]) -> list[Claim]:
        claims = []
        for start, end in sentences(answer):
            sources, support = closest_sources(question, answer[start:end], evidence)
            if support < self.threshold:
                sources = []
            claims.append(Claim(start, end, round(support, 3), sources))
        return claims


def closest_sources(question: str, claim: str, evidence: Sequence[Evidence]) -> tuple[list[Evidence], float]:
    """The few sentences that cover the most of a claim, and the weighted share that they cover."""
    asked = stems(question)
    held = {sentence: stems(without_addresses(sentence.in_context)) for sentence in evidence}

    def weight(some: set[str]) -> float:
        return len(some - asked) + _ECHO_WEIGHT * len(some & asked)

    uncovered = stems(without_addresses(claim))
    total = weight(uncovered)
    if not total:
        return [], 0.0

    chosen: list[Evidence] = []
    while True:
        merits = {}
        for sentence, own in held.items():
            if uncovered & own:
                merits[sentence] = weight(uncovered & own) + _other_merit(claim, sentence)
        if not merits:
            break
        best = max(merits, key=merits.__getitem__)
        gained = uncovered & held[best]
        brings_number = any(stem[0].isdigit() for stem in gained)
        if chosen and weight(gained) < _LEAST_GAIN and not brings_number:
            items = [each for each in merits if _is_in_list_with(each, chosen) and (uncovered & held[each]) - asked]
            if not items:
                break
            best = max(items, key=merits.__getitem__)
        chosen.append(best)
        uncovered -= held[best]
    return chosen, 1 - weight(uncovered) / total


def _is_in_list_with(sentence: Evidence, others: Sequence[Evidence]) -> bool:
    """An answer that lists things may take a single word from each item."""
    if not sentence.needs or sentence.text.startswith("|"):
        return False
    return any(other.passage == sentence.passage and other.needs[:1] == sentence.needs[:1] for other in others)


def _other_merit(claim: str, sentence: Evidence) -> float:
    merit = _RELEVANCE_MERIT * sentence.relevance
    claimed = stems(claim)
    merit += _OWN_WORDS_MERIT * len(claimed & stems(sentence.text)) / max(len(claimed), 1)
    said = _spaced_words(claim)
    if said in _spaced_words(sentence.text):
        merit += _VERBATIM_MERIT
    for span in sentence.answer_spans:
        if _spaced_words(sentence.passage.text[span.start : span.end]) in said:
            merit += _ANSWER_SPAN_MERIT * span.chance
    return merit


def _spaced_words(text: str) -> str:
    return f" {' '.join(words(text))} "
